import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import type { Table } from '../api/catalog';
import type { Column } from '../api/result';
import { displayText, Value } from '../grid/Value';
import { Button } from '../ui/Button';
import { Bar, Card } from '../ui/layout';
import { TypeIcon } from '../ui/TypeIcon';
import { formatNumber, formatPercent, messageOf } from '../util/format';
import { readProfile, type Profile } from './profile';

/** Each column's profile reads the whole table, so a wide one is shown a part at a time. */
const PAGE = 25;

export function Schema({ table }: { table: Table }): ReactNode {
  const [shown, setShown] = useState(PAGE);
  const hidden = table.columns.length - shown;
  return (
    <Card title="Columns">
      <table className="list">
        <thead>
          <tr>
            <th>Name</th>
            <th>Type</th>
            <th className="number">Distinct</th>
            <th className="number">Null</th>
            <th className="wide">Values</th>
          </tr>
        </thead>
        <tbody>
          {table.columns.slice(0, shown).map((column) => (
            <ColumnRow key={column.name} table={table.name} column={column} />
          ))}
        </tbody>
      </table>
      {hidden > 0 && (
        <Button look="quiet" onClick={() => setShown(shown + PAGE)}>
          Show {Math.min(hidden, PAGE)} more of {hidden}
        </Button>
      )}
    </Card>
  );
}

function ColumnRow({ table, column }: { table: string; column: Column }): ReactNode {
  const { data: profile, error } = useQuery({
    queryKey: ['profile', table, column],
    queryFn: ({ signal }) => readProfile(table, column, signal),
    refetchOnWindowFocus: false,
  });
  return (
    <tr>
      <td>
        <span className="row">
          <TypeIcon type={column.type} />
          <b className="clip column-name">{column.name}</b>
        </span>
      </td>
      <td className="mono muted">{column.type}</td>
      <td className="number">{profile?.distinct !== undefined && formatNumber(profile.distinct)}</td>
      <td className={profile?.nulls ? 'number' : 'number muted'}>{profile && formatNulls(profile.nulls)}</td>
      <td className="wide">
        {profile ? (
          <Values profile={profile} type={column.type} />
        ) : (
          <span className="muted">{error ? messageOf(error) : 'Reading…'}</span>
        )}
      </td>
    </tr>
  );
}

/** A few nulls must not look like none. */
function formatNulls(share: number): string {
  return share > 0 && share < 0.001 ? '<0.1%' : formatPercent(share);
}

function Values({ profile: { spread, top }, type }: { profile: Profile; type: string }): ReactNode {
  if (spread) {
    const tallest = Math.max(...spread.bins);
    return (
      <div className="row spread">
        <div className="histogram" aria-hidden>
          {spread.bins.map((count, index) => (
            <i key={index} style={{ height: count && `max(2px, ${(100 * count) / tallest}%)` }} />
          ))}
        </div>
        <code className="clip">
          {displayText(spread.min, type)} <span className="muted">to</span> {displayText(spread.max, type)}
        </code>
      </div>
    );
  }
  return (
    <div className="row">
      {top?.map(({ value, share }, index) => (
        <span key={index} className="common-value row">
          <Bar share={share} />
          <span className="clip">
            <Value value={value} />
          </span>
          <span className="push hint">{formatPercent(share)}</span>
        </span>
      ))}
    </div>
  );
}
