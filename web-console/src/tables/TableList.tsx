import { Compass, SquareTerminal } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Table } from '../api/catalog';
import { openTable } from '../query/tabs';
import { Button, LinkButton } from '../ui/Button';
import { List } from '../ui/layout';
import { formatBytes, formatNumber } from '../util/format';
import { href } from '../util/route';
import { useRowCount, useSizes } from './sizes';

export function TableList({ tables }: { tables: Table[] }): ReactNode {
  const sizes = new Map(useSizes().data?.map((size) => [size.name, size]));
  return (
    <div className="card">
      <List
        rows={tables}
        rowKey={({ name }) => name}
        columns={[
          { title: 'Table', cell: ({ name }) => <a href={href('tables', { name })}>{name}</a> },
          {
            title: 'Columns',
            look: 'wide',
            cell: ({ columns }) => <span className="muted">{columns.map(({ name }) => name).join(', ')}</span>,
          },
          { title: 'Rows', look: 'number', cell: ({ name }) => <RowCount table={name} /> },
          { title: 'Size', look: 'number', cell: ({ name }) => formatBytes(sizes.get(name)?.bytes ?? 0) },
          { title: 'Segments', look: 'number', cell: ({ name }) => formatNumber(sizes.get(name)?.segments ?? 0) },
          { title: 'Open in', look: 'number', cell: ({ name }) => <Shortcuts table={name} look="quiet" /> },
        ]}
      />
    </div>
  );
}

export function RowCount({ table }: { table: string }): ReactNode {
  const count = useRowCount(table);
  return count === undefined ? '–' : formatNumber(count);
}

export function Shortcuts({ table, look }: { table: string; look: 'quiet' | 'plain' }): ReactNode {
  return (
    <div className="row end">
      <Button look={look} icon={SquareTerminal} aria-label={`Query ${table}`} onClick={() => openTable(table)}>
        Query
      </Button>
      <LinkButton look={look} icon={Compass} aria-label={`Explore ${table}`} href={href('explore', { table })}>
        Explore
      </LinkButton>
    </div>
  );
}
