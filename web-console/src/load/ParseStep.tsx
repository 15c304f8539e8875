import { useEffect, useRef, useState, type ReactNode } from 'react';
import { Checkbox, SelectField, TextField } from '../ui/controls';
import { asList, asText, printJson, type Json, type JsonObject } from '../util/json';
import { guessSchema } from './connect';
import { changeSpec, setField } from './draft';
import { asRead, Preview } from './Preview';
import { fieldsOf, upToParsing, useSample, type Sample } from './sample';
import { FORMAT, objectAt, type Spec } from './spec';
import { Next, StepLayout } from './StepLayout';

const FORMATS: Record<string, JsonObject> = {
  json: { type: 'json' },
  csv: { type: 'csv', findColumnsFromHeader: true },
  tsv: { type: 'tsv', findColumnsFromHeader: true },
  parquet: { type: 'parquet' },
  regex: { type: 'regex', pattern: '(.*)' },
};
const FORMAT_NAMES = [
  ['json', 'JSON lines'],
  ['csv', 'CSV'],
  ['tsv', 'TSV'],
  ['parquet', 'Parquet'],
  ['regex', 'Lines split by a pattern'],
] as const;

const NOTHING: Sample = { data: [] };

/** Changes when the fields do, or when one comes to hold lists. */
function shapeOf(sample: Sample): string {
  return printJson(fieldsOf(sample).map((name) => [name, sample.data.some((row) => Array.isArray(row.input?.[name]))]));
}

/** The time and the columns were guessed from the fields, so when a new format gives others they are guessed again. */
function useFreshGuesses(sample: Sample | undefined): void {
  const guessedFrom = useRef<string>(undefined);
  useEffect(() => {
    if (!sample) return;
    const shape = shapeOf(sample);
    if (guessedFrom.current !== undefined && guessedFrom.current !== shape)
      changeSpec((spec) => guessSchema(spec, sample));
    guessedFrom.current = shape;
  }, [sample]);
}

export function ParseStep({ spec }: { spec: Spec }): ReactNode {
  const sample = useSample(upToParsing(spec));
  useFreshGuesses(sample.isError ? NOTHING : sample.data);
  const format = objectAt(spec, FORMAT);
  const type = asText(format.type);
  const set = (key: string, value: Json | undefined): void => setField([...FORMAT, key], value);
  const text = (key: string): { value: string; onChange: (value: string) => void } => ({
    value: asText(format[key]),
    onChange: (value) => set(key, value || undefined),
  });
  const isDelimited = type === 'csv' || type === 'tsv';
  const hasHeader = format.findColumnsFromHeader === true;
  return (
    <StepLayout
      title="Parse"
      intro="Check that the rows are split into the right fields."
      preview={<Preview title="As read" sample={sample} cells={asRead} />}
      footer={<Next step="time">Time</Next>}
    >
      <SelectField
        label="Format"
        options={FORMAT_NAMES}
        value={type}
        onChange={(next) => setField(FORMAT, FORMATS[next])}
      />
      {type === 'regex' && (
        <TextField label="Pattern" className="mono" hint="Each group in brackets is a field." {...text('pattern')} />
      )}
      {isDelimited && (
        <>
          <div className="row">
            <TextField label="Delimiter" placeholder={type === 'csv' ? 'Comma' : 'Tab'} {...text('delimiter')} />
            <TextField
              label="Lines to skip"
              type="number"
              min={0}
              placeholder="0"
              value={asText(format.skipHeaderRows)}
              onChange={(count) => set('skipHeaderRows', Number(count) || undefined)}
            />
          </div>
          <Checkbox
            label="The first row names the fields"
            checked={hasHeader}
            onChange={(checked) => {
              set('findColumnsFromHeader', checked);
              set('columns', checked ? undefined : fieldsOf(sample.data).map((_, index) => `column_${index + 1}`));
            }}
          />
        </>
      )}
      {(type === 'regex' || (isDelimited && !hasHeader)) && (
        <FieldNames
          names={asList(format.columns).map(asText)}
          onChange={(names) => set('columns', names.length > 0 ? names : undefined)}
        />
      )}
      {(isDelimited || type === 'regex') && (
        <TextField
          label="List delimiter"
          placeholder="None"
          hint="Splits a field into several values, as | does in red|green."
          {...text('listDelimiter')}
        />
      )}
    </StepLayout>
  );
}

function splitNames(text: string): string[] {
  return text
    .split(',')
    .map((name) => name.trim())
    .filter(Boolean);
}

/** Keeps the text as it is typed, commas and spaces too, for as long as it means the spec's names. */
function FieldNames({ names, onChange }: { names: string[]; onChange: (names: string[]) => void }): ReactNode {
  const [typed, setTyped] = useState('');
  return (
    <TextField
      label="Names of the fields"
      hint="With commas between them."
      value={splitNames(typed).join() === names.join() ? typed : names.join(', ')}
      onChange={(text) => {
        setTyped(text);
        onChange(splitNames(text));
      }}
    />
  );
}
