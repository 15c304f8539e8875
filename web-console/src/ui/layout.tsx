import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';

interface Titled {
  title: string;
  actions?: ReactNode;
  children: ReactNode;
}

/** A page that scrolls, with a heading. */
export function Page({
  title,
  parent,
  actions,
  children,
}: Titled & { parent?: { label: string; href: string } }): ReactNode {
  return (
    <div className="page">
      <header className="row">
        {parent && (
          <a className="crumb row" href={parent.href}>
            {parent.label}
            <ChevronRight />
          </a>
        )}
        <h1>{title}</h1>
        <div className="row push">{actions}</div>
      </header>
      {children}
    </div>
  );
}

export function Card({ title, actions, children }: Titled): ReactNode {
  return (
    <section className="card" aria-label={title}>
      <header className="row">
        <h2 className="clip">{title}</h2>
        <div className="row push">{actions}</div>
      </header>
      {children}
    </section>
  );
}

export function Stats({ items }: { items: [label: string, value: ReactNode][] }): ReactNode {
  return (
    <dl className="stats">
      {items.map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export interface ListColumn<Row> {
  title: string;
  cell: (row: Row) => ReactNode;
  /** A number is set to the right, and a wide column takes the room that is left. */
  look?: 'number' | 'wide';
}

interface ListProps<Row> {
  rows: Row[];
  columns: ListColumn<Row>[];
  rowKey: (row: Row, index: number) => string | number;
}

/** A short table of things. Results of queries go in a Grid. */
export function List<Row>({ rows, columns, rowKey }: ListProps<Row>): ReactNode {
  return (
    <table className="list">
      <thead>
        <tr>
          {columns.map(({ title, look }) => (
            <th key={title} className={look}>
              {title}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, index) => (
          <tr key={rowKey(row, index)}>
            {columns.map(({ title, look, cell }) => (
              <td key={title} className={look}>
                {cell(row)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Badge({ tone, children }: { tone?: 'good' | 'bad' | 'busy'; children: ReactNode }): ReactNode {
  return <span className={`badge ${tone ?? ''}`}>{children}</span>;
}

/** A bar behind its parent's text, as long as a share of the parent. */
export function Bar({ share }: { share: number }): ReactNode {
  return <span className="bar" style={{ width: `${100 * Math.min(Math.max(share || 0, 0), 1)}%` }} />;
}
