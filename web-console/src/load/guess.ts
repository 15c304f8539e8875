// First guesses, from a sample. Each is shown on real rows before it counts, and can be overruled.
import { dsvFormat } from 'd3-dsv';
import { asText, isNumber, isObject, type Json, type JsonObject } from '../util/json';
import { fieldsOf, valuesOf, type Sample } from './sample';
import { NO_TIME } from './spec';

const DELIMITERS = [',', '\t', ';', '|'];

export function guessFormat(lines: string[]): JsonObject {
  if (/^\s*[[{]/.test(lines[0] ?? '')) return { type: 'json' };
  const scores = DELIMITERS.map((delimiter) => {
    const widths = dsvFormat(delimiter)
      .parseRows(lines.join('\n'))
      .map((row) => row.length);
    const [header = 1] = widths;
    // What matters most is that the rows are as wide as the header, and then that they are wide.
    return header === 1 ? 0 : widths.filter((width) => width === header).length + header / 10_000;
  });
  const delimiter = DELIMITERS[scores.indexOf(Math.max(...scores))];
  if (delimiter === '\t') return { type: 'tsv', findColumnsFromHeader: true };
  return { type: 'csv', findColumnsFromHeader: true, delimiter: delimiter === ',' ? undefined : delimiter };
}

const DAY = String.raw`(0?[1-9]|[12]\d|3[01])`;
const MONTH = '(0?[1-9]|1[0-2])';
/** The month comes first only where no value rules that out, since the first spelling that fits best is taken. */
const DATES = {
  'yyyy/M/d': String.raw`\d{4}/${MONTH}/${DAY}`,
  'M/d/yyyy': String.raw`${MONTH}/${DAY}/\d{4}`,
  'd/M/yyyy': String.raw`${DAY}/${MONTH}/\d{4}`,
  'd.M.yyyy': String.raw`${DAY}\.${MONTH}\.\d{4}`,
};
const CLOCKS = { '': '', ' H:mm': String.raw` \d\d?:\d\d`, ' H:mm:ss': String.raw` \d\d?:\d\d:\d\d` };

type Spelling = [format: string, pattern: RegExp];

const WRITTEN: Spelling[] = [
  ['auto', /^\d{4}-\d\d-\d\d([T ]\d|$)/],
  ...Object.entries(DATES).flatMap(([date, datePattern]) =>
    Object.entries(CLOCKS).map(([clock, clockPattern]): Spelling => [
      date + clock,
      new RegExp(`^${datePattern}${clockPattern}$`),
    ]),
  ),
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

function timeRank(name: string): number {
  if (/^(_*time|timestamp|ts|date|datetime)$/i.test(name)) return 0;
  return /time|date|day|created|_at$|_ts$/i.test(name) ? 1 : 2;
}

/** Bare numbers count as times only in a column that is named like one. */
export function guessTimestamp(sample: Sample): JsonObject {
  for (const column of fieldsOf(sample).toSorted((first, second) => timeRank(first) - timeRank(second))) {
    const spellings = timeRank(column) < 2 ? [...WRITTEN, ...COUNTED] : WRITTEN;
    const format = bestSpelling(valuesOf(sample, 'input', column), spellings);
    if (format) return { column, format };
  }
  return NO_TIME;
}

/** Leading zeros make a code and not a number, and so do more digits than 64 bits hold. */
function numberType(texts: string[]): 'long' | 'double' | undefined {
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
