import { useVirtualizer } from '@tanstack/react-virtual';
import { Copy } from 'lucide-react';
import { useId, useMemo, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import { kindOf, type Column, type Result } from '../api/result';
import { IconButton } from '../ui/Button';
import { TypeIcon } from '../ui/TypeIcon';
import { asText, type Json } from '../util/json';
import { layOut, MIN_WIDTH } from './columnLayout';
import './grid.css';
import { Value } from './Value';

const ROW_HEIGHT = 28;

/** What sets a row apart, as in a preview. */
export interface RowNote {
  /** Stands in place of the row's number. */
  label?: string;
  tone?: 'bad' | 'faded' | 'marked';
  /** Is shown across the row, in place of its cells. */
  message?: string;
}

interface GridProps {
  label: string;
  result: Result;
  notes?: RowNote[];
  /** The names of the columns to draw the eye to. */
  highlight?: string[];
}

interface Cursor {
  row: number;
  column: number;
}

const MOVES: Partial<Record<string, [rows: number, columns: number]>> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-20, 0],
  PageDown: [20, 0],
  Home: [-Infinity, 0],
  End: [Infinity, 0],
};

/** Rows of any number, of which only those in sight are in the document. */
export function Grid({ label, result, notes, highlight }: GridProps): ReactNode {
  const { columns, rows } = result;
  const scroller = useRef<HTMLDivElement>(null);
  const cursorId = useId();
  const [cursor, setCursor] = useState<Cursor>();
  const [dragged, setDragged] = useState<Partial<Record<number, number>>>({});
  const layout = useMemo(() => layOut(result), [result]);
  const widths = layout.map(({ width }, index) => dragged[index] ?? width);
  const gutter = Math.max(44, 20 + 8 * String(rows.length).length);
  const template = `${[gutter, ...widths].map((width) => `${width}px`).join(' ')} 1fr`;
  const inSight = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 10,
    scrollMargin: ROW_HEIGHT,
    scrollPaddingStart: ROW_HEIGHT,
  });
  const selected = cursor && rows[cursor.row]?.[cursor.column];

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Escape') setCursor(undefined);
    if (event.key === 'c' && (event.ctrlKey || event.metaKey) && selected !== undefined) copy(selected);
    const move = MOVES[event.key];
    if (!move) return;
    event.preventDefault();
    const row = clamp((cursor?.row ?? -1) + move[0], rows.length);
    const column = clamp((cursor?.column ?? 0) + move[1], columns.length);
    setCursor({ row, column });
    const heading = scroller.current?.querySelectorAll('[role=columnheader]').item(column + 1);
    if (move[0] === 0) heading?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    inSight.scrollToIndex(row);
  }

  function cells(row: number): ReactNode {
    return columns.map(({ name, type }, column) => {
      const isCursor = cursor?.row === row && cursor.column === column;
      return (
        <div
          key={column}
          role="gridcell"
          id={isCursor ? cursorId : undefined}
          aria-selected={isCursor}
          className={`${kindOf(type)} ${highlight?.includes(name) ? 'highlight' : ''}`}
          onClick={() => setCursor({ row, column })}
        >
          <Value value={rows[row]?.[column] ?? null} type={type} isAmongLists={layout[column]?.hasLists} />
        </div>
      );
    });
  }

  return (
    <div className="grid-frame">
      <div
        ref={scroller}
        className="grid"
        role="grid"
        tabIndex={0}
        aria-label={label}
        aria-rowcount={rows.length + 1}
        aria-activedescendant={selected === undefined ? undefined : cursorId}
        onKeyDown={onKeyDown}
      >
        <div role="row" className="grid-row grid-head" style={{ gridTemplateColumns: template }}>
          <div role="columnheader" className="gutter">
            <span className="unseen">Row</span>
          </div>
          {columns.map((column, index) => (
            <Heading key={index} column={column} onResize={(width) => setDragged({ ...dragged, [index]: width })} />
          ))}
        </div>
        <div role="rowgroup" style={{ height: inSight.getTotalSize() }}>
          {inSight.getVirtualItems().map(({ index, start }) => {
            const note = notes?.[index];
            return (
              <div
                key={index}
                role="row"
                aria-rowindex={index + 2}
                className={`grid-row ${note?.tone ?? ''}`}
                style={{ gridTemplateColumns: template, top: start }}
              >
                <div role="rowheader" className="gutter">
                  {note?.label ?? index + 1}
                </div>
                {note?.message ? (
                  <div role="gridcell" className="message" title={note.message}>
                    {note.message}
                  </div>
                ) : (
                  cells(index)
                )}
              </div>
            );
          })}
        </div>
      </div>
      {cursor && selected !== undefined && <Inspector name={columns[cursor.column]?.name ?? ''} value={selected} />}
    </div>
  );
}

function Heading({ column, onResize }: { column: Column; onResize: (width: number) => void }): ReactNode {
  return (
    <div role="columnheader" className={kindOf(column.type)} title={column.name}>
      <TypeIcon type={column.type} />
      <span className="clip">{column.name}</span>
      <span
        className="resizer"
        onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
        onPointerMove={({ currentTarget, pointerId, clientX }) => {
          const left = currentTarget.parentElement?.getBoundingClientRect().left ?? 0;
          if (currentTarget.hasPointerCapture(pointerId)) onResize(Math.max(MIN_WIDTH, clientX - left));
        }}
      />
    </div>
  );
}

/** The whole of a value, just as the server gave it. */
function Inspector({ name, value }: { name: string; value: Json }): ReactNode {
  return (
    <div className="inspector">
      <strong className="clip">{name}</strong>
      <pre tabIndex={0}>{value === null ? 'null' : asText(value)}</pre>
      <IconButton icon={Copy} label="Copy the value" onClick={() => copy(value)} />
    </div>
  );
}

function copy(value: Json): void {
  void navigator.clipboard.writeText(asText(value));
}

function clamp(index: number, count: number): number {
  return Math.max(0, Math.min(index, count - 1));
}
