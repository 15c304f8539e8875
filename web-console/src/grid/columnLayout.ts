import { kindOf, type Column, type Result } from '../api/result';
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

export interface ColumnLayout extends Column {
  width: number;
  hasLists: boolean;
}

/**
 * Fits each column to its name and its first rows, and a column of numbers to all of them, so that no digit is hidden.
 * Cells are set in a font of one width, so counting characters is enough.
 */
export function layOut({ columns, rows }: Result): ColumnLayout[] {
  const first = rows.slice(0, ROWS_MEASURED);
  return columns.map(({ name, type }, index) => {
    const values = first.map((row) => row[index] ?? null);
    const hasLists = values.some(elementsOf);
    const digits =
      kindOf(type) === 'number' ? rows.reduce((most, row) => Math.max(most, asText(row[index]).length), 0) : 0;
    const widest = Math.max(
      Math.max(name.length + 3, digits) * CHARACTER,
      ...values.map((value) => widthOf(value, type, hasLists)),
    );
    return { name, type, width: Math.round(Math.min(Math.max(widest + CELL_PADDING, MIN_WIDTH), MAX_WIDTH)), hasLists };
  });
}
