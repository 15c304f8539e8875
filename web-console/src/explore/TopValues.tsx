import { Check, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useResult } from '../api/sql';
import { Value } from '../grid/Value';
import { IconButton } from '../ui/Button';
import { Bar, Card } from '../ui/layout';
import { Loaded } from '../ui/states';
import { asNumber, asText, printJson, type Json } from '../util/json';
import { Change, formatMeasure, SqlButton } from './parts';
import type { Period } from './period';
import { topSql } from './sql';
import { isFilteredBy, show, toggleFilter, type Exploration } from './state';

interface TopValuesProps {
  view: Exploration;
  period: Period | undefined;
  dimension: string;
}

export function TopValues({ view, period, dimension }: TopValuesProps): ReactNode {
  const sql = topSql(view, period, dimension);
  const remove = (): void => show({ ...view, dimensions: view.dimensions.filter((name) => name !== dimension) });

  function list(rows: Json[][]): ReactNode {
    if (rows.length === 0) return <p className="body muted">No rows match.</p>;
    const largest = Math.max(...rows.map(([, value]) => asNumber(value) ?? 0));
    return (
      <div className="top-values">
        {rows.map(([key = null, value, previous]) => {
          const filter = { column: dimension, value: key === null ? null : asText(key) };
          const isChosen = isFilteredBy(view, filter);
          return (
            <button
              key={printJson(key)}
              type="button"
              aria-pressed={isChosen}
              onClick={() => toggleFilter(view, filter)}
            >
              <span className="name row">
                <Bar share={(asNumber(value) ?? 0) / largest} />
                {isChosen && <Check />}
                <span className="clip" title={asText(key)}>
                  <Value value={key} />
                </span>
              </span>
              <span className="amount">{formatMeasure(value)}</span>
              {previous !== undefined && <Change value={value} previous={previous} />}
            </button>
          );
        })}
      </div>
    );
  }

  return (
    <Card
      title={dimension}
      actions={
        <>
          <SqlButton sql={sql} title={`Top ${dimension}`} />
          <IconButton icon={X} label={`Remove ${dimension}`} onClick={remove} />
        </>
      }
    >
      <Loaded from={useResult(sql, view.table.name)}>{({ rows }) => list(rows)}</Loaded>
    </Card>
  );
}
