import { csvFormatRow } from 'd3-dsv';
import type { Result } from '../api/result';
import { asText, printJson, type Json } from '../util/json';

/** A spreadsheet would run text that starts like a formula, unless an apostrophe comes first. Numbers are safe. */
function csvCell(value: Json): string {
  return typeof value === 'string' && /^([\t\r\n]|\s*[=+\-@＝＋－＠])/.test(value) ? `'${value}` : asText(value);
}

export function toCsv({ columns, rows }: Result): string {
  // A row of one empty cell is quoted, since readers skip a blank line.
  return [columns.map(({ name }) => name), ...rows]
    .map((row) => `${csvFormatRow(row.map(csvCell)) || '""'}\n`)
    .join('');
}

/** An array with an object for each row. A repeated name gets a number, so that no column is lost. */
export function toJson({ columns, rows }: Result): string {
  const names: string[] = [];
  for (const { name } of columns) {
    let unique = name;
    for (let copy = 2; names.includes(unique); copy++) unique = `${name}_${copy}`;
    names.push(unique);
  }
  const objects = rows.map((row) => printJson(Object.fromEntries(names.map((name, index) => [name, row[index]]))));
  return `[\n${objects.join(',\n')}\n]\n`;
}

export function saveFile(name: string, content: string): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
