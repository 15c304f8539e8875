import { asObject, isNumber, type Json } from '../util/json';

export interface Column {
  name: string;
  /** As SQL names it, such as BIGINT. */
  type: string;
}

export interface Result {
  columns: Column[];
  rows: Json[][];
}

export type Kind = 'time' | 'number' | 'text' | 'boolean' | 'list' | 'other';

export function kindOf(type: string): Kind {
  if (/^(TIMESTAMP|DATE)/.test(type)) return 'time';
  if (/^(BIGINT|INTEGER|FLOAT|DOUBLE|DECIMAL)/.test(type)) return 'number';
  if (type.startsWith('ARRAY')) return 'list';
  return type === 'VARCHAR' ? 'text' : type === 'BOOLEAN' ? 'boolean' : 'other';
}

/** Objects as rows. They state no types, so each column but the one named as the time takes that of its first value. */
export function fromObjects(objects: Json[], time: string, names = namesIn(objects)): Result {
  const rows = objects.map((object) => names.map((name) => asObject(object)[name] ?? null));
  const columns = names.map((name, index) => ({
    name,
    type: name === time ? 'TIMESTAMP' : typeOf(rows.find((row) => row[index] !== null)?.[index]),
  }));
  return { columns, rows };
}

export function namesIn(objects: Json[]): string[] {
  return [...new Set(objects.flatMap((object) => Object.keys(asObject(object))))];
}

function typeOf(value: Json | undefined): string {
  if (isNumber(value)) return 'DOUBLE';
  if (Array.isArray(value)) return 'ARRAY';
  if (typeof value === 'string') return 'VARCHAR';
  return typeof value === 'boolean' ? 'BOOLEAN' : 'OTHER';
}
