// First guesses, from a sample. Each is shown on real rows before it counts, and can be overruled.
import { dsvFormat } from 'd3-dsv';
import { asText, isNumber, isObject, type Json, type JsonObject } from '../util/json';
import { fieldsOf, valuesOf, type Sample } from './sample';
import { NO_TIME } from './spec';

const DELIMITERS = [',', '\t', ';', '|'];

/** A spreadsheet quotes a cell that holds a line break or a quote, and some programs quote the header too. */
const QUOTED_BETWEEN_TABS = /^"[^"\t]*"\t|(^|[\t\n])"[^"\t\n]*(""|\n)([^"\t]|"")*"([\t\n]|$)/;

/** @param lines the start of the input, blank lines too */
export function guessFormat(lines: string[]): JsonObject {
  if (/^\s*[[{]/.test(lines.find((line) => line.trim()) ?? '')) return { type: 'json' };
  const { delimiter, titles } = DELIMITERS.map((each) => layoutOf(lines, each)).reduce((best, next) =>
    next.score > best.score ? next : best,
  );
  const header = { findColumnsFromHeader: true, skipHeaderRows: titles || undefined };
  if (delimiter === '\t' && !QUOTED_BETWEEN_TABS.test(lines.slice(titles).join('\n')))
    return { type: 'tsv', ...header };
  return { type: 'csv', ...header, delimiter: delimiter === ',' ? undefined : delimiter };
}

/** How many lines lie above the header if this is the delimiter, and how well the rest fit it. */
function layoutOf(lines: string[], delimiter: string): { delimiter: string; titles: number; score: number } {
  const format = dsvFormat(delimiter);
  const widthsFrom = (start: number): number[] =>
    format.parseRows(lines.slice(start).filter(Boolean).join('\n')).map((row) => row.length);
  const usual = widthsFrom(0).toSorted((first, second) => first - second);
  const width = usual[Math.floor(usual.length / 2)] ?? 1;
  const rows = lines.map((line) => format.parseRows(line)[0] ?? []);
  const start = rows.findIndex((cells) => !isTitle(cells, width));
  // If what follows the titles is data, then one of them was the header after all.
  const titles = rows[start]?.some(isData) === false ? start : 0;
  const widths = widthsFrom(titles);
  const [header = 1] = widths;
  // What matters most is that the rows are as wide as the header, and then that they are wide.
  const score = header === 1 ? 0 : widths.filter((each) => each === header).length + header / 10_000;
  return { delimiter, titles, score };
}

/** A spreadsheet pads a title with empty cells, to the width of the table. */
function isTitle(cells: string[], width: number): boolean {
  if (width === 1) return false;
  return cells.slice(1).every((cell) => cell.trim() === '') || cells.length * 2 < width;
}

/** Whether it is a number or a date, and so hardly the name of a field. A year may well be one. */
export function isData(cell: string): boolean {
  return /^-?\d[\d.,/: TZ-]*$/.test(cell) && !/^(19|20)\d\d$/.test(cell);
}

const DAY = String.raw`(0?[1-9]|[12]\d|3[01])`;
const MONTH = '(0?[1-9]|1[0-2])';
const MONTH_NAME = '(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*';
const PARTS: Partial<Record<string, string>> = {
  yyyy: String.raw`\d{4}`,
  yy: String.raw`\d\d`,
  MMM: MONTH_NAME,
  M: MONTH,
  d: DAY,
  H: String.raw`\d\d?`,
  h: String.raw`\d\d?`,
  mm: String.raw`\d\d`,
  ss: String.raw`\d\d`,
  a: '[ap]m',
  '.': String.raw`\.`,
};
/** The month comes first only where no value rules that out, since the first spelling that fits best is taken. */
const DATES = [
  ...['yyyy/M/d', 'M/d/yyyy', 'd/M/yyyy', 'M/d/yy', 'd/M/yy', 'd.M.yyyy', 'M-d-yyyy', 'd-M-yyyy'],
  ...['d MMM yyyy', 'd-MMM-yyyy', 'd-MMM-yy', 'MMM d, yyyy', 'MMM d yyyy'],
];
const CLOCKS = ['', ' H:mm', ' H:mm:ss', ' h:mm a', ' h:mm:ss a'];

function patternOf(format: string): RegExp {
  return new RegExp(`^${format.replace(/(\w)\1*|\./g, (part) => PARTS[part] ?? part)}$`, 'i');
}

type Spelling = [format: string, pattern: RegExp];

const WRITTEN: Spelling[] = [
  ['auto', /^\d{4}-\d\d-\d\d([T ]\d|$)/],
  ...DATES.flatMap((date) => CLOCKS.map((clock): Spelling => [date + clock, patternOf(date + clock)])),
];
const COUNTED: Spelling[] = [
  ['yyyyMMdd', /^(19|20)\d\d[01]\d[0-3]\d$/],
  ['posix', /^\d{9,10}$/],
  ['ruby', /^\d{9,10}\.\d+$/],
  ['millis', /^\d{12,13}$/],
  ['micro', /^\d{15,16}$/],
  ['nano', /^\d{18,19}$/],
];

function bestSpelling(values: Json[], spellings: Spelling[]): string | undefined {
  const texts = values.map(asText);
  const fits = spellings.map(([, pattern]) => texts.filter((text) => pattern.test(text)).length);
  const best = Math.max(...fits);
  return best > texts.length / 2 ? spellings[fits.indexOf(best)]?.[0] : undefined;
}

export function guessTimeFormat(values: Json[]): string {
  return bestSpelling(values, [...WRITTEN, ...COUNTED]) ?? 'auto';
}

/** Whether the values fit one format at least as well as another. */
export function fitsAsWell(values: Json[], format: string, rival: string): boolean {
  const known = WRITTEN.filter(([name]) => name === format).concat(WRITTEN.filter(([name]) => name === rival));
  return bestSpelling(values, known) === format;
}

export function isNamedLikeTime(name: string): boolean {
  return timeRank(name) < 2;
}

function timeRank(name: string): number {
  if (/^(_*time|timestamp|ts|date|datetime)$/i.test(name)) return 0;
  return /time|date|day|created|_at$|_ts$/i.test(name) ? 1 : 2;
}

/** Bare numbers count as times only in a column that is named like one. */
export function guessTimestamp(sample: Sample): JsonObject {
  for (const column of fieldsOf(sample).toSorted((first, second) => timeRank(first) - timeRank(second))) {
    const spellings = isNamedLikeTime(column) ? [...WRITTEN, ...COUNTED] : WRITTEN;
    const format = bestSpelling(valuesOf(sample, 'input', column), spellings);
    if (format) return { column, format };
  }
  return NO_TIME;
}

/** Leading zeros make a code and not a number, and so do more digits than 64 bits hold. */
export function numberType(texts: string[]): 'long' | 'double' | undefined {
  const wholes = texts.filter((text) => /^-?(0|[1-9]\d*)$/.test(text));
  if (wholes.length === texts.length) {
    return wholes.every((text) => BigInt.asIntN(64, BigInt(text)) === BigInt(text)) ? 'long' : undefined;
  }
  const areExact = wholes.every((text) => Number.isSafeInteger(Number(text)));
  return areExact && texts.every((text) => /^-?(0|[1-9]\d*)(\.\d+)?(e[+-]?\d+)?$/i.test(text)) ? 'double' : undefined;
}

/** @param isAllText whether the format gives numbers as text, as CSV does */
export function guessDimension(name: string, values: Json[], isAllText: boolean): JsonObject {
  const elements = values.flat();
  if (values.some(Array.isArray) && elements.every((element) => element === null || typeof element === 'string')) {
    return { type: 'string', name, multiValueHandling: 'ARRAY' };
  }
  if (elements.some(isObject)) return { type: 'json', name };
  if (values.some(Array.isArray)) return { type: 'auto', name };
  const mayBeNumbers = values.length > 0 && (isAllText || values.every(isNumber));
  return { type: (mayBeNumbers ? numberType(values.map(asText)) : undefined) ?? 'string', name };
}
