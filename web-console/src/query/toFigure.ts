import { kindOf, type Result } from '../api/result';
import type { Figure, Series, Shape } from '../chart/figure';
import { formatNumber, plural } from '../util/format';
import { asNumber, asText, type Json } from '../util/json';

/** Which columns, by position, make a chart. */
export interface Mapping {
  label: number;
  values: number[];
  /** A column whose values each get a series, or -1. */
  split: number;
}

/** More than these cannot be told apart. */
const MAX_LABELS: Record<Shape, number> = { line: 20_000, bar: 200, pie: 12 };
const MAX_SERIES = 8;

export function numberColumns({ columns }: Result): number[] {
  return columns.flatMap(({ type }, index) => (kindOf(type) === 'number' ? [index] : []));
}

/** A time that varies, or else the first text, goes along the axis. Other text splits it, if its labels repeat. */
export function guessMapping(result: Result): Mapping {
  const kinds = result.columns.map(({ type }) => kindOf(type));
  const distinct = (column: number): number => new Set(result.rows.map((row) => asText(row[column]))).size;
  const time = kinds.findIndex((kind, index) => kind === 'time' && distinct(index) > 1);
  const text = kinds.findIndex((kind) => kind !== 'number' && kind !== 'time');
  const label = [time, text].find((index) => index >= 0) ?? 0;
  const numbers = numberColumns(result);
  const values = numbers.length > 1 ? numbers.filter((index) => index !== label) : numbers;
  const repeats = distinct(label) < result.rows.length;
  const split = repeats ? kinds.findIndex((kind, index) => kind === 'text' && index !== label) : -1;
  return { label, values: values.slice(0, split < 0 ? MAX_SERIES : 1), split };
}

/** @returns the figure, and a note on whatever it leaves out or adds up */
export function toFigure(result: Result, mapping: Mapping, shape: Shape): { figure: Figure; note: string } {
  const isTime = kindOf(result.columns[mapping.label]?.type ?? '') === 'time';
  const rows = isTime ? result.rows.filter((row) => row[mapping.label] !== null) : result.rows;
  const labels = [...new Set(rows.map((row) => caption(row[mapping.label])))];
  if (isTime) labels.sort((first, second) => Date.parse(first) - Date.parse(second));
  const shown = labels.slice(0, MAX_LABELS[shape]);
  const { series, isSummed } = collect(
    { ...result, rows },
    shape === 'pie' ? { ...mapping, split: -1 } : mapping,
    labels,
  );
  const isPieWithRest = shape === 'pie' && shown.length < labels.length;
  const figure = {
    shape,
    isTime: isTime && !isPieWithRest,
    labels: isPieWithRest ? [...shown, 'All others'] : shown,
    series: series.slice(0, MAX_SERIES).map(({ name, values }) => {
      const rest = values.slice(shown.length).reduce<number>((sum, value) => sum + (value ?? 0), 0);
      return { name, values: [...values.slice(0, shown.length), ...(isPieWithRest ? [rest] : [])] };
    }),
  };
  const notes = [
    isSummed && 'Rows with the same label are added up.',
    !isPieWithRest &&
      shown.length < labels.length &&
      `Showing the first ${formatNumber(shown.length)} of ${plural(labels.length, 'label')}.`,
    series.length > MAX_SERIES && `Showing the first ${MAX_SERIES} of ${series.length} series.`,
  ];
  return { figure, note: notes.filter(Boolean).join(' ') };
}

function collect(
  { columns, rows }: Result,
  { label, values, split }: Mapping,
  labels: string[],
): { series: Series[]; isSummed: boolean } {
  const places = new Map(labels.map((text, index) => [text, index]));
  const byKey = new Map<string | number, Series>();
  let isSummed = false;
  for (const row of rows) {
    const place = places.get(caption(row[label])) ?? 0;
    for (const column of split < 0 ? values : values.slice(0, 1)) {
      const key = split < 0 ? column : caption(row[split]);
      const name = typeof key === 'string' ? key : (columns[column]?.name ?? '');
      // A series beyond those that are drawn is only counted.
      const series = byKey.get(key) ?? { name, values: byKey.size < MAX_SERIES ? labels.map(() => null) : [] };
      byKey.set(key, series);
      const [value, sum] = [asNumber(row[column]), series.values[place]];
      if (value === null || sum === undefined) continue;
      isSummed ||= sum !== null;
      series.values[place] = (sum ?? 0) + value;
    }
  }
  return { series: [...byKey.values()], isSummed };
}

function caption(value: Json | undefined): string {
  return value === null ? 'null' : asText(value);
}
