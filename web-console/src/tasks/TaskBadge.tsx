import type { ReactNode } from 'react';
import type { Task } from '../api/tasks';
import { Badge } from '../ui/layout';

export function TaskBadge({ task }: { task: Task }): ReactNode {
  if (task.status === 'SUCCESS') return <Badge tone="good">Succeeded</Badge>;
  if (task.status === 'FAILED') return <Badge tone="bad">Failed</Badge>;
  return <Badge tone="busy">{task.runnerStatusCode === 'RUNNING' ? 'Running' : 'Waiting'}</Badge>;
}

const KINDS: Partial<Record<string, string>> = {
  index: 'Load',
  index_parallel: 'Load',
  query_controller: 'SQL load',
  compact: 'Compaction',
  kill: 'Deletion',
};

export function kindOfTask(task: Task): string {
  return KINDS[task.type] ?? task.type;
}
