import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { asList, asText, parseJson, type Json, type JsonObject } from '../util/json';
import { ApiError, randomId, request, send } from './http';
import type { Result } from './result';

const SQL = '/druid/v2/sql';

/** Starts the ids of the queries that pages make for themselves, which the list of running queries leaves out. */
export const OWN_QUERY = 'console-page-';

function ownContext(): JsonObject {
  return { sqlQueryId: OWN_QUERY + randomId() };
}

/** Runs SQL, and keeps every digit of its numbers. */
export async function runSql(query: string, signal?: AbortSignal, context = ownContext()): Promise<Result> {
  const format = { resultFormat: 'array', header: true, sqlTypesHeader: true };
  const body = { query, ...format, context: { sqlStringifyArrays: false, ...context } };
  const [names = [], types = [], ...rows] = asList(await readResult(await send('POST', SQL, body, signal))).map(asList);
  return { columns: names.map((name, index) => ({ name: asText(name), type: asText(types[index]) })), rows };
}

export async function readResult(response: Response): Promise<Json> {
  const text = await response.text().catch(() => {
    throw new ApiError('The result broke off: the query failed part of the way through, or its result is too large.');
  });
  return parseJson(text);
}

/** Runs SQL whose rows have a known shape and small numbers, as those of the system tables do. */
export function selectRows<Row>(query: string, signal?: AbortSignal): Promise<Row[]> {
  return request('POST', SQL, { query, context: ownContext() }, signal);
}

export function useRows<Row>(query: string, refetchInterval?: number): UseQueryResult<Row[]> {
  return useQuery({
    queryKey: ['rows', query],
    queryFn: ({ signal }) => selectRows<Row>(query, signal),
    refetchInterval,
  });
}

/** @param subject while it stays the same, the last result stays on show until the next one has come */
export function useResult(query: string, subject = query): UseQueryResult<Result> {
  return useQuery({
    queryKey: ['result', subject, query],
    queryFn: ({ signal }) => runSql(query, signal),
    placeholderData: (last, lastQuery) => (lastQuery?.queryKey[1] === subject ? last : undefined),
  });
}
