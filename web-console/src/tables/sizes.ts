import type { UseQueryResult } from '@tanstack/react-query';
import { useResult, useRows } from '../api/sql';
import { asNumber } from '../util/json';
import { identifier, literal } from '../util/quote';

/** The segments of one time chunk. */
export interface Chunk {
  start: string;
  end: string;
  segments: number;
  stored: number;
  bytes: number;
}

const MEASURES = 'COUNT(*) AS segments, SUM(num_rows) AS stored, SUM(size) AS bytes';

export function useChunks(table: string): UseQueryResult<Chunk[]> {
  return useRows(
    `SELECT "start", "end", ${MEASURES} FROM sys.segments WHERE datasource = ${literal(table)} GROUP BY 1, 2`,
  );
}

/** Each table's segments taken together. A table that has none is not among them. */
export function useSizes(): UseQueryResult<(Chunk & { name: string })[]> {
  return useRows(
    `SELECT datasource AS name, MIN("start") AS "start", MAX("end") AS "end", ${MEASURES} FROM sys.segments GROUP BY 1`,
  );
}

/** Counted by a query, since a table's newest rows may not be in a segment yet. */
export function useRowCount(table: string): number | undefined {
  return asNumber(useResult(`SELECT COUNT(*) FROM ${identifier(table)}`).data?.rows[0]?.[0]) ?? undefined;
}
