import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { kindOf, type Column } from './result';
import { selectRows } from './sql';

export const TIME = '__time';
export const USER_SCHEMA = 'druid';

export interface Table {
  schema: string;
  name: string;
  isView: boolean;
  columns: Column[];
}

const COLUMNS = `
  SELECT TABLE_SCHEMA AS "schema", TABLE_NAME AS "table", TABLE_TYPE AS "tableType", COLUMN_NAME AS name, DATA_TYPE AS type
  FROM INFORMATION_SCHEMA.COLUMNS JOIN INFORMATION_SCHEMA.TABLES USING (TABLE_SCHEMA, TABLE_NAME)
  ORDER BY 1 DESC, 2, ORDINAL_POSITION`;

async function readTables(): Promise<Table[]> {
  const tables: Table[] = [];
  const rows = await selectRows<Column & { schema: string; table: string; tableType: string }>(COLUMNS);
  for (const { schema, table, tableType, ...column } of rows) {
    const last = tables.at(-1);
    if (last?.schema === schema && last.name === table) last.columns.push(column);
    else tables.push({ schema, name: table, isView: tableType.includes('VIEW'), columns: [column] });
  }
  return tables;
}

/** All that a query can read, system tables too. */
export const allTables = { queryKey: ['tables'], queryFn: readTables };

/** The tables and views that hold users' data. */
export function useTables(): UseQueryResult<Table[]> {
  return useQuery({ ...allTables, select: (tables) => tables.filter((table) => table.schema === USER_SCHEMA) });
}

/** The name of a table's main time. One made in SQL, or a view, may have it under any name, or have none. */
export function timeColumn({ columns }: Table): string | undefined {
  return (columns.find(({ name }) => name === TIME) ?? columns.find(({ type }) => kindOf(type) === 'time'))?.name;
}

export interface SqlFunction {
  name: string;
  signatures: string;
  topic: string;
  doc: string;
}

export const allFunctions = {
  queryKey: ['functions'],
  queryFn: () => selectRows<SqlFunction>('SELECT name, signatures, topic, doc FROM sys.functions'),
  staleTime: Infinity,
};
