import { useMutation } from '@tanstack/react-query';
import { Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTables } from '../api/catalog';
import { submitTask } from '../api/tasks';
import { Grid } from '../grid/Grid';
import type { RowNote } from '../grid/Row';
import { Button } from '../ui/Button';
import { Checkbox, SelectField, TextField } from '../ui/controls';
import { Badge } from '../ui/layout';
import { Failure, Warning } from '../ui/states';
import { formatNumber, plural } from '../util/format';
import { getAt } from '../util/json';
import { doubtsAbout } from './doubts';
import { changeSpec, draft, setField } from './draft';
import { asStored, Preview, toResult } from './Preview';
import { rollUp, withoutRollup, withRollup } from './rollup';
import { surveyed, useSample, whole, type Sample } from './sample';
import {
  APPEND,
  entriesAt,
  GRANULARITY,
  isRolledUp,
  MAX_BAD_ROWS,
  METRICS,
  namesAt,
  TABLE,
  textAt,
  type Spec,
} from './spec';
import { StepLayout } from './StepLayout';

const UNITS = ['hour', 'day', 'week', 'month', 'year'];
const titled = (unit: string): readonly [string, string] => [unit, unit.charAt(0).toUpperCase() + unit.slice(1)];
const PRECISIONS = [['none', 'Exact'] as const, ...['second', 'minute', ...UNITS].map(titled)];
const CHUNKS = [...UNITS.map(titled), ['all', 'All time'] as const];
const MODES = [
  ['true', 'Add these rows to it'],
  ['false', 'Replace the time chunks that they fall in'],
] as const;

export function RollupStep({ spec }: { spec: Spec }): ReactNode {
  const sample = useSample(whole(spec));
  const table = textAt(spec, TABLE);
  const existing = useTables().data?.find(({ name }) => name === table);
  const input = useSample(surveyed(spec)).data;
  const submit = useMutation({
    mutationFn: () => submitTask(spec),
    onSuccess: (task) => draft.update((value) => ({ ...value, step: 'task', task })),
  });
  const granularity = (key: string, fallback: string): { value: string; onChange: (value: string) => void } => ({
    value: textAt(spec, [...GRANULARITY, key]).replace(/^\w+$/, (name) => name.toLowerCase()) || fallback,
    onChange: (value) => setField([...GRANULARITY, key], value),
  });
  const rollsUp = isRolledUp(spec);
  const badRows = sample.data?.data.filter((row) => row.error).length ?? 0;
  const allowed = textAt(spec, MAX_BAD_ROWS);
  return (
    <StepLayout
      title="Roll-up and table"
      intro="Roll-up merges the rows that agree in time and in every column but the metrics."
      preview={
        <>
          <Preview title={rollsUp ? 'Before roll-up' : 'As stored'} sample={sample} cells={asStored} />
          {rollsUp && sample.data && <RolledUp spec={spec} sample={sample.data} />}
        </>
      }
      footer={
        <>
          <Failure error={submit.error} />
          {badRows > Number(allowed) && (
            <Failure
              error={`The sample has ${plural(badRows, 'bad row')}, more than are allowed, so the load will fail.`}
            />
          )}
          <Button
            look="primary"
            icon={Upload}
            disabled={!table}
            busy={submit.isPending}
            onClick={() => submit.mutate()}
          >
            Load the data
          </Button>
        </>
      }
    >
      <Checkbox
        label="Roll rows up"
        checked={rollsUp}
        onChange={(checked) => changeSpec(checked ? withRollup : withoutRollup)}
      />
      <div className="row">
        <SelectField label="Precision of times" options={PRECISIONS} {...granularity('queryGranularity', 'none')} />
        <SelectField label="A segment for each" options={CHUNKS} {...granularity('segmentGranularity', 'day')} />
      </div>
      <hr />
      <TextField label="Table" value={table} onChange={(name) => setField(TABLE, name)} />
      {existing && (
        <SelectField
          label="It exists already"
          options={MODES}
          value={String(getAt(spec, APPEND) === true)}
          onChange={(mode) => setField(APPEND, mode === 'true')}
        />
      )}
      <TextField
        label="Bad rows to allow"
        type="number"
        min={0}
        placeholder="0"
        hint="With any more, the load fails and changes nothing. Its report lists them."
        value={allowed}
        onChange={(count) => setField(MAX_BAD_ROWS, count ? Number(count) : undefined)}
      />
      {input && doubtsAbout(spec, input, existing).map((doubt) => <Warning key={doubt}>{doubt}</Warning>)}
    </StepLayout>
  );
}

function RolledUp({ spec, sample }: { spec: Spec; sample: Sample }): ReactNode {
  const before = sample.data.flatMap((row) => (row.parsed ? [row.parsed] : []));
  const after = rollUp(before, entriesAt(spec, METRICS));
  const notes = after.map(({ count }): RowNote =>
    count > 1 ? { label: `${count}→1`, tone: 'marked' } : { label: '' },
  );
  return (
    <section className="preview" aria-label="After roll-up">
      <div className="toolbar">
        <h2>After roll-up</h2>
        <span className="muted">{plural(after.length, 'row')}</span>
        {after.length < before.length ? (
          <Badge tone="good">{formatNumber(before.length / after.length)}× fewer</Badge>
        ) : (
          <span className="hint clip">None merge. Try a coarser precision, or leave out columns such as ids.</span>
        )}
      </div>
      <Grid
        label="After roll-up"
        result={toResult(after.map(({ row }) => row))}
        notes={notes}
        highlight={namesAt(spec, METRICS)}
      />
    </section>
  );
}
