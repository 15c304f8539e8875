// The loader's one piece of state is the spec. A person may edit it into any shape, so it is read with care, and
// whatever the forms do not know is left as it is.
import { asList, asObject, asText, getAt, isObject, setAt, type Json, type JsonObject, type Path } from '../util/json';

export type Spec = JsonObject;

export const IO = ['spec', 'ioConfig'];
export const SOURCE = [...IO, 'inputSource'];
export const FORMAT = [...IO, 'inputFormat'];
export const APPEND = [...IO, 'appendToExisting'];
export const SCHEMA = ['spec', 'dataSchema'];
export const TABLE = [...SCHEMA, 'dataSource'];
export const TIMESTAMP = [...SCHEMA, 'timestampSpec'];
export const TRANSFORM_SPEC = [...SCHEMA, 'transformSpec'];
export const TRANSFORMS = [...TRANSFORM_SPEC, 'transforms'];
export const FILTER = [...TRANSFORM_SPEC, 'filter'];
export const DIMENSIONS = [...SCHEMA, 'dimensionsSpec', 'dimensions'];
export const METRICS = [...SCHEMA, 'metricsSpec'];
export const GRANULARITY = [...SCHEMA, 'granularitySpec'];
export const ROLLUP = [...GRANULARITY, 'rollup'];
export const EXACT_NUMBERS = [...SCHEMA, 'exactNumbers'];
export const MAX_BAD_ROWS = ['spec', 'tuningConfig', 'maxParseExceptions'];

/** For input with no time. A spec must name a column, so it names one that no input has. */
export const NO_TIME = { column: '!no time!', missingValue: '1970-01-01' };

export function newSpec(source: JsonObject, format: JsonObject, table: string): Spec {
  return {
    type: 'index_parallel',
    spec: {
      dataSchema: {
        dataSource: table,
        timestampSpec: NO_TIME,
        dimensionsSpec: { dimensions: [] },
        granularitySpec: { segmentGranularity: 'month', queryGranularity: 'none', rollup: false },
      },
      ioConfig: { type: 'index_parallel', appendToExisting: true, inputFormat: format, inputSource: source },
    },
  };
}

export function textAt(spec: Spec, path: Path): string {
  return asText(getAt(spec, path));
}

export function objectAt(spec: Spec, path: Path): JsonObject {
  return asObject(getAt(spec, path));
}

/** A list of dimensions, transforms or metrics. A bare name is short for a dimension of text. */
export function entriesAt(spec: Spec, path: Path): JsonObject[] {
  return asList(getAt(spec, path)).map((entry) => (isObject(entry) ? entry : { type: 'string', name: entry }));
}

export function namesAt(spec: Spec, path: Path): string[] {
  return entriesAt(spec, path).map((entry) => asText(entry.name));
}

export function findEntry(spec: Spec, path: Path, name: string): JsonObject | undefined {
  return entriesAt(spec, path).find((entry) => entry.name === name);
}

/** Replaces the entry that has a name, or adds one at the end. Without an entry it removes it. */
export function putEntry(spec: Spec, path: Path, name: string, entry: JsonObject | undefined): Spec {
  const list = asList(getAt(spec, path));
  const index = namesAt(spec, path).indexOf(name);
  const replacement: Json[] = entry ? [entry] : [];
  return setAt(spec, path, index < 0 ? [...list, ...replacement] : list.toSpliced(index, 1, ...replacement));
}

export function isRolledUp(spec: Spec): boolean {
  return (getAt(spec, ROLLUP) ?? entriesAt(spec, METRICS).length > 0) === true;
}

export function expressionFilter(expression: string): Json | undefined {
  return expression.trim() ? { type: 'expression', expression } : undefined;
}

const SECRET = /^(secretAccessKey|sessionToken|httpAuthenticationPassword|requestHeaders)$/;

/** The spec as it may be kept in the browser's storage. */
export function withoutSecrets(value: Json): Json {
  if (Array.isArray(value)) return value.map(withoutSecrets);
  if (typeof value === 'string') return value.replace(/^(https?:\/\/)[^/@\s]*@/, '$1');
  if (!isObject(value)) return value;
  const kept = Object.entries(value).filter(([key, member]) => member !== undefined && !SECRET.test(key));
  return Object.fromEntries(kept.map(([key, member]) => [key, withoutSecrets(member ?? null)]));
}
