import { useQuery } from '@tanstack/react-query';
import { Activity } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { listTasks, useTask, type Task } from '../api/tasks';
import { Segmented } from '../ui/controls';
import { Card, List, Page, type ListColumn } from '../ui/layout';
import { Empty, Loaded } from '../ui/states';
import { formatBytes, formatDuration, formatTime, plural } from '../util/format';
import { href, useRoute } from '../util/route';
import { RunningQueries } from './RunningQueries';
import { kindOfTask, TaskBadge } from './TaskBadge';
import { TaskReport } from './TaskReport';

const STATES = [
  { value: '', label: 'All' },
  { value: 'RUNNING', label: 'Running' },
  { value: 'FAILED', label: 'Failed' },
];

const COLUMNS: ListColumn<Task>[] = [
  {
    title: 'Task',
    cell: (task) => (
      <a href={href('tasks', { id: task.id })}>
        {kindOfTask(task)} of {task.dataSource}
      </a>
    ),
  },
  { title: 'Status', cell: (task) => <TaskBadge task={task} /> },
  {
    title: 'Details',
    look: 'wide',
    cell: (task) =>
      task.status === 'RUNNING' ? <Progress id={task.id} /> : <span className="muted">{task.errorMsg ?? task.id}</span>,
  },
  { title: 'Started (UTC)', look: 'number', cell: (task) => formatTime(task.createdTime).slice(0, 19) },
  { title: 'Took', look: 'number', cell: (task) => task.status !== 'RUNNING' && formatDuration(task.duration) },
];

export default function TasksPage(): ReactNode {
  const id = useRoute().parameters.get('id');
  if (id === null) {
    return (
      <Page title="Tasks">
        <RunningQueries />
        <TaskList />
      </Page>
    );
  }
  return (
    <Page title="Report" parent={{ label: 'Tasks', href: href('tasks') }} actions={<code className="muted">{id}</code>}>
      <TaskReport id={id} />
    </Page>
  );
}

function TaskList(): ReactNode {
  const [state, setState] = useState('');
  const tasks = useQuery({ queryKey: ['tasks'], queryFn: () => listTasks({ max: '200' }), refetchInterval: 1000 });
  return (
    <Card
      title="Latest tasks"
      actions={<Segmented label="Status" choices={STATES} value={state} onChange={setState} />}
    >
      <Loaded from={tasks}>
        {(all) => {
          const shown = all.filter((task) => !state || task.status === state);
          if (shown.length > 0) return <List rows={shown} rowKey={(task) => task.id} columns={COLUMNS} />;
          return (
            <Empty icon={Activity} title={state ? `No ${state.toLowerCase()} tasks` : 'No tasks yet'}>
              <p>Loads and compactions appear here.</p>
            </Empty>
          );
        }}
      </Loaded>
    </Card>
  );
}

function Progress({ id }: { id: string }): ReactNode {
  const counts = useTask(id).data?.counts;
  return counts && `${plural(counts.processed, 'row')} and ${formatBytes(counts.processedBytes)} read`;
}
