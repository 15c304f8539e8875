import type { ReactNode } from 'react';
import { TIME } from '../api/catalog';
import { Select } from '../ui/controls';
import { asText, type JsonObject } from '../util/json';
import { isAllText } from './connect';
import { changeSpec } from './draft';
import { guessDimension } from './guess';
import { Metrics } from './Metrics';
import { asStored, Preview } from './Preview';
import { fieldsOf, surveyed, upToTransforms, useSample, valuesOf, whole, type Sample } from './sample';
import {
  DIMENSIONS,
  entriesAt,
  findEntry,
  METRICS,
  namesAt,
  putEntry,
  textAt,
  TIMESTAMP,
  TRANSFORMS,
  type Spec,
} from './spec';
import { Next, StepLayout } from './StepLayout';

const TYPES = [
  ['string', 'Text'],
  ['long', 'Whole number'],
  ['double', 'Double'],
  ['float', 'Float'],
  ['json', 'JSON'],
  ['auto', 'Array, or as found'],
] as const;

const LIST_MODES = [
  ['ARRAY', 'As given (ARRAY)'],
  ['SORTED_ARRAY', 'Sorted (SORTED_ARRAY)'],
  ['SORTED_SET', 'Sorted, no repeats (SORTED_SET)'],
] as const;

/** Everything that could be a column, as it would be guessed. The order does not change as columns are left out. */
function candidates(spec: Spec, sample: Sample): JsonObject[] {
  const computed = namesAt(spec, TRANSFORMS);
  const names = new Set([...fieldsOf(sample), ...computed, ...namesAt(spec, DIMENSIONS)]);
  names.delete(TIME);
  return Array.from(names, (name) =>
    computed.includes(name)
      ? guessDimension(name, valuesOf(sample, 'parsed', name), false)
      : guessDimension(name, valuesOf(sample, 'input', name), isAllText(spec)),
  );
}

export function ColumnsStep({ spec }: { spec: Spec }): ReactNode {
  const survey = useSample(surveyed(spec)).data?.survey;
  const fields = candidates(spec, { data: useSample(upToTransforms(spec)).data?.data ?? [], survey });
  const sample = useSample(whole(spec));
  const metrics = namesAt(spec, METRICS);
  return (
    <StepLayout
      title="Columns"
      intro="Choose what is stored, and as what. The types are guessed from the values."
      preview={<Preview title="As stored" sample={sample} cells={asStored} highlight={metrics} />}
      footer={<Next step="rollup">Roll-up</Next>}
    >
      <div className="dimensions">
        {fields.map((field) => {
          const name = asText(field.name);
          return (
            !metrics.includes(name) && (
              <Dimension
                key={name}
                guessed={field}
                chosen={findEntry(spec, DIMENSIONS, name)}
                isTime={name === textAt(spec, [...TIMESTAMP, 'column'])}
              />
            )
          );
        })}
      </div>
      {entriesAt(spec, DIMENSIONS).length === 0 && (
        <p className="hint">With no column chosen, every field that no metric reads is stored as text.</p>
      )}
      <Metrics spec={spec} fields={fields} />
    </StepLayout>
  );
}

interface DimensionProps {
  guessed: JsonObject;
  chosen: JsonObject | undefined;
  isTime: boolean;
}

function Dimension({ guessed, chosen, isTime }: DimensionProps): ReactNode {
  const name = asText(guessed.name);
  const type = chosen ? asText(chosen.type ?? 'string') : '';
  const put = (dimension?: JsonObject): void => changeSpec((spec) => putEntry(spec, DIMENSIONS, name, dimension));
  const mayHoldLists =
    (guessed.multiValueHandling ?? chosen?.multiValueHandling) !== undefined || guessed.type === 'auto';
  return (
    <div className="dimension">
      <code className={chosen ? 'clip' : 'clip muted'} title={name}>
        {name}
      </code>
      <Select
        aria-label={`Type of ${name}`}
        options={[...TYPES, ['', isTime ? 'Only as __time' : 'Leave out']]}
        value={type}
        onChange={(next) => put(next === '' ? undefined : next === guessed.type ? guessed : { type: next, name })}
      />
      {type === 'string' && mayHoldLists && (
        <div className="list-mode row">
          <span className="hint">Lists</span>
          <Select
            aria-label={`Lists in ${name}`}
            options={LIST_MODES}
            value={asText(chosen?.multiValueHandling ?? 'SORTED_ARRAY').toUpperCase()}
            onChange={(multiValueHandling) => put({ ...chosen, multiValueHandling })}
          />
        </div>
      )}
    </div>
  );
}
