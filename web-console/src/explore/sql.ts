// The SQL behind each picture. It is laid out to be read, since it is one click away.
import { TIME, timeColumn } from '../api/catalog';
import { kindOf } from '../api/result';
import { identifier, literal, timestamp } from '../util/quote';
import type { Period } from './period';
import type { Exploration, Filter } from './state';

export const TOP_VALUES = 8;

function time({ table }: Exploration): string {
  return identifier(timeColumn(table) ?? TIME);
}

function measure({ aggregate, column }: Exploration): string {
  if (aggregate === 'count') return 'COUNT(*)';
  return aggregate === 'distinct'
    ? `COUNT(DISTINCT ${identifier(column)})`
    : `${aggregate.toUpperCase()}(${identifier(column)})`;
}

/** Values of one column are alternatives. They come from the address, so only what is plainly a number goes unquoted. */
function condition({ table }: Exploration, column: string, filters: Filter[]): string {
  const kind = kindOf(table.columns.find(({ name }) => name === column)?.type ?? '');
  const bare = kind === 'number' ? /^-?\d+(\.\d+)?(E-?\d+)?$/ : kind === 'boolean' ? /^(true|false)$/ : undefined;
  const values = filters.flatMap(({ value }) => (value === null ? [] : bare?.test(value) ? value : literal(value)));
  const tests = [
    ...(values.length > 0 ? [`${identifier(column)} IN (${values.join(', ')})`] : []),
    ...(values.length < filters.length ? [`${identifier(column)} IS NULL`] : []),
  ];
  return tests.length > 1 ? `(${tests.join(' OR ')})` : tests.join('');
}

function source(view: Exploration, period: Period | undefined, filters = view.filters): string {
  const conditions = Array.from(
    Map.groupBy(filters, ({ column }) => column),
    ([column, own]) => condition(view, column, own),
  );
  if (period && period.range !== 'all') {
    conditions.unshift(
      `${time(view)} >= ${timestamp(period.previousStart ?? period.start)} AND ${time(view)} < ${timestamp(period.end)}`,
    );
  }
  return `FROM ${identifier(view.table.name)}${conditions.length > 0 ? '\nWHERE ' : ''}${conditions.join('\n  AND ')}`;
}

/** The measure in this period and, if there is one, in the period before. */
function measures(view: Exploration, period: Period | undefined): string {
  if (period?.previousStart === undefined) return `${measure(view)} AS "value"`;
  const start = timestamp(period.start);
  return `${measure(view)} FILTER (WHERE ${time(view)} >= ${start}) AS "value",\n  ${measure(view)} FILTER (WHERE ${time(view)} < ${start}) AS "previous"`;
}

export function totalSql(view: Exploration, period: Period | undefined): string {
  return `SELECT\n  ${measures(view, period)}\n${source(view, period)}`;
}

export function trendSql(view: Exploration, period: Period): string {
  return `SELECT TIME_FLOOR(${time(view)}, '${period.grain}') AS "time", ${measure(view)} AS "value"\n${source(view, period)}\nGROUP BY 1\nORDER BY 1`;
}

/** A column's own filters are left out, so that its other values stay there to be added. */
export function topSql(view: Exploration, period: Period | undefined, dimension: string): string {
  const others = view.filters.filter(({ column }) => column !== dimension);
  return `SELECT\n  ${identifier(dimension)},\n  ${measures(view, period)}\n${source(view, period, others)}\nGROUP BY 1\nORDER BY 2 DESC, 1\nLIMIT ${TOP_VALUES}`;
}
