import { useMutation } from '@tanstack/react-query';
import { ArrowRight, Compass, SquareTerminal, Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import { cache } from '../api/cache';
import { useTables, type Table } from '../api/catalog';
import { TableList } from '../tables/TableList';
import { Button } from '../ui/Button';
import { Failure, Loaded } from '../ui/states';
import { href } from '../util/route';
import { EXAMPLES, type Example } from './examples';
import './home.css';

const WAYS_IN = [
  { page: 'load', icon: Upload, title: 'Load data', text: 'Paste rows, drop a file, or name a path, URL or bucket.' },
  {
    page: 'query',
    icon: SquareTerminal,
    title: 'Write a query',
    text: 'Ask in SQL or native JSON, and chart the answer.',
  },
  { page: 'explore', icon: Compass, title: 'Explore a table', text: 'See trends and top values, with no SQL at all.' },
] as const;

const TABLES_SHOWN = 8;

export function HomePage(): ReactNode {
  return (
    <div className="page home-page">
      <header>
        <h1>Henge</h1>
        <p className="muted">Exact answers about your orders and events.</p>
      </header>
      <div className="tiles">
        {WAYS_IN.map(({ page, icon: Icon, title, text }) => (
          <a key={page} className="card way-in" href={href(page)}>
            <Icon />
            <h2>{title}</h2>
            <p className="muted">{text}</p>
          </a>
        ))}
      </div>
      <Loaded from={useTables()}>{(tables) => <Contents all={tables} />}</Loaded>
    </div>
  );
}

function Contents({ all }: { all: Table[] }): ReactNode {
  const tables = all.filter(({ isView }) => !isView);
  // An example is not offered if it would write to a table that is there, which may be the user's own.
  const examples = EXAMPLES.filter((example) => !all.some(({ name }) => example.tables.includes(name)));
  return (
    <>
      {tables.length > 0 && (
        <section className="stack">
          <div className="row">
            <h2>Your tables</h2>
            {tables.length > TABLES_SHOWN && (
              <a className="push" href={href('tables')}>
                See all {tables.length}
              </a>
            )}
          </div>
          <TableList tables={tables.slice(0, TABLES_SHOWN)} />
        </section>
      )}
      {examples.length > 0 && (
        <section className="stack">
          <h2>{tables.length > 0 ? 'Examples' : 'There are no tables yet. Start with an example'}</h2>
          <div className="tiles">
            {examples.map((example) => (
              <ExampleTile key={example.title} example={example} />
            ))}
          </div>
        </section>
      )}
    </>
  );
}

function ExampleTile({ example }: { example: Example }): ReactNode {
  const load = useMutation({
    mutationFn: async () => {
      await example.load();
      await cache.invalidateQueries();
      example.open();
    },
  });
  return (
    <section className="card example" aria-label={example.title}>
      <h3 className="row">
        <example.icon />
        {example.title}
      </h3>
      <p className="muted">{example.description}</p>
      <Failure error={load.error} />
      <div className="row">
        <Button busy={load.isPending} onClick={() => load.mutate()}>
          Load the example
          <ArrowRight />
        </Button>
        <code className="hint push">{example.tables.join(', ')}</code>
      </div>
    </section>
  );
}
