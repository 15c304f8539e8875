import { useMutation } from '@tanstack/react-query';
import { Check, Pencil, Plus, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { TIME } from '../api/catalog';
import { Button, IconButton } from '../ui/Button';
import { TextField } from '../ui/controls';
import { Failure } from '../ui/states';
import { asText, getAt } from '../util/json';
import { changeSpec, setField } from './draft';
import { guessDimension } from './guess';
import { asStored, Preview } from './Preview';
import { fieldsOf, takeSample, upToTransforms, useSample, valuesOf, type Sample } from './sample';
import {
  DIMENSIONS,
  entriesAt,
  expressionFilter,
  FILTER,
  findEntry,
  METRICS,
  namesAt,
  objectAt,
  putEntry,
  TRANSFORMS,
  type Spec,
} from './spec';
import { Next, StepLayout } from './StepLayout';

interface Form {
  name: string;
  expression: string;
  /** The name of the transform that is being edited, if it is not a new one. */
  replaces?: string;
}

const BLANK: Form = { name: '', expression: '' };

function withTransform(spec: Spec, { name, expression, replaces }: Form): Spec {
  return putEntry(spec, TRANSFORMS, replaces ?? name, { type: 'expression', name, expression });
}

/** A transform is stored only if a column takes it, so it gets one, of the type that its results have. */
function withColumn(spec: Spec, name: string, sample: Sample): Spec {
  if (name === TIME || findEntry(spec, METRICS, name)) return spec;
  const guessed = guessDimension(name, valuesOf(sample, 'parsed', name), false);
  return findEntry(spec, DIMENSIONS, name)?.type === guessed.type ? spec : putEntry(spec, DIMENSIONS, name, guessed);
}

/** A column that a transform only shadowed goes back to its field. */
function withoutColumn(spec: Spec, name: string, sample: Sample | undefined): Spec {
  return fieldsOf(sample).includes(name) ? spec : putEntry(spec, DIMENSIONS, name, undefined);
}

export function TransformStep({ spec }: { spec: Spec }): ReactNode {
  const [form, setForm] = useState(BLANK);
  const isFilledIn = form.name.trim() !== '' && form.expression.trim() !== '';
  const tried = isFilledIn ? withTransform(spec, form) : spec;
  const sample = useSample(upToTransforms(tried));
  const save = useMutation({
    mutationFn: () => takeSample(upToTransforms(tried)),
    onSuccess: (results) => {
      const { name, replaces = name } = form;
      const next = (current: Spec): Spec => (replaces === name ? current : withoutColumn(current, replaces, results));
      changeSpec((current) => withColumn(next(withTransform(current, form)), name, results));
      setForm(BLANK);
    },
  });
  function remove(name: string): void {
    changeSpec((current) => withoutColumn(putEntry(current, TRANSFORMS, name, undefined), name, sample.data));
    setForm(BLANK);
  }
  const computed = namesAt(tried, TRANSFORMS);
  return (
    <StepLayout
      title="Transform"
      intro="Compute new fields, and leave out rows. Both are optional."
      preview={<Preview title="Transformed" sample={sample} highlight={computed} cells={asStored} />}
      footer={<Next step="columns">Columns</Next>}
    >
      {entriesAt(spec, TRANSFORMS).map((entry) => {
        const [name, expression] = [asText(entry.name), asText(entry.expression)];
        return (
          <div key={name} className="entry row">
            <code className="clip" title={expression}>
              <b>{name}</b> = {expression}
            </code>
            <IconButton
              icon={Pencil}
              label={`Edit ${name}`}
              onClick={() => setForm({ name, expression, replaces: name })}
            />
            <IconButton icon={Trash2} label={`Remove ${name}`} onClick={() => remove(name)} />
          </div>
        );
      })}
      <form
        className="inset stack"
        onSubmit={(event) => {
          event.preventDefault();
          save.mutate();
        }}
      >
        <TextField label="Name" value={form.name} onChange={(name) => setForm({ ...form, name })} />
        <TextField
          label="Expression"
          className="mono"
          placeholder="price * quantity"
          value={form.expression}
          onChange={(expression) => setForm({ ...form, expression })}
        />
        {sample.isError && <Failure error={save.error} />}
        <Button type="submit" icon={form.replaces ? Check : Plus} disabled={!isFilledIn} busy={save.isPending}>
          {form.replaces ? 'Save transform' : 'Add transform'}
        </Button>
      </form>
      <FilterField spec={spec} />
    </StepLayout>
  );
}

function FilterField({ spec }: { spec: Spec }): ReactNode {
  const filter = objectAt(spec, FILTER);
  const isOther = filter.type !== undefined && filter.type !== 'expression';
  return (
    <TextField
      label="Keep only rows where"
      className="mono"
      placeholder="total > 0 && city != 'Test'"
      hint={isOther ? 'This filter is not an expression. Edit it in the JSON spec.' : 'It can use the new fields too.'}
      readOnly={isOther}
      value={asText(isOther ? getAt(spec, FILTER) : filter.expression)}
      onChange={(expression) => setField(FILTER, expressionFilter(expression))}
    />
  );
}
