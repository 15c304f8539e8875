import type { Result } from '../api/result';
import { asText, type Json } from '../util/json';
import { displayText, elementsOf } from './Value';

const CHARACTER = 7.3;
const CHIP_PADDING = 17;
const CELL_PADDING = 26;
const ROWS_MEASURED = 200;
export const MIN_WIDTH = 64;
const MAX_WIDTH = 420;

function widthOf(value: Json, type: string, isAmongLists: boolean): number {
  const elements = elementsOf(value) ?? (isAmongLists ? [value] : undefined);
  if (!elements) return displayText(value, type).length * CHARACTER;
  return elements.reduce<number>((sum, element) => sum + asText(element).length * CHARACTER + CHIP_PADDING, 0);
}

export interface ColumnLayout {
  width: number;
  hasLists: boolean;
}

/** Fits each column to its name and its first rows. Cells are set in a font of one width, so nothing is measured. */
export function layOut({ columns, rows }: Result): ColumnLayout[] {
  const first = rows.slice(0, ROWS_MEASURED);
  return columns.map(({ name, type }, index) => {
    const values = first.map((row) => row[index] ?? null);
    const hasLists = values.some(elementsOf);
    const widest = Math.max((name.length + 3) * CHARACTER, ...values.map((value) => widthOf(value, type, hasLists)));
    return { width: Math.round(Math.min(Math.max(widest + CELL_PADDING, MIN_WIDTH), MAX_WIDTH)), hasLists };
  });
}
