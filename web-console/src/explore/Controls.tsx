import { X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Table } from '../api/catalog';
import { Value } from '../grid/Value';
import { Button } from '../ui/Button';
import { SelectField, TextField } from '../ui/controls';
import { formatDay } from '../util/format';
import { printJson } from '../util/json';
import { navigate } from '../util/route';
import { DAY, type Period } from './period';
import { AGGREGATES, groupable, measurable, show, toggleFilter, type Aggregate, type Exploration } from './state';

const RANGES = [
  ['1', 'Latest day'],
  ['7', 'Latest 7 days'],
  ['30', 'Latest 30 days'],
  ['90', 'Latest 90 days'],
  ['365', 'Latest 365 days'],
  ['all', 'All time'],
  ['dates', 'Between dates…'],
] as const;

export function Controls({ tables, view, period }: { tables: Table[]; view: Exploration; period?: Period }): ReactNode {
  const { table, aggregate, column, dimensions } = view;
  const aggregates = Object.entries(AGGREGATES).filter(
    ([name]) => name === 'count' || measurable(table, name as Aggregate).length > 0,
  );
  const unused = groupable(table).filter((name) => !dimensions.includes(name));
  return (
    <div className="explore-controls row wrap">
      <SelectField
        label="Table"
        options={tables.map(({ name }) => name)}
        value={table.name}
        onChange={(name) => navigate('explore', { table: name })}
      />
      {period && <Range view={view} period={period} />}
      <SelectField
        label="Measure"
        options={aggregates}
        value={aggregate}
        onChange={(next) => show({ ...view, aggregate: next as Aggregate })}
      />
      {aggregate !== 'count' && (
        <SelectField
          label="Of column"
          options={measurable(table, aggregate)}
          value={column}
          onChange={(next) => show({ ...view, column: next })}
        />
      )}
      <SelectField
        label="Dimensions"
        options={[['', 'Add one…'], ...unused]}
        value=""
        disabled={unused.length === 0}
        onChange={(name) => show({ ...view, dimensions: [...dimensions, name] })}
      />
    </div>
  );
}

function Range({ view, period }: { view: Exploration; period: Period }): ReactNode {
  const [first, last] = [formatDay(period.start), formatDay(period.end - DAY)];
  const isDates = period.range.includes('/');
  function setDates(from: string, to: string): void {
    // A year is typed a digit at a time, and the first three make no range worth asking about.
    if ([from, to].every((day) => /^[1-9]\d{3}-/.test(day))) show({ ...view, range: [from, to].sort().join('/') });
  }
  return (
    <>
      <SelectField
        label="Time range"
        options={RANGES}
        value={isDates ? 'dates' : period.range}
        onChange={(range) => (range === 'dates' ? setDates(first, last) : show({ ...view, range }))}
      />
      {isDates && <DateField label="From" day={first} onChange={(day) => setDates(day, last)} />}
      {isDates && <DateField label="To" day={last} onChange={(day) => setDates(first, day)} />}
    </>
  );
}

function DateField({
  label,
  day,
  onChange,
}: {
  label: string;
  day: string;
  onChange: (day: string) => void;
}): ReactNode {
  const [typed, setTyped] = useState<string>();
  return (
    <TextField
      label={label}
      type="date"
      value={typed ?? day}
      onBlur={() => setTyped(undefined)}
      onChange={(text) => {
        setTyped(text);
        onChange(text);
      }}
    />
  );
}

export function Filters({ view }: { view: Exploration }): ReactNode {
  return (
    <div className="filters row wrap" role="group" aria-label="Filters">
      {view.filters.map((filter) => (
        <button
          key={printJson(filter)}
          type="button"
          className="filter row"
          title="Remove this filter"
          onClick={() => toggleFilter(view, filter)}
        >
          {filter.column}
          <b className="clip">
            <Value value={filter.value} />
          </b>
          <X />
        </button>
      ))}
      {view.filters.length === 0 && <span className="hint">Click any value below to filter by it.</span>}
      {view.filters.length > 1 && (
        <Button look="quiet" onClick={() => show({ ...view, filters: [] })}>
          Clear all
        </Button>
      )}
    </div>
  );
}
