import { memo, type ReactNode } from 'react';
import { kindOf, type Column } from '../api/result';
import { TypeIcon } from '../ui/TypeIcon';
import type { Json } from '../util/json';
import { MIN_WIDTH, type ColumnLayout } from './columnLayout';
import type { Cursor } from './cursor';
import { Value } from './Value';

export const ROW_HEIGHT = 28;

/** What sets a row apart, as in a preview. */
export interface RowNote {
  /** Stands in place of the row's number. */
  label?: string;
  tone?: 'bad' | 'faded' | 'marked';
  /** Is shown across the row, in place of its cells. */
  message?: string;
}

interface RowProps {
  index: number;
  values: Json[] | undefined;
  columns: ColumnLayout[];
  note: RowNote | undefined;
  highlight: string[] | undefined;
  /** The column of the cursor, if it is in this row, and the id that its cell takes. */
  cursorColumn: number | undefined;
  cursorId: string;
  onPoint: (cursor: Cursor) => void;
}

/** Memoized, so that scrolling draws only the rows that come into sight. */
export const Row = memo(function Row(props: RowProps): ReactNode {
  const { index, note } = props;
  return (
    <div
      role="row"
      aria-rowindex={index + 2}
      className={`grid-row ${note?.tone ?? ''}`}
      style={{ top: ROW_HEIGHT * (index + 1) }}
    >
      <div role="rowheader" className="gutter">
        {note?.label ?? index + 1}
      </div>
      {note?.message ? (
        <div role="gridcell" className="message" title={note.message}>
          {note.message}
        </div>
      ) : (
        <Cells {...props} />
      )}
    </div>
  );
});

function Cells({ index, values, columns, highlight, cursorColumn, cursorId, onPoint }: RowProps): ReactNode {
  return columns.map(({ name, type, hasLists }, column) => (
    <div
      key={column}
      role="gridcell"
      id={column === cursorColumn ? cursorId : undefined}
      aria-selected={column === cursorColumn}
      className={`${kindOf(type)} ${highlight?.includes(name) ? 'highlight' : ''}`}
      onClick={() => onPoint({ row: index, column })}
    >
      <Value value={values?.[column] ?? null} type={type} isAmongLists={hasLists} />
    </div>
  ));
}

interface HeadProps {
  columns: Column[];
  onResize: (column: number, width: number) => void;
}

export function Head({ columns, onResize }: HeadProps): ReactNode {
  return (
    <div role="row" className="grid-row grid-head">
      <div role="columnheader" className="gutter">
        <span className="unseen">Row</span>
      </div>
      {columns.map(({ name, type }, index) => (
        <div key={index} role="columnheader" className={kindOf(type)} title={name}>
          <TypeIcon type={type} />
          <span className="clip">{name}</span>
          <span
            className="resizer"
            onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
            onPointerMove={({ currentTarget, pointerId, clientX }) => {
              if (!currentTarget.hasPointerCapture(pointerId)) return;
              const left = currentTarget.parentElement?.getBoundingClientRect().left ?? 0;
              onResize(index, Math.max(MIN_WIDTH, clientX - left));
            }}
          />
        </div>
      ))}
    </div>
  );
}
