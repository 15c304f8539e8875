import { useQuery } from '@tanstack/react-query';
import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { timeColumn, useTables, type Table } from '../api/catalog';
import { selectRows } from '../api/sql';
import { NoTables } from '../ui/NoTables';
import { Empty, Loaded } from '../ui/states';
import { identifier } from '../util/quote';
import { href, useRoute } from '../util/route';
import { Controls, Filters } from './Controls';
import './explore.css';
import { periodOf, wholeDays, type Span } from './period';
import { readExploration, type Exploration } from './state';
import { TopValues } from './TopValues';
import { Total, Trend } from './Trend';

export default function ExplorePage(): ReactNode {
  const { parameters } = useRoute();
  const name = parameters.get('table');
  return (
    <Loaded from={useTables()}>
      {(tables) => {
        if (tables.length === 0) return <NoTables />;
        const table = tables.find((each) => name === null || each.name === name);
        if (table) return <Dashboard tables={tables} view={readExploration(table, parameters)} />;
        return (
          <Empty icon={SearchX} title={`There is no table named ${name ?? ''}`}>
            <a href={href('explore')}>Explore another</a>
          </Empty>
        );
      }}
    </Loaded>
  );
}

/** The days that a table covers, or null if it has no times, or only the one that stands for none. */
async function readSpan(table: Table): Promise<Span | null> {
  const column = timeColumn(table);
  if (column === undefined) return null;
  const time = identifier(column);
  const [row] = await selectRows<{ earliest: number | null; latest: number | null }>(
    `SELECT TIMESTAMP_TO_MILLIS(MIN(${time})) AS earliest, TIMESTAMP_TO_MILLIS(MAX(${time})) AS latest FROM ${identifier(table.name)}`,
  );
  const [first, last] = [row?.earliest ?? 0, row?.latest ?? 0];
  return first === 0 && last === 0 ? null : wholeDays(first, last);
}

function Dashboard({ tables, view }: { tables: Table[]; view: Exploration }): ReactNode {
  const span = useQuery({ queryKey: ['span', view.table], queryFn: () => readSpan(view.table) });
  const period = span.data ? periodOf(view.range, span.data) : undefined;
  return (
    <div className="page explore-page">
      <header className="row">
        <h1>Explore</h1>
        <Controls tables={tables} view={view} period={period} />
      </header>
      <Loaded from={span}>
        {() => (
          <>
            <div className={period ? 'overview' : undefined}>
              <Total view={view} period={period} />
              {period && <Trend view={view} period={period} />}
            </div>
            <Filters view={view} />
            <div className="leaderboards">
              {view.dimensions.map((dimension) => (
                <TopValues key={dimension} view={view} period={period} dimension={dimension} />
              ))}
            </div>
          </>
        )}
      </Loaded>
    </div>
  );
}
