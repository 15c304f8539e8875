import { History } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../ui/Button';
import { Empty } from '../ui/states';
import { useStore } from '../util/store';
import { history } from './history';
import { addTab } from './tabs';

const when = new Intl.DateTimeFormat('en', { month: 'short', day: 'numeric', hour: 'numeric', minute: 'numeric' });

export function HistoryList(): ReactNode {
  const past = useStore(history);
  if (past.length === 0) return <Empty icon={History} title="No queries yet" />;
  return (
    <div className="side-list">
      {past.map(({ text, time, outcome, failed }) => (
        <button key={text} type="button" className="past-query" title="Open in a new tab" onClick={() => addTab(text)}>
          <code>{text}</code>
          <span className={failed ? 'clip failed' : 'clip'}>
            {when.format(time)} · {outcome}
          </span>
        </button>
      ))}
      <Button look="quiet" onClick={() => history.set([])}>
        Clear the history
      </Button>
    </div>
  );
}
