import { useState, type ReactNode } from 'react';
import { submitTask } from '../api/tasks';
import { SelectField } from '../ui/controls';
import { Dialog } from '../ui/Dialog';
import { navigate } from '../util/route';

const ALL_TIME = '-146136543-09-08T08:23:32.096Z/146140482-04-24T15:36:27.903Z';
const CHUNKS = [
  ['', 'As they are'],
  ['day', 'Days'],
  ['month', 'Months'],
  ['year', 'Years'],
] as const;

export function CompactDialog({ table, onClose }: { table: string; onClose: () => void }): ReactNode {
  const [segmentGranularity, setGranularity] = useState('');
  async function compact(): Promise<void> {
    const id = await submitTask({
      type: 'compact',
      dataSource: table,
      ioConfig: { type: 'compact', inputSpec: { type: 'interval', interval: ALL_TIME } },
      granularitySpec: segmentGranularity ? { segmentGranularity } : undefined,
    });
    navigate('tasks', { id });
  }
  return (
    <Dialog title={`Compact ${table}`} action="Compact" onConfirm={compact} onClose={onClose}>
      <p>
        This rewrites each time chunk as few segments, and merges rows that were rolled up. Queries go on meanwhile.
      </p>
      <SelectField label="Time chunks" options={CHUNKS} value={segmentGranularity} onChange={setGranularity} />
    </Dialog>
  );
}
