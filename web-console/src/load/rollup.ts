import { asNumber, asText, parseJson, printJson, setAt, type Json, type JsonObject } from '../util/json';
import { DIMENSIONS, entriesAt, GRANULARITY, METRICS, namesAt, putEntry, ROLLUP, textAt, type Spec } from './spec';

/** Shown for a metric, such as a sketch, that only the task can merge. */
const MERGED = '(merged)';

/** What roll-up would make of sampled rows, in which the server has already cut the times and shaped the values. */
export function rollUp(rows: JsonObject[], metrics: JsonObject[]): { row: JsonObject; count: number }[] {
  const types = new Map(metrics.map(({ name, type }) => [asText(name), asText(type)]));
  const groups = Map.groupBy(rows, (row) =>
    printJson(Object.entries(row).filter(([name, value]) => !types.has(name) && value !== null)),
  );
  return Array.from(groups.values(), (group) => {
    const merged = Array.from(
      types,
      ([name, type]) =>
        [
          name,
          merge(
            type,
            group.map((row) => row[name] ?? null),
          ),
        ] as const,
    );
    return { row: { ...group[0], ...Object.fromEntries(merged) }, count: group.length };
  });
}

function merge(type: string, all: Json[]): Json {
  const values = all.filter((value) => value !== null);
  if (values.length < 2) return values[0] ?? null;
  if (type === 'count' || type === 'longSum') {
    return parseJson(String(values.reduce((sum: bigint, value) => sum + BigInt(asText(value)), 0n)));
  }
  const numbers = values.map((value) => asNumber(value) ?? NaN);
  if (type.endsWith('Sum')) return asDouble(numbers.reduce((sum, number) => sum + number));
  if (type.endsWith('Min')) return values[numbers.indexOf(Math.min(...numbers))] ?? MERGED;
  if (type.endsWith('Max')) return values[numbers.indexOf(Math.max(...numbers))] ?? MERGED;
  return MERGED;
}

/** Spelled as the server spells it. */
function asDouble(number: number): Json {
  return Number.isSafeInteger(number) ? parseJson(number.toFixed(1)) : number;
}

const PRECISION = [...GRANULARITY, 'queryGranularity'];

/** With no metrics and exact times, roll-up would merge next to nothing. So numbers become sums, and rows are counted. */
export function withRollup(spec: Spec): Spec {
  let next = setAt(spec, ROLLUP, true);
  if (textAt(spec, PRECISION) === 'none') next = setAt(next, PRECISION, 'hour');
  if (entriesAt(spec, METRICS).length > 0) return next;
  const countName = namesAt(spec, DIMENSIONS).includes('count') ? 'row_count' : 'count';
  next = putEntry(next, METRICS, countName, { type: 'count', name: countName });
  for (const dimension of entriesAt(spec, DIMENSIONS)) {
    const [name, type] = [asText(dimension.name), asText(dimension.type)];
    if (!/^(long|float|double)$/.test(type) || /(^|_)(id|ID)$|[a-z]Id$/.test(name)) continue;
    next = putEntry(putEntry(next, DIMENSIONS, name, undefined), METRICS, name, {
      type: `${type}Sum`,
      name,
      fieldName: name,
    });
  }
  return next;
}

/** Undoes what withRollup did. Metrics that were added by hand stay. */
export function withoutRollup(spec: Spec): Spec {
  let next = setAt(setAt(spec, ROLLUP, false), PRECISION, 'none');
  for (const metric of entriesAt(spec, METRICS)) {
    const name = asText(metric.name);
    const type = metric.fieldName === name ? /^(long|float|double)Sum$/.exec(asText(metric.type))?.[1] : undefined;
    if (type ?? metric.type === 'count') next = putEntry(next, METRICS, name, undefined);
    if (type) next = putEntry(next, DIMENSIONS, name, { type, name });
  }
  return next;
}
