import { useVirtualizer } from '@tanstack/react-virtual';
import { Copy } from 'lucide-react';
import { useId, useMemo, useRef, useState, type CSSProperties, type KeyboardEvent, type ReactNode } from 'react';
import type { Result } from '../api/result';
import { IconButton } from '../ui/Button';
import { asText, type Json } from '../util/json';
import { layOut } from './columnLayout';
import { moved, type Cursor } from './cursor';
import './grid.css';
import { Head, Row, ROW_HEIGHT, type RowNote } from './Row';

interface GridProps {
  label: string;
  result: Result;
  notes?: RowNote[];
  /** The names of the columns to draw the eye to. */
  highlight?: string[];
}

/** Rows of any number, of which only those in sight are in the document. */
export function Grid({ label, result, notes, highlight }: GridProps): ReactNode {
  const { rows } = result;
  const columns = useMemo(() => layOut(result), [result]);
  const scroller = useRef<HTMLDivElement>(null);
  const cursorId = useId();
  const [cursor, setCursor] = useState<Cursor>();
  const [dragged, setDragged] = useState<Partial<Record<number, number>>>({});
  const gutter = Math.max(48, 20 + 8 * String(rows.length).length);
  const widths = [gutter, ...columns.map(({ width }, index) => dragged[index] ?? width)];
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
    const next = moved(cursor, event.key, result);
    if (!next) return;
    event.preventDefault();
    setCursor(next);
    const heading = event.currentTarget.querySelectorAll('[role=columnheader]')[next.column + 1];
    if (next.row === cursor?.row) heading?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    inSight.scrollToIndex(next.row);
  }

  return (
    <div className="grid-frame">
      <div
        ref={scroller}
        className="grid"
        style={{ '--widths': widths.map((width) => `${width}px`).join(' ') } as CSSProperties}
        role="grid"
        tabIndex={0}
        aria-label={label}
        aria-rowcount={rows.length + 1}
        aria-activedescendant={selected === undefined ? undefined : cursorId}
        onKeyDown={onKeyDown}
      >
        <Head columns={columns} onResize={(index, width) => setDragged({ ...dragged, [index]: width })} />
        <div role="rowgroup" style={{ height: inSight.getTotalSize() }}>
          {inSight.getVirtualItems().map(({ index }) => (
            <Row
              key={index}
              {...{ index, columns, highlight, cursorId }}
              values={rows[index]}
              note={notes?.[index]}
              cursorColumn={cursor?.row === index ? cursor.column : undefined}
              onPoint={setCursor}
            />
          ))}
        </div>
      </div>
      {cursor && selected !== undefined && <Inspector name={columns[cursor.column]?.name ?? ''} value={selected} />}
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
