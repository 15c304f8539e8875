import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { cache } from '../api/cache';
import { send } from '../api/http';
import { namesIn } from '../api/result';
import { useSettled } from '../util/hooks';
import { asList, asObject, getAt, parseJson, printJson, setAt, type Json, type JsonObject } from '../util/json';
import {
  DIMENSIONS,
  IO,
  namesAt,
  SCHEMA,
  TABLE,
  textAt,
  TIMESTAMP,
  TRANSFORM_SPEC,
  TRANSFORMS,
  type Spec,
} from './spec';

export const SAMPLE_ROWS = 500;
const KEPT_MILLIS = 30_000;
const SURVEY_MILLIS = 3000;

/** A row of input, and what became of it. With neither `parsed` nor `error`, it was filtered out. */
export interface SampledRow {
  file: string;
  line: number;
  input?: JsonObject;
  parsed?: JsonObject;
  error?: string;
}

export interface Sample {
  data: SampledRow[];
  /** A value of each shape that each field has, in as much of the input as there was time to read. */
  survey?: { numRowsRead: number; complete: boolean; examples: JsonObject };
}

function sampling(request: string): { queryKey: string[]; queryFn: () => Promise<Sample>; gcTime: number } {
  async function queryFn(): Promise<Sample> {
    const response = await send('POST', '/druid/indexer/v1/sampler', request);
    return parseJson(await response.text()) as unknown as Sample;
  }
  return { queryKey: ['sample', request], queryFn, gcTime: KEPT_MILLIS };
}

function requestFor(spec: Spec): string {
  return printJson({ ...spec, samplerConfig: { ...asObject(spec.samplerConfig), numRows: SAMPLE_ROWS } });
}

/** Reads the input afresh. A preview of the same spec then need not read it again. */
export function takeSample(spec: Spec): Promise<Sample> {
  return cache.query({ ...sampling(requestFor(spec)), staleTime: 0 });
}

/** Follows a spec as it is edited. The last sample stays on show until the next has come. */
export function useSample(spec: Spec): UseQueryResult<Sample> {
  const request = useSettled(requestFor(spec), 150);
  return useQuery({
    ...sampling(request),
    placeholderData: (last) => last,
    staleTime: KEPT_MILLIS,
    refetchOnWindowFocus: false,
  });
}

/** What the survey adds to the rows, which is nothing if they are the whole input. */
function examplesOf(sample: Sample | undefined): JsonObject {
  return (sample?.data.length === SAMPLE_ROWS ? sample.survey?.examples : undefined) ?? {};
}

export function fieldsOf(sample: Sample | undefined): string[] {
  return namesIn([...(sample?.data.map((row) => row.input ?? null) ?? []), examplesOf(sample)]);
}

export function valuesOf(sample: Sample, side: 'input' | 'parsed', name: string): Json[] {
  const examples = side === 'input' ? asList(examplesOf(sample)[name]) : [];
  const values = [...sample.data.map((row) => row[side]?.[name] ?? null), ...examples];
  return values.filter((value) => value !== null && value !== '');
}

// Each step previews only as much of the spec as has been settled, so a mistake in a later part does not hide it.

export function upToParsing(spec: Spec): Spec {
  return { type: 'index_parallel', spec: { ioConfig: getAt(spec, IO) } };
}

/** For guesses, which must fit the rows beyond the first too. */
export function surveyed(spec: Spec): Spec {
  return { ...upToParsing(spec), samplerConfig: { surveyMs: SURVEY_MILLIS } };
}

export function upToTime(spec: Spec): Spec {
  const dimensionsSpec = { useSchemaDiscovery: true };
  return setAt(upToParsing(spec), SCHEMA, {
    dataSource: 'sample',
    timestampSpec: getAt(spec, TIMESTAMP),
    dimensionsSpec,
  });
}

export function upToTransforms(spec: Spec): Spec {
  const names = namesAt(spec, TRANSFORMS).filter((name) => name !== '__time');
  const transformed = setAt(upToTime(spec), TRANSFORM_SPEC, getAt(spec, TRANSFORM_SPEC));
  return setAt(
    transformed,
    DIMENSIONS,
    names.map((name) => ({ type: 'auto', name })),
  );
}

/** All of it, though the table may have no name yet. */
export function whole(spec: Spec): Spec {
  return setAt(spec, TABLE, textAt(spec, TABLE) || 'sample');
}
