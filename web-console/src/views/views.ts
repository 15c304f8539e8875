import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { selectRows } from '../api/sql';

export interface View {
  name: string;
  isMaterialized: boolean;
  definition: string;
  /** The tables and views that its query names. */
  reads: string[];
  /** Of a materialized view: how many of its sources' segments have been summed up, out of how many. */
  parts: number | null;
  partsWanted: number | null;
  progress: number;
  storedRows: number | null;
  size: number | null;
  /** How often an expression failed on a row, and so gave null. */
  failures: number;
  lastFailure: string | null;
  /** Why it cannot be read, if it cannot. */
  error: string | null;
}

const VIEWS = `
  SELECT name, CAST(is_materialized AS BOOLEAN) AS isMaterialized, definition, reads, parts, parts_wanted AS partsWanted,
    progress, stored_rows AS storedRows, size, failures, last_failure AS lastFailure, error
  FROM sys.views ORDER BY name`;

async function readViews(): Promise<View[]> {
  const rows = await selectRows<Omit<View, 'reads'> & { reads: string }>(VIEWS);
  return rows.map((row) => ({ ...row, reads: JSON.parse(row.reads) as string[] }));
}

/** Asks often only while a view is being filled. */
export function useViews(): UseQueryResult<View[]> {
  return useQuery({
    queryKey: ['views'],
    queryFn: readViews,
    refetchInterval: ({ state }) => (state.data?.some(({ progress, error }) => progress < 1 && !error) ? 500 : 5000),
  });
}

/** The names that are reached from one by taking a step again and again. */
function reachable(start: string, step: (name: string) => string[]): string[] {
  const found = new Set(step(start));
  // A set's iterator goes on to what is added meanwhile.
  for (const name of found) for (const next of step(name)) found.add(next);
  return [...found];
}

/** The views that are built on a table or a view, at any remove. */
export function dependents(views: View[], name: string): string[] {
  return reachable(name, (source) => views.filter(({ reads }) => reads.includes(source)).map((view) => view.name));
}

export function sources(views: View[], name: string): string[] {
  return reachable(name, (reader) => views.find((view) => view.name === reader)?.reads ?? []);
}
