import { SearchX, Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTables, type Table } from '../api/catalog';
import { LinkButton } from '../ui/Button';
import { Page } from '../ui/layout';
import { NoTables } from '../ui/NoTables';
import { Empty, Loaded } from '../ui/states';
import { href, useRoute } from '../util/route';
import { TableDetail } from './TableDetail';
import { TableList } from './TableList';
import './tables.css';

export default function TablesPage(): ReactNode {
  const name = useRoute().parameters.get('name');
  return (
    <Loaded from={useTables()}>
      {(all) => {
        const tables = all.filter(({ isView }) => !isView);
        if (name === null) return <Overview tables={tables} />;
        const table = tables.find((each) => each.name === name);
        if (table) return <TableDetail key={name} table={table} />;
        return (
          <Empty icon={SearchX} title={`There is no table named ${name}`}>
            <a href={href('tables')}>See all tables</a>
          </Empty>
        );
      }}
    </Loaded>
  );
}

function Overview({ tables }: { tables: Table[] }): ReactNode {
  if (tables.length === 0) return <NoTables />;
  return (
    <Page
      title="Tables"
      actions={
        <LinkButton look="primary" icon={Upload} href={href('load')}>
          Load data
        </LinkButton>
      }
    >
      <TableList tables={tables} />
    </Page>
  );
}
