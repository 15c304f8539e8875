import { useState, type ReactNode } from 'react';
import { Checkbox, SelectField, TextField } from '../ui/controls';
import { asList, asText, type JsonObject } from '../util/json';
import { guessSchema } from './connect';
import { changeSpec, draft, setField } from './draft';
import { asRead, Preview } from './Preview';
import { fieldsOf, surveyed, takeSample, upToParsing, useSample } from './sample';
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

/** The time and the columns were guessed from the fields, so a new format has them guessed again. */
async function changeFormat(format: JsonObject): Promise<void> {
  setField(FORMAT, format);
  // If it cannot be read, the preview says why.
  const sample = await takeSample(surveyed(draft.get().spec)).catch(() => undefined);
  if (sample) changeSpec((spec) => (objectAt(spec, FORMAT) === format ? guessSchema(spec, sample) : spec));
}

export function ParseStep({ spec }: { spec: Spec }): ReactNode {
  const sample = useSample(upToParsing(spec));

  const format = objectAt(spec, FORMAT);
  const type = asText(format.type);
  const set = (change: JsonObject): void => void changeFormat({ ...format, ...change });
  const text = (key: string): { value: string; onChange: (value: string) => void } => ({
    value: asText(format[key]),
    onChange: (value) => set({ [key]: value || undefined }),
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
        onChange={(next) => void changeFormat(FORMATS[next] ?? format)}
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
              onChange={(count) => set({ skipHeaderRows: Number(count) || undefined })}
            />
          </div>
          <Checkbox
            label="The first row names the fields"
            checked={hasHeader}
            onChange={(checked) => {
              const numbered = fieldsOf(sample.data).map((_, index) => `column_${index + 1}`);
              set({ findColumnsFromHeader: checked, columns: checked ? undefined : numbered });
            }}
          />
        </>
      )}
      {(type === 'regex' || (isDelimited && !hasHeader)) && (
        <FieldNames
          names={asList(format.columns).map(asText)}
          onChange={(names) => set({ columns: names.length > 0 ? names : undefined })}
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
