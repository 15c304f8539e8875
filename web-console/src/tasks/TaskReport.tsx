import { useMutation } from '@tanstack/react-query';
import { Compass, Square, SquareTerminal } from 'lucide-react';
import type { ReactNode } from 'react';
import { useRows } from '../api/sql';
import { stopTask, useTask, type RowCounts, type Task } from '../api/tasks';
import { openTable } from '../query/tabs';
import { Button, LinkButton } from '../ui/Button';
import { Badge, Card, List, Stats } from '../ui/layout';
import { Failure, Loaded } from '../ui/states';
import { formatBytes, formatDuration, formatNumber } from '../util/format';
import { literal } from '../util/quote';
import { href } from '../util/route';
import { kindOfTask, TaskBadge } from './TaskBadge';

const REJECTED_SHOWN = 200;

interface TaskReportProps {
  id: string;
  /** The size of the input, if it is known, to measure progress by. */
  totalBytes?: number;
}

/** A task's progress while it runs, and then what became of its rows. */
export function TaskReport({ id, totalBytes }: TaskReportProps): ReactNode {
  return (
    <Loaded from={useTask(id)}>
      {({ counts, ...task }) => (
        <div className="stack">
          <div className="row" role="status">
            <TaskBadge task={task} />
            <h2 className="clip">
              {kindOfTask(task)} of {task.dataSource}
            </h2>
            {task.status !== 'RUNNING' && <span className="muted">in {formatDuration(task.duration)}</span>}
            <Actions task={task} />
          </div>
          {task.status === 'RUNNING' && (
            <progress aria-label="Progress" max={totalBytes} value={totalBytes && counts.processedBytes} />
          )}
          <Failure error={task.errorMsg} />
          {task.type !== 'kill' && <Stats items={statsOf(counts)} />}
          {task.status !== 'RUNNING' && <RejectedRows id={id} />}
        </div>
      )}
    </Loaded>
  );
}

function Actions({ task }: { task: Task }): ReactNode {
  const stop = useMutation({ mutationFn: () => stopTask(task.id) });
  if (task.status === 'FAILED' || task.type === 'kill') return null;
  return (
    <div className="row push">
      {task.status === 'RUNNING' ? (
        <Button icon={Square} busy={stop.isPending || stop.isSuccess} onClick={() => stop.mutate()}>
          {stop.isError ? 'Try stopping again' : 'Stop'}
        </Button>
      ) : (
        <>
          <LinkButton icon={Compass} href={href('explore', { table: task.dataSource })}>
            Explore it
          </LinkButton>
          <Button look="primary" icon={SquareTerminal} onClick={() => openTable(task.dataSource)}>
            Query it
          </Button>
        </>
      )}
    </div>
  );
}

function statsOf(counts: RowCounts): [string, string][] {
  const leftOut = counts.filteredOut + counts.outsideIntervals;
  const rare: [string, number][] = [
    ['Merged by roll-up', counts.merged],
    ['Filtered out', leftOut],
    ['Set aside', counts.unparseable],
    ['With a bad value', counts.processedWithError],
    ['Replaced', counts.replaced],
  ];
  return [
    ['Input', formatBytes(counts.processedBytes)],
    ['Rows read', formatNumber(counts.processed + counts.processedWithError + counts.unparseable + leftOut)],
    ...rare.filter(([, count]) => count > 0).map(([label, count]): [string, string] => [label, formatNumber(count)]),
    ['Rows stored', formatNumber(counts.stored)],
  ];
}

interface RejectedRow {
  file: string;
  line: number;
  is_kept: number;
  reason: string;
  input: string;
}

function RejectedRows({ id }: { id: string }): ReactNode {
  const { data: rows = [], error } = useRows<RejectedRow>(
    `SELECT file, line, is_kept, reason, input FROM sys.rejected_rows WHERE task_id = ${literal(id)} LIMIT ${REJECTED_SHOWN}`,
  );
  if (rows.length === 0) return <Failure error={error} />;
  return (
    <Card
      title="Rejected rows"
      actions={
        rows.length === REJECTED_SHOWN && (
          <span className="hint">The first {REJECTED_SHOWN}. The rest are in sys.rejected_rows.</span>
        )
      }
    >
      <List
        rows={rows}
        rowKey={(_, index) => index}
        columns={[
          { title: 'File', cell: ({ file }) => <span title={file}>{file}</span> },
          { title: 'Line', look: 'number', cell: ({ line }) => formatNumber(line) },
          {
            title: 'Fate',
            cell: (row) =>
              row.is_kept ? <Badge tone="busy">Kept, with a null</Badge> : <Badge tone="bad">Set aside</Badge>,
          },
          {
            title: 'Reason and input',
            look: 'wide',
            cell: ({ reason, input }) => (
              <>
                <p className="clip" title={reason}>
                  {reason}
                </p>
                <p className="clip mono muted" title={input}>
                  {input}
                </p>
              </>
            ),
          },
        ]}
      />
    </Card>
  );
}
