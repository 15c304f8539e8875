import { Plus, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Button, IconButton } from '../ui/Button';
import { SelectField } from '../ui/controls';
import { asText, type JsonObject } from '../util/json';
import { changeSpec } from './draft';
import { entriesAt, METRICS, putEntry, type Spec } from './spec';

/** Each aggregate's label, and its aggregator. A star stands for the type of the field. */
const AGGREGATES = {
  count: ['Count of rows', 'count'],
  sum: ['Sum', '*Sum'],
  min: ['Minimum', '*Min'],
  max: ['Maximum', '*Max'],
  distinct: ['Distinct, roughly', 'HLLSketchBuild'],
  quantiles: ['Quantiles, roughly', 'quantilesDoublesSketch'],
} as const;
type Aggregate = keyof typeof AGGREGATES;

function metricFor(aggregate: Aggregate, field: JsonObject | undefined): JsonObject {
  if (aggregate === 'count') return { type: 'count', name: 'count' };
  const fieldName = asText(field?.name);
  const type = AGGREGATES[aggregate][1].replace('*', field?.type === 'long' ? 'long' : 'double');
  return { type, name: `${aggregate}_${fieldName}`, fieldName };
}

/** @param fields all that a metric may read, each as a dimension of the type that it seems to have */
export function Metrics({ spec, fields }: { spec: Spec; fields: JsonObject[] }): ReactNode {
  const [aggregate, setAggregate] = useState<Aggregate>('count');
  const [chosen, setChosen] = useState('');
  const fitting = fields.filter(({ type }) => aggregate === 'distinct' || /^(long|float|double)$/.test(asText(type)));
  const field = fitting.find(({ name }) => name === chosen) ?? fitting[0];
  const put = (name: string, metric?: JsonObject): void =>
    changeSpec((current) => putEntry(current, METRICS, name, metric));
  const next = metricFor(aggregate, field);
  return (
    <>
      <header>
        <h2>Metrics</h2>
        <p className="hint">What is added up when roll-up merges rows.</p>
      </header>
      {entriesAt(spec, METRICS).map(({ name, type, fieldName }) => (
        <div key={asText(name)} className="entry row">
          <code className="clip">
            <b>{asText(name)}</b> = {asText(type)}({asText(fieldName)})
          </code>
          <IconButton icon={Trash2} label={`Remove ${asText(name)}`} onClick={() => put(asText(name))} />
        </div>
      ))}
      <div className="inset stack">
        <div className="row">
          <SelectField
            label="Aggregate"
            options={Object.entries(AGGREGATES).map(([value, [label]]) => [value, label])}
            value={aggregate}
            onChange={(value) => setAggregate(value as Aggregate)}
          />
          {aggregate !== 'count' && (
            <SelectField
              label="Of field"
              options={fitting.map(({ name }) => asText(name))}
              value={asText(field?.name)}
              onChange={setChosen}
            />
          )}
        </div>
        <Button icon={Plus} disabled={aggregate !== 'count' && !field} onClick={() => put(asText(next.name), next)}>
          Add metric
        </Button>
      </div>
    </>
  );
}
