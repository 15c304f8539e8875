import type { Result } from '../api/result';

/** The cell that was chosen. */
export interface Cursor {
  row: number;
  column: number;
}

const MOVES: Partial<Record<string, [rows: number, columns: number]>> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-20, 0],
  PageDown: [20, 0],
  Home: [-Infinity, 0],
  End: [Infinity, 0],
};

/** Where a key takes the cursor, if it is one that moves it. */
export function moved(cursor: Cursor | undefined, key: string, { rows, columns }: Result): Cursor | undefined {
  const move = MOVES[key];
  const { row, column } = cursor ?? { row: -1, column: 0 };
  return move && { row: clamp(row + move[0], rows.length), column: clamp(column + move[1], columns.length) };
}

function clamp(index: number, count: number): number {
  return Math.max(0, Math.min(index, count - 1));
}
