import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { runSql } from '../api/sql';
import { Bar } from '../ui/layout';
import { Loaded } from '../ui/states';
import { formatNumber } from '../util/format';
import { asText } from '../util/json';

interface Step {
  depth: number;
  name: string;
  detail: string;
  rows?: number;
  millis?: number;
}

/** Reads a line such as "  Scan orders [city] [rows=12, ms=0.4]". */
function parseStep(line: string): Step {
  const [, indent = '', name = '', detail = '', rows, millis] =
    /^( *)(\S*) ?(.*?)(?: *\[rows=(\d+), ms=([\d.]+)\])?$/.exec(line) ?? [];
  const measures = rows && millis ? { rows: Number(rows), millis: Number(millis) } : {};
  return { depth: indent.length / 2, name, detail, ...measures };
}

/** Measuring runs the query again, so it is done once for each run, and only when the plan is looked at. */
export function Plan({ sql, runId }: { sql: string; runId: string }): ReactNode {
  const plan = useQuery({
    queryKey: ['plan', runId],
    queryFn: ({ signal }) => runSql(`EXPLAIN ANALYZE ${sql}`, signal, { sqlQueryId: `${runId}-plan` }),
    staleTime: 'static',
  });
  return <Loaded from={plan}>{({ rows }) => <Steps text={asText(rows[0]?.[0])} />}</Loaded>;
}

export function Steps({ text }: { text: string }): ReactNode {
  const steps = text.trimEnd().split('\n').map(parseStep);
  const longest = Math.max(...steps.map((step) => step.millis ?? 0));
  return (
    <div className="plan" tabIndex={0}>
      <table className="list" aria-label="Plan">
        <thead>
          <tr>
            <th>Step</th>
            <th className="number">Rows</th>
            <th className="number">Time, with its inputs</th>
          </tr>
        </thead>
        <tbody>
          {steps.map(({ depth, name, detail, rows, millis }, index) => (
            <tr key={index}>
              <td className="wide">
                <div className={depth > 0 ? 'step child' : 'step'} style={{ marginLeft: 20 * depth }}>
                  <strong>{name}</strong> <code>{detail}</code>
                </div>
              </td>
              <td className="number">{rows !== undefined && formatNumber(rows)}</td>
              <td className="number">
                {millis !== undefined && (
                  <div className="timing">
                    <Bar share={millis / longest} />
                    {formatNumber(millis)} ms
                  </div>
                )}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
