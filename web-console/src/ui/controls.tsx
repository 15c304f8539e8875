import type { LucideIcon } from 'lucide-react';
import { useId, type ComponentProps, type ReactNode } from 'react';

/** A value with its label, or a value that is its own label. */
export type Option = string | readonly [value: string, label: string];

type Control<Tag extends 'input' | 'select'> = Omit<ComponentProps<Tag>, 'onChange' | 'value'> & {
  value: string;
  onChange: (value: string) => void;
};

interface Labelled {
  label: string;
  hint?: ReactNode;
}

/** A value that is not among the options, as from a spec written by hand, is shown as one more. */
export function Select({ options, onChange, ...rest }: Control<'select'> & { options: readonly Option[] }): ReactNode {
  const pairs = options.map((option) => (typeof option === 'string' ? ([option, option] as const) : option));
  if (!pairs.some(([value]) => value === rest.value)) pairs.push([rest.value, rest.value]);
  return (
    <select onChange={(event) => onChange(event.target.value)} {...rest}>
      {pairs.map(([value, label]) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </select>
  );
}

export function Input({ onChange, ...rest }: Control<'input'>): ReactNode {
  return <input spellCheck={false} autoComplete="off" onChange={(event) => onChange(event.target.value)} {...rest} />;
}

function Field({ label, hint, children }: Labelled & { children: (id: string) => ReactNode }): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {children(id)}
      {hint && <p className="hint">{hint}</p>}
    </div>
  );
}

export function TextField({ label, hint, ...rest }: Labelled & Control<'input'>): ReactNode {
  return (
    <Field label={label} hint={hint}>
      {(id) => <Input id={id} {...rest} />}
    </Field>
  );
}

export function SelectField({ label, hint, ...rest }: Labelled & ComponentProps<typeof Select>): ReactNode {
  return (
    <Field label={label} hint={hint}>
      {(id) => <Select id={id} {...rest} />}
    </Field>
  );
}

interface CheckboxProps {
  label: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
}

export function Checkbox({ label, checked, onChange }: CheckboxProps): ReactNode {
  return (
    <label className="checkbox">
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.target.checked)} />
      {label}
    </label>
  );
}

export interface Choice<Value> {
  value: Value;
  label: string;
  icon?: LucideIcon;
}

interface SegmentedProps<Value> {
  label: string;
  choices: readonly Choice<Value>[];
  value: Value;
  onChange: (value: Value) => void;
}

/** A row of buttons of which one is pressed. */
export function Segmented<Value extends string>({ label, choices, value, onChange }: SegmentedProps<Value>): ReactNode {
  return (
    <div className="segmented" role="group" aria-label={label}>
      {choices.map(({ icon: Icon, ...choice }) => (
        <button
          key={choice.value}
          type="button"
          aria-pressed={choice.value === value}
          onClick={() => onChange(choice.value)}
        >
          {Icon && <Icon />}
          {choice.label}
        </button>
      ))}
    </div>
  );
}
