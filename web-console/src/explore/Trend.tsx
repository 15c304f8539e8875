import { useMemo, type ReactNode } from 'react';
import type { Result } from '../api/result';
import { useResult } from '../api/sql';
import { Chart } from '../chart/Chart';
import type { Figure } from '../chart/figure';
import { Card } from '../ui/layout';
import { Loaded } from '../ui/states';
import { formatDay, plural } from '../util/format';
import { asNumber, asText, type Json } from '../util/json';
import { Change, formatMeasure, SqlButton } from './parts';
import { bucketsOf, DAY, type Period } from './period';
import { totalSql, trendSql } from './sql';
import { measureName, type Exploration } from './state';

const GRAINS = { PT1H: 'hour', P1D: 'day', P1M: 'month', P1Y: 'year' };

export function Total({ view, period }: { view: Exploration; period: Period | undefined }): ReactNode {
  const sql = totalSql(view, period);
  const title = measureName(view);
  return (
    <Card title={title} actions={<SqlButton sql={sql} title={title} />}>
      <Loaded from={useResult(sql, view.table.name)}>
        {({ rows: [[value, previous] = [] as Json[]] }) => (
          <div className="total body">
            <strong>{formatMeasure(value)}</strong>
            {period && (
              <p className="muted">{[...new Set([period.start, period.end - DAY])].map(formatDay).join(' to ')}</p>
            )}
            {period && previous !== undefined && (
              <p className="comparison">
                <Change value={value} previous={previous} />
                <span className="muted">
                  from {formatMeasure(previous)} in the {plural((period.end - period.start) / DAY, 'day')} before
                </span>
              </p>
            )}
          </div>
        )}
      </Loaded>
    </Card>
  );
}

export function Trend({ view, period }: { view: Exploration; period: Period }): ReactNode {
  const sql = trendSql(view, period);
  const title = `By ${GRAINS[period.grain]}`;
  return (
    <Card title={title} actions={<SqlButton sql={sql} title="Trend" />}>
      <Loaded from={useResult(sql, `${view.table.name} ${period.range}`)}>
        {(result) => <Lines result={result} view={view} period={period} />}
      </Loaded>
    </Card>
  );
}

function Lines({ result, view, period }: { result: Result; view: Exploration; period: Period }): ReactNode {
  const figure = useMemo(() => trendFigure(result, view, period), [result, view, period]);
  return <Chart label={`${measureName(view)} over time`} figure={figure} />;
}

function trendFigure({ rows }: Result, view: Exploration, period: Period): Figure {
  const values = new Map(rows.map(([time, value]) => [Date.parse(asText(time)), asNumber(value)]));
  // With no rows a count is zero, but an average is unknown.
  const gap = ['count', 'sum', 'distinct'].includes(view.aggregate) ? 0 : null;
  const buckets = bucketsOf(period);
  const shifted = (by: number): (number | null)[] => buckets.map((time) => values.get(time - by) ?? gap);
  const figure: Figure = {
    shape: 'line',
    isTime: true,
    labels: buckets.map((time) => new Date(time).toISOString()),
    series: [{ name: measureName(view), values: shifted(0) }],
  };
  // Months differ in length, so theirs would not line up.
  if (period.previousStart !== undefined && (period.grain === 'PT1H' || period.grain === 'P1D')) {
    figure.series.push({ name: 'Previous period', values: shifted(period.end - period.start), isReference: true });
  }
  return figure;
}
