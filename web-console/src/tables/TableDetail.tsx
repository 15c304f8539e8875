import { useQuery } from '@tanstack/react-query';
import { Combine, Hourglass, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Table } from '../api/catalog';
import { runSql } from '../api/sql';
import { listTasks, readCounts } from '../api/tasks';
import { Button } from '../ui/Button';
import { DropDialog } from '../ui/Dialog';
import { Page, Stats } from '../ui/layout';
import { formatBytes, formatNumber } from '../util/format';
import { identifier } from '../util/quote';
import { href, navigate } from '../util/route';
import { CompactDialog } from './CompactDialog';
import { describeRules, RetentionDialog, useRules } from './Retention';
import { Schema } from './Schema';
import { useSizes } from './sizes';
import { RowCount, Shortcuts } from './TableList';
import { Timeline } from './Timeline';

/** Rows loaded for each row stored, over the latest loads. Segments do not say how many rows went into them. */
async function readRollupRatio(table: string): Promise<number | null> {
  const tasks = await listTasks({ datasource: table, state: 'complete', max: '50' });
  const loads = tasks.filter(({ type, status }) => type.startsWith('index') && status === 'SUCCESS').slice(0, 10);
  const counts = await Promise.all(loads.map(({ id }) => readCounts(id)));
  const stored = counts.reduce((sum, count) => sum + count.stored, 0);
  return stored === 0 ? null : 1 + counts.reduce((sum, count) => sum + count.merged, 0) / stored;
}

export function TableDetail({ table }: { table: Table }): ReactNode {
  const { name } = table;
  const [dialog, setDialog] = useState<'retention' | 'compact' | 'drop'>();
  const close = (): void => setDialog(undefined);
  const size = useSizes().data?.find((each) => each.name === name);
  const rules = useRules(name).data;
  const ratio = useQuery({ queryKey: ['rollup', name], queryFn: () => readRollupRatio(name) }).data;
  async function drop(): Promise<void> {
    await runSql(`DROP TABLE ${identifier(name)}`);
    navigate('tables');
  }
  return (
    <Page
      title={name}
      parent={{ label: 'Tables', href: href('tables') }}
      actions={
        <>
          <Button look="quiet" icon={Hourglass} disabled={!rules} onClick={() => setDialog('retention')}>
            Retention
          </Button>
          <Button look="quiet" icon={Combine} disabled={!size} onClick={() => setDialog('compact')}>
            Compact
          </Button>
          <Button look="quiet" icon={Trash2} onClick={() => setDialog('drop')}>
            Drop
          </Button>
          <Shortcuts table={name} look="plain" />
        </>
      }
    >
      <Stats
        items={[
          ['Rows', <RowCount table={name} />],
          ['Size', formatBytes(size?.bytes ?? 0)],
          ['Segments', formatNumber(size?.segments ?? 0)],
          ['Roll-up, in the latest loads', ratio ? (ratio > 1 ? `${formatNumber(ratio)} to 1` : 'None') : '–'],
          ['Kept for', rules ? describeRules(rules) : '–'],
        ]}
      />
      <Timeline table={name} />
      <Schema table={table} />
      {dialog === 'retention' && rules && <RetentionDialog table={name} rules={rules} onClose={close} />}
      {dialog === 'compact' && <CompactDialog table={name} onClose={close} />}
      {dialog === 'drop' && (
        <DropDialog noun="table" name={name} onConfirm={drop} onClose={close}>
          The table and all of its rows will be gone from every query.
        </DropDialog>
      )}
    </Page>
  );
}
