import type { ReactNode } from 'react';
import { TIME } from '../api/catalog';
import { Button } from '../ui/Button';
import { SelectField, TextField } from '../ui/controls';
import { Warning } from '../ui/states';
import { asText, setAt } from '../util/json';
import { isAllText } from './connect';
import { changeSpec, setField } from './draft';
import { otherDateOrder, timeDoubt } from './doubts';
import { guessDimension, guessTimeFormat } from './guess';
import { Preview } from './Preview';
import { fieldsOf, surveyed, upToTime, useSample, valuesOf, type Sample } from './sample';
import { DIMENSIONS, NO_TIME, objectAt, putEntry, textAt, TIMESTAMP, type Spec } from './spec';
import { Next, StepLayout } from './StepLayout';

const FORMATS = [
  ['auto', 'ISO, such as 2025-03-01 14:30'],
  ['iso', 'Strict ISO'],
  ['posix', 'Seconds since 1970'],
  ['ruby', 'Seconds, with a fraction'],
  ['millis', 'Milliseconds since 1970'],
  ['micro', 'Microseconds since 1970'],
  ['nano', 'Nanoseconds since 1970'],
  ['pattern', 'A pattern…'],
] as const;

/** The field that was the time becomes a column again, and the new one stops being one. */
function withTime(spec: Spec, column: string, input: Sample): Spec {
  const old = textAt(spec, [...TIMESTAMP, 'column']);
  const wasField = old !== TIME && fieldsOf(input).includes(old);
  const freed = wasField
    ? putEntry(spec, DIMENSIONS, old, guessDimension(old, valuesOf(input, 'input', old), isAllText(spec)))
    : spec;
  const timestamp =
    column === NO_TIME.column ? NO_TIME : { column, format: guessTimeFormat(valuesOf(input, 'input', column)) };
  return setAt(putEntry(freed, DIMENSIONS, column, undefined), TIMESTAMP, timestamp);
}

export function TimeStep({ spec }: { spec: Spec }): ReactNode {
  const input = useSample(surveyed(spec)).data;
  const sample = useSample(upToTime(spec));
  const timestamp = objectAt(spec, TIMESTAMP);
  const column = asText(timestamp.column ?? 'timestamp');
  const format = asText(timestamp.format ?? 'auto');
  const isPattern = !FORMATS.some(([name]) => name === format);
  const setFormat = (next: string): void => setField([...TIMESTAMP, 'format'], next);
  const doubt = input && timeDoubt(spec, input);
  const swapped = input && otherDateOrder(spec, input);
  return (
    <StepLayout
      title="Time"
      intro="A table is ordered and split by one time, which becomes its column __time, in UTC."
      preview={
        <Preview
          title="With their times"
          sample={sample}
          cells={(row) => ({ ...row.input, [TIME]: row.parsed?.[TIME] })}
          highlight={[TIME, column]}
        />
      }
      footer={<Next step="transform">Transform</Next>}
    >
      <SelectField
        label="Time column"
        options={[...fieldsOf(input), [NO_TIME.column, 'None: the rows have no time']]}
        value={column}
        onChange={(next) => input && changeSpec((current) => withTime(current, next, input))}
      />
      {column !== NO_TIME.column && (
        <SelectField
          label="Written as"
          options={FORMATS}
          value={isPattern ? 'pattern' : format}
          onChange={(next) => setFormat(next === 'pattern' ? 'yyyy-MM-dd HH:mm:ss' : next)}
        />
      )}
      {isPattern && (
        <TextField
          label="Pattern"
          className="mono"
          hint="y is the year, M the month, d the day, and H:mm:ss the time of day. Check that day and month are the right way round."
          value={format}
          onChange={setFormat}
        />
      )}
      {doubt && <Warning>{doubt}</Warning>}
      {swapped && <Button onClick={() => setFormat(swapped)}>Swap day and month</Button>}
      <TextField
        label="Time for rows that have none"
        placeholder="None: such a row is bad"
        value={asText(timestamp.missingValue)}
        onChange={(time) => setField([...TIMESTAMP, 'missingValue'], time || undefined)}
      />
    </StepLayout>
  );
}
