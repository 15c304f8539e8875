import { refresh } from '../api/cache';
import { randomId } from '../api/http';
import type { Result } from '../api/result';
import { runSql } from '../api/sql';
import { submitSqlTask } from '../api/tasks';
import { formatDuration, messageOf, plural } from '../util/format';
import type { Json } from '../util/json';
import { Store } from '../util/store';
import { remember } from './history';
import { runNative } from './native';
import { isIngestion, isNative, isSelect, type Statement } from './statements';

/** The most rows that the grid is given. A download has them all. */
export const ROW_LIMIT = 200_000;

export interface Answered {
  state: 'answered';
  id: string;
  result: Result;
  /** What a native query answered, before it was made into rows. */
  answer?: Json;
  isCut: boolean;
  millis: number;
}

type Outcome =
  Answered | { state: 'submitted'; task: string } | { state: 'failed'; error: unknown } | { state: 'canceled' };

export type Run = { statement: Statement } & (
  Outcome | { state: 'running'; started: number; controller: AbortController }
);

/** The latest run of each tab. It goes on while another tab or page is on show. */
export const runs = new Store<Partial<Record<string, Run>>>({});

/** The server cancels a query whose client hangs up. */
export function cancel(tab: string): void {
  const run = runs.get()[tab];
  if (run?.state === 'running') run.controller.abort();
}

export function forget(tab: string): void {
  cancel(tab);
  runs.update((all) => ({ ...all, [tab]: undefined }));
}

/** Runs statements in turn, up to the first that fails, and gives the last one's run. */
export async function runAll(tab: string, statements: Statement[]): Promise<Run | undefined> {
  cancel(tab);
  let last: Run | undefined;
  for (const statement of statements) {
    const running: Run = { statement, state: 'running', started: Date.now(), controller: new AbortController() };
    runs.update((all) => ({ ...all, [tab]: running }));
    const { signal } = running.controller;
    const outcome = await execute(statement.text, signal).catch((error: unknown): Outcome =>
      signal.aborted ? { state: 'canceled' } : { state: 'failed', error },
    );
    if (!isSelect(statement.text)) refresh();
    remember({
      text: statement.text,
      time: running.started,
      outcome: describe(outcome),
      failed: outcome.state === 'failed',
    });
    if (runs.get()[tab] !== running) return undefined;
    last = { statement, ...outcome };
    runs.set({ ...runs.get(), [tab]: last });
    if (outcome.state !== 'answered') break;
  }
  return last;
}

async function execute(text: string, signal: AbortSignal): Promise<Outcome> {
  if (isIngestion(text)) return { state: 'submitted', task: await submitSqlTask(text) };
  const id = `console-${randomId()}`;
  const started = performance.now();
  // One row more than is shown tells whether there are others.
  const context = { sqlQueryId: id, sqlOuterLimit: isSelect(text) ? ROW_LIMIT + 1 : undefined };
  const reply = isNative(text) ? await runNative(text, id, signal) : { result: await runSql(text, signal, context) };
  const { columns, rows } = reply.result;
  const result = { columns, rows: rows.slice(0, ROW_LIMIT) };
  return {
    ...reply,
    state: 'answered',
    id,
    result,
    isCut: rows.length > ROW_LIMIT,
    millis: performance.now() - started,
  };
}

/** All the rows, which takes a second run if the first was cut short. */
export async function wholeResult({ statement: { text }, isCut, result, id }: Run & Answered): Promise<Result> {
  if (!isCut) return result;
  if (isNative(text)) return (await runNative(text, id, new AbortController().signal)).result;
  return runSql(text, undefined, { sqlQueryId: id });
}

function describe(outcome: Outcome): string {
  switch (outcome.state) {
    case 'answered':
      return `${plural(outcome.result.rows.length, 'row')} in ${formatDuration(outcome.millis)}`;
    case 'submitted':
      return 'Started a task';
    case 'failed':
      return messageOf(outcome.error);
    case 'canceled':
      return 'Canceled';
  }
}
