import { ChartColumn } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import type { Result } from '../api/result';
import { Chart } from '../chart/Chart';
import type { Shape } from '../chart/figure';
import { Select } from '../ui/controls';
import { Empty } from '../ui/states';
import { guessMapping, numberColumns, toFigure } from './toFigure';

export function ResultChart({ result, shape }: { result: Result; shape: Shape }): ReactNode {
  const [mapping, setMapping] = useState(() => guessMapping(result));
  const { figure, note } = useMemo(() => toFigure(result, mapping, shape), [result, mapping, shape]);
  const numbers = numberColumns(result);
  if (numbers.length === 0 || result.rows.length === 0) {
    return <Empty icon={ChartColumn} title="A chart needs rows with a column of numbers" />;
  }
  const columns = result.columns.map(({ name }, index) => [String(index), name] as const);
  const others = numbers.filter((index) => index !== mapping.label);
  const canShowAll = others.length > 1 && shape !== 'pie' && mapping.split < 0;
  return (
    <>
      <div className="chart-controls row wrap">
        <label className="row">
          Labels
          <Select
            options={columns}
            value={String(mapping.label)}
            onChange={(label) => setMapping({ ...mapping, label: Number(label) })}
          />
        </label>
        <label className="row">
          Values
          <Select
            options={[
              ...(canShowAll ? [['all', 'All numbers'] as const] : []),
              ...columns.filter((_, index) => numbers.includes(index)),
            ]}
            value={canShowAll && mapping.values.length > 1 ? 'all' : String(mapping.values[0])}
            onChange={(value) => setMapping({ ...mapping, values: value === 'all' ? others : [Number(value)] })}
          />
        </label>
        {shape !== 'pie' && (
          <label className="row">
            Split by
            <Select
              options={[['-1', 'Nothing'], ...columns]}
              value={String(mapping.split)}
              onChange={(split) => setMapping({ ...mapping, split: Number(split) })}
            />
          </label>
        )}
        <span className="hint push">{note}</span>
      </div>
      <Chart label={`A ${shape} chart of ${figure.series.map(({ name }) => name).join(', ')}`} figure={figure} />
    </>
  );
}
