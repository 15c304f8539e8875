import { TIME, type Table } from '../api/catalog';
import { kindOf } from '../api/result';
import { asList, asText, printJson, tryParseJson } from '../util/json';
import { navigate } from '../util/route';

export const AGGREGATES = {
  count: 'Rows',
  sum: 'Sum',
  avg: 'Average',
  min: 'Minimum',
  max: 'Maximum',
  distinct: 'Distinct',
};
export type Aggregate = keyof typeof AGGREGATES;

export interface Filter {
  column: string;
  value: string | null;
}

/** What is being looked at. All of it is in the address. */
export interface Exploration {
  table: Table;
  /** A number of days up to the table's last, two dates with a slash between, "all", or empty for a guess. */
  range: string;
  aggregate: Aggregate;
  /** What the aggregate reads. A count reads nothing. */
  column: string;
  dimensions: string[];
  filters: Filter[];
}

const DIMENSIONS_AT_FIRST = 6;

function columnsOf(table: Table, kinds: string[]): string[] {
  return table.columns
    .filter(({ name, type }) => name !== TIME && kinds.includes(kindOf(type)))
    .map(({ name }) => name);
}

export function groupable(table: Table): string[] {
  return columnsOf(table, ['text', 'boolean', 'number']);
}

export function measurable(table: Table, aggregate: Aggregate): string[] {
  if (aggregate === 'count') return [];
  return aggregate === 'distinct' ? groupable(table) : columnsOf(table, ['number']);
}

/** An address may be old or made by hand, so whatever the table does not have is left out. */
export function readExploration(table: Table, parameters: URLSearchParams): Exploration {
  const wanted = Object.keys(AGGREGATES).find((name) => name === parameters.get('measure')) ?? 'count';
  const columns = measurable(table, wanted as Aggregate);
  const column = columns.find((name) => name === parameters.get('of')) ?? columns[0];
  const isKnown = (name: string): boolean => groupable(table).includes(name);
  return {
    table,
    range: parameters.get('range') ?? '',
    aggregate: column === undefined ? 'count' : (wanted as Aggregate),
    column: column ?? '',
    dimensions: parameters.has('by')
      ? [...new Set(parameters.getAll('by'))].filter(isKnown)
      : columnsOf(table, ['text', 'boolean']).slice(0, DIMENSIONS_AT_FIRST),
    filters: parameters
      .getAll('where')
      .map(readFilter)
      .filter((filter) => isKnown(filter.column)),
  };
}

function readFilter(text: string): Filter {
  const [column, value = null] = asList(tryParseJson(text));
  return { column: asText(column), value: value === null ? null : asText(value) };
}

export function show({ table, range, aggregate, column, dimensions, filters }: Exploration): void {
  const parameters = new URLSearchParams({ table: table.name, measure: aggregate });
  if (column) parameters.set('of', column);
  if (range) parameters.set('range', range);
  // An empty one says that none are wanted, and not that none have been chosen yet.
  for (const dimension of dimensions.length > 0 ? dimensions : ['']) parameters.append('by', dimension);
  for (const filter of filters) parameters.append('where', printJson([filter.column, filter.value]));
  navigate('explore', parameters);
}

export function isFilteredBy({ filters }: Exploration, filter: Filter): boolean {
  return filters.some(({ column, value }) => column === filter.column && value === filter.value);
}

export function toggleFilter(view: Exploration, filter: Filter): void {
  const others = view.filters.filter(({ column, value }) => column !== filter.column || value !== filter.value);
  show({ ...view, filters: isFilteredBy(view, filter) ? others : [...others, filter] });
}

export function measureName({ aggregate, column }: Exploration): string {
  if (aggregate === 'count') return AGGREGATES.count;
  return `${AGGREGATES[aggregate]} ${aggregate === 'distinct' ? '' : 'of '}${column}`;
}
