import { Layers } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { runSql } from '../api/sql';
import { Button } from '../ui/Button';
import { TextField } from '../ui/controls';
import { Dialog } from '../ui/Dialog';
import { identifier } from '../util/quote';
import { navigate } from '../util/route';

/** Makes a materialized view of a query. */
export function Materialize({ sql }: { sql: string }): ReactNode {
  const [name, setName] = useState<string>();
  async function create(chosen: string): Promise<void> {
    await runSql(`CREATE MATERIALIZED VIEW ${identifier(chosen)} AS\n${sql}`);
    navigate('views', { name: chosen });
  }
  return (
    <>
      <Button look="quiet" icon={Layers} onClick={() => setName('')}>
        Materialize
      </Button>
      {name !== undefined && (
        <Dialog
          title="Materialize this query"
          action="Create view"
          disabled={!name.trim()}
          onConfirm={() => create(name.trim())}
          onClose={() => setName(undefined)}
        >
          <p>
            The view keeps the answer ready as its tables change. Queries on those tables use it too, wherever it covers
            them.
          </p>
          <TextField label="Name of the view" value={name} onChange={setName} />
        </Dialog>
      )}
    </>
  );
}
