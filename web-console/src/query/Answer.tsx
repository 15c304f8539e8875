import { useMutation, useQuery } from '@tanstack/react-query';
import { Braces, ChartColumn, ChartLine, ChartPie, Download, ListTree, SearchX, Table2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { selectRows } from '../api/sql';
import type { Shape } from '../chart/figure';
import { Grid } from '../grid/Grid';
import { Button } from '../ui/Button';
import { Segmented, type Choice } from '../ui/controls';
import { Badge } from '../ui/layout';
import { Empty, Failure } from '../ui/states';
import { formatDuration, formatNumber, plural } from '../util/format';
import { asText, printJson } from '../util/json';
import { literal } from '../util/quote';
import { saveFile, toCsv, toJson } from './download';
import { Materialize } from './Materialize';
import { Plan, Steps } from './Plan';
import { ResultChart } from './ResultChart';
import { ROW_LIMIT, wholeResult, type Answered, type Run } from './runs';
import { isSelect } from './statements';

export type View = 'table' | Shape | 'plan' | 'json';

const VIEWS: Choice<View>[] = [
  { value: 'table', label: 'Table', icon: Table2 },
  { value: 'line', label: 'Line', icon: ChartLine },
  { value: 'bar', label: 'Bar', icon: ChartColumn },
  { value: 'pie', label: 'Pie', icon: ChartPie },
];

/** More text than this makes the page slow to lay out. */
const MAX_JSON_SHOWN = 200_000;

interface AnswerProps {
  run: Run & Answered;
  title: string;
  view: View;
  onView: (view: View) => void;
}

export function Answer({ run, title, view, onView }: AnswerProps): ReactNode {
  const views = [...VIEWS];
  if (isSelect(run.statement.text)) views.push({ value: 'plan', label: 'Plan', icon: ListTree });
  if (run.answer !== undefined) views.push({ value: 'json', label: 'Raw', icon: Braces });
  const shown = views.some(({ value }) => value === view) ? view : 'table';
  const download = useMutation({
    mutationFn: async (format: 'csv' | 'json') => {
      saveFile(`${title}.${format}`, (format === 'csv' ? toCsv : toJson)(await wholeResult(run)));
    },
  });
  return (
    <>
      <div className="toolbar">
        <Segmented label="Show the result as" choices={views} value={shown} onChange={onView} />
        <Summary run={run} />
        <div className="row push">
          {isSelect(run.statement.text) && <Materialize sql={run.statement.text} />}
          {(['csv', 'json'] as const).map((format) => (
            <Button
              key={format}
              look="quiet"
              icon={Download}
              aria-label={`Download ${format.toUpperCase()}`}
              busy={download.isPending && download.variables === format}
              onClick={() => download.mutate(format)}
            >
              {format.toUpperCase()}
            </Button>
          ))}
        </div>
      </div>
      <Failure error={download.error} />
      <Body run={run} view={shown} />
    </>
  );
}

function Summary({ run }: { run: Answered }): ReactNode {
  const { data: scanned } = useQuery({
    queryKey: ['scanned', run.id],
    queryFn: () =>
      selectRows<{ rows_scanned: number }>(`SELECT rows_scanned FROM sys.query_log WHERE id = ${literal(run.id)}`),
    select: (rows) => rows[0]?.rows_scanned,
    staleTime: 'static',
  });
  return (
    <p className="summary clip" role="status">
      {run.isCut ? (
        <Badge tone="busy">First {formatNumber(ROW_LIMIT)} rows; a download has all</Badge>
      ) : (
        <strong>{plural(run.result.rows.length, 'row')}</strong>
      )}
      {` in ${formatDuration(run.millis)}`}
      {scanned !== undefined && ` · ${plural(scanned, 'row')} scanned`}
    </p>
  );
}

function Body({ run, view }: { run: Run & Answered; view: View }): ReactNode {
  const { result, statement } = run;
  if (view === 'plan') return <Plan sql={statement.text} runId={run.id} />;
  if (view === 'json') return <RawAnswer text={printJson(run.answer, 2)} />;
  if (view !== 'table') return <ResultChart result={result} shape={view} />;
  if (/^explain\b/i.test(statement.text)) return <Steps text={asText(result.rows[0]?.[0])} />;
  if (result.rows.length === 0) return <Empty icon={SearchX} title="The query gave no rows" />;
  return <Grid label="Result" result={result} />;
}

function RawAnswer({ text }: { text: string }): ReactNode {
  return (
    <pre className="raw-answer" tabIndex={0}>
      {text.slice(0, MAX_JSON_SHOWN)}
      {text.length > MAX_JSON_SHOWN && '\n… The rest is too long to show.'}
    </pre>
  );
}
