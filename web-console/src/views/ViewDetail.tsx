import { Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { runSql } from '../api/sql';
import { SqlText } from '../editor/SqlText';
import { Shortcuts } from '../tables/TableList';
import { Button } from '../ui/Button';
import { DropDialog } from '../ui/Dialog';
import { Badge, Card, Stats } from '../ui/layout';
import { Failure } from '../ui/states';
import { formatBytes, formatNumber, formatPercent, plural } from '../util/format';
import { identifier } from '../util/quote';
import { navigate } from '../util/route';
import type { View } from './views';

/** @param dependents the views that are built on this one, and would go with it */
export function ViewDetail({ view, dependents }: { view: View; dependents: string[] }): ReactNode {
  const [isDropping, setDropping] = useState(false);
  const { name, isMaterialized } = view;
  async function drop(): Promise<void> {
    const cascade = dependents.length > 0 ? ' CASCADE' : '';
    await runSql(`DROP ${isMaterialized ? 'MATERIALIZED ' : ''}VIEW ${identifier(name)}${cascade}`);
    navigate('views');
  }
  return (
    <section className="stack" aria-label={name}>
      <div className="row">
        <h2 className="clip view-name">{name}</h2>
        <Badge tone={isMaterialized ? 'good' : undefined}>{isMaterialized ? 'Materialized' : 'Not stored'}</Badge>
        <div className="row push">
          <Button look="quiet" icon={Trash2} onClick={() => setDropping(true)}>
            Drop
          </Button>
          <Shortcuts table={name} look="plain" />
        </div>
      </div>
      <Failure error={view.error} />
      {view.failures > 0 && (
        <Failure
          error={`An expression gave null in place of an error ${plural(view.failures, 'time')}. The last: ${view.lastFailure ?? ''}`}
        />
      )}
      {isMaterialized && <Storage view={view} />}
      <Card title="Definition">
        <div className="body">
          <SqlText sql={view.definition} />
        </div>
      </Card>
      {isDropping && (
        <DropDialog noun="view" name={name} onConfirm={drop} onClose={() => setDropping(false)}>
          No table loses any rows.
          {dependents.length > 0 && <b> The views that are built on it are dropped too: {dependents.join(', ')}.</b>}
        </DropDialog>
      )}
    </section>
  );
}

function Storage({ view }: { view: View }): ReactNode {
  return (
    <>
      <Stats
        items={[
          ['Filled', formatPercent(view.progress)],
          ['Parts', `${formatNumber(view.parts ?? 0)} of ${formatNumber(view.partsWanted ?? 0)}`],
          ['Rows stored', formatNumber(view.storedRows ?? 0)],
          ['Size', formatBytes(view.size ?? 0)],
        ]}
      />
      {view.progress < 1 && !view.error && (
        <div>
          <progress aria-label="Filled" value={view.progress} />
          <p className="hint">Its answers are already right. They get faster as it fills.</p>
        </div>
      )}
    </>
  );
}
