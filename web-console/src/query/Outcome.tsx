import { CircleStop, Play } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { TaskReport } from '../tasks/TaskReport';
import { Empty, Failure, Loading } from '../ui/states';
import { formatDuration } from '../util/format';
import { useNow } from '../util/hooks';
import { Answer, type View } from './Answer';
import type { Run } from './runs';

export const RUN_KEYS = navigator.userAgent.includes('Mac') ? '⌘ Enter' : 'Ctrl+Enter';

/** The lower half of a tab: whatever came of its latest run. */
export function Outcome({ run, title }: { run: Run | undefined; title: string }): ReactNode {
  // Kept here, so that a chart stays a chart when its query is run again.
  const [view, setView] = useState<View>('table');
  switch (run?.state) {
    case undefined:
      return (
        <Empty icon={Play} title="Results appear here">
          <p>{RUN_KEYS} runs the statement at the cursor, or whatever is selected.</p>
        </Empty>
      );
    case 'running':
      return <Stopwatch started={run.started} />;
    case 'canceled':
      return <Empty icon={CircleStop} title="The query was canceled" />;
    case 'failed':
      return <Failure error={run.error} />;
    case 'submitted':
      return (
        <div className="task-outcome">
          <TaskReport id={run.task} />
        </div>
      );
    case 'answered':
      return <Answer key={run.id} run={run} title={title} view={view} onView={setView} />;
  }
}

function Stopwatch({ started }: { started: number }): ReactNode {
  const elapsed = Math.max(0, useNow(100) - started);
  return (
    <Loading>
      Running <span aria-hidden>for {formatDuration(elapsed)}</span>
    </Loading>
  );
}
