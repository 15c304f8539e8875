import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { Json } from '../util/json';
import { refresh } from './cache';
import { path, request } from './http';

export interface Task {
  id: string;
  type: string;
  dataSource: string;
  createdTime: string;
  status: 'RUNNING' | 'SUCCESS' | 'FAILED';
  runnerStatusCode: string;
  duration: number;
  errorMsg: string | null;
}

export interface RowCounts {
  processed: number;
  processedBytes: number;
  processedWithError: number;
  unparseable: number;
  filteredOut: number;
  outsideIntervals: number;
  merged: number;
  stored: number;
  replaced: number;
}

interface Report {
  ingestionStatsAndErrors: {
    payload: { rowStats: { buildSegments: RowCounts } | { totals: { buildSegments: RowCounts } } };
  };
}

export async function submitTask(spec: Json): Promise<string> {
  return (await request<{ task: string }>('POST', '/druid/indexer/v1/task', spec)).task;
}

export async function submitSqlTask(query: string): Promise<string> {
  return (await request<{ taskId: string }>('POST', '/druid/v2/sql/task', { query })).taskId;
}

export async function stopTask(id: string): Promise<void> {
  await request('POST', path`/druid/indexer/v1/task/${id}/shutdown`);
}

/** Every unfinished task and the latest finished ones, newest first. */
export function listTasks(filter: Record<string, string>): Promise<Task[]> {
  return request('GET', `/druid/indexer/v1/tasks?${new URLSearchParams(filter).toString()}`);
}

export async function readCounts(id: string): Promise<RowCounts> {
  const report = await request<Report>('GET', path`/druid/indexer/v1/task/${id}/reports`);
  const { rowStats } = report.ingestionStatsAndErrors.payload;
  return ('totals' in rowStats ? rowStats.totals : rowStats).buildSegments;
}

async function readTask(id: string): Promise<Task> {
  return (await request<{ status: Task }>('GET', path`/druid/indexer/v1/task/${id}/status`)).status;
}

/** Waits for a task, and throws its error if it fails. */
export async function awaitTask(id: string): Promise<void> {
  for (;;) {
    const task = await readTask(id);
    if (task.status === 'FAILED') throw new Error(task.errorMsg ?? 'The task failed');
    if (task.status === 'SUCCESS') return;
    await new Promise((resolve) => setTimeout(resolve, 150));
  }
}

/** Follows a task until it ends. */
export function useTask(id: string): UseQueryResult<Task & { counts: RowCounts }> {
  return useQuery({
    queryKey: ['task', id],
    queryFn: async ({ client, queryKey }) => {
      const task = { ...(await readTask(id)), counts: await readCounts(id) };
      const wasRunning = client.getQueryData<Task>(queryKey)?.status !== 'SUCCESS';
      if (wasRunning && task.status === 'SUCCESS') setTimeout(refresh);
      return task;
    },
    refetchInterval: ({ state }) => state.data?.status === 'RUNNING' && 300,
  });
}
