import { TIME } from '../api/catalog';
import { asText, getAt, isObject, setAt, type JsonObject } from '../util/json';
import { guessDimension, guessFormat, guessTimestamp } from './guess';
import { fieldsOf, surveyed, takeSample, upToParsing, valuesOf, type Sample } from './sample';
import {
  DIMENSIONS,
  entriesAt,
  EXACT_NUMBERS,
  FORMAT,
  METRICS,
  namesAt,
  newSpec,
  SOURCE,
  textAt,
  TIMESTAMP,
  TRANSFORMS,
  type Spec,
} from './spec';

/** Reads any text as it is, a line to a row. */
const LINES = { type: 'regex', pattern: '(.*)', columns: ['line'] };

/** A spec for a source, with everything guessed. It fails if the source cannot be read. */
export async function connect(source: JsonObject, fileName: string): Promise<Spec> {
  const table = tableNameFor(fileName);
  const spec = newSpec(source, await findFormat(source, fileName), table);
  // A wrong guess at the format is shown, and mended, in the next step.
  const sample = await takeSample(surveyed(spec)).catch(() => undefined);
  return sample ? guessSchema(spec, sample) : spec;
}

async function findFormat(source: JsonObject, fileName: string): Promise<JsonObject> {
  if (/\.parquet$/i.test(fileName)) return { type: 'parquet' };
  const sample = await takeSample(upToParsing(newSpec(source, LINES, '')));
  if (sample.data.length === 0) throw new Error('There are no rows in it.');
  if (/\.parquet$/i.test(sample.data[0]?.file ?? '')) return { type: 'parquet' };
  // A sample leaves blank lines out, but they count among the lines to skip.
  const rows = sample.data.filter(({ file }) => file === sample.data[0]?.file);
  const lines = new Map(rows.map(({ line, input }) => [line, asText(input?.line)]));
  return guessFormat(Array.from({ length: rows.at(-1)?.line ?? 0 }, (_, index) => lines.get(index + 1) ?? ''));
}

function tableNameFor(fileName: string): string {
  const stem =
    fileName
      .split('/')
      .findLast((part) => /^[^*.]/.test(part))
      ?.replace(/\..*/, '') ?? '';
  return stem.replace(/[^\p{L}\p{N}_]+/gu, '_') || 'my_table';
}

export function isAllText(spec: Spec): boolean {
  return ['csv', 'tsv', 'regex'].includes(textAt(spec, [...FORMAT, 'type']));
}

/** Guesses the time and the columns afresh. The columns that transforms make stay as they are. */
export function guessSchema(spec: Spec, sample: Sample): Spec {
  const timestamp = guessTimestamp(sample);
  const transforms = namesAt(spec, TRANSFORMS);
  const taken = ['', TIME, timestamp.column, ...transforms, ...namesAt(spec, METRICS)];
  const dimensions = fieldsOf(sample)
    .filter((name) => !taken.includes(name))
    .map((name) => guessDimension(name, valuesOf(sample, 'input', name), isAllText(spec)));
  const computed = entriesAt(spec, DIMENSIONS).filter(({ name }) => transforms.includes(asText(name)));
  // What was not read may not fit the guesses, and must then fail the load.
  const guarded = setAt(spec, EXACT_NUMBERS, sample.survey?.complete === false || undefined);
  return setAt(setAt(guarded, TIMESTAMP, timestamp), DIMENSIONS, [...dimensions, ...computed]);
}

export function hasSource(spec: Spec): boolean {
  return isObject(getAt(spec, SOURCE));
}
