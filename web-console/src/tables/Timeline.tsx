import { useState, type ReactNode } from 'react';
import { Card } from '../ui/layout';
import { Loaded } from '../ui/states';
import { formatBytes, formatTime, plural } from '../util/format';
import { useChunks, type Chunk } from './sizes';

/** Chunks that cover all time end beyond what a Date can hold. */
function millis(time: string): number {
  const parsed = Date.parse(time);
  return Number.isNaN(parsed) ? (time.startsWith('-') ? -1 : 1) * 8.64e15 : parsed;
}

function label(time: string): string {
  return Number.isNaN(Date.parse(time)) ? 'no limit' : formatTime(time).replace(' 00:00:00', '');
}

function describe({ start, end, segments, stored, bytes }: Chunk): string {
  return `${label(start)} to ${label(end)} · ${plural(segments, 'segment')} · ${plural(stored, 'row')} · ${formatBytes(bytes)}`;
}

export function Timeline({ table }: { table: string }): ReactNode {
  const [pointed, setPointed] = useState<Chunk>();
  return (
    <Card
      title="Segments"
      actions={
        <span className="hint timeline-note" aria-live="polite">
          {pointed ? describe(pointed) : 'A bar for each time chunk, as tall as its rows'}
        </span>
      }
    >
      <Loaded from={useChunks(table)}>
        {(chunks) =>
          chunks.length === 0 ? (
            <p className="body muted">The table has no segments yet.</p>
          ) : (
            <Bars chunks={chunks} pointed={pointed} onPoint={setPointed} />
          )
        }
      </Loaded>
    </Card>
  );
}

interface BarsProps {
  chunks: Chunk[];
  pointed: Chunk | undefined;
  onPoint: (chunk: Chunk | undefined) => void;
}

const MAX_LABELLED = 12;
const MOVES: Partial<Record<string, number>> = { ArrowLeft: -1, ArrowRight: 1 };

function Bars({ chunks, pointed, onPoint }: BarsProps): ReactNode {
  const sorted = chunks.toSorted((first, second) => millis(first.start) - millis(second.start));
  const start = sorted[0]?.start ?? '';
  const { end } = chunks.reduce((last, chunk) => (millis(chunk.end) > millis(last.end) ? chunk : last));
  const tallest = Math.max(1, ...chunks.map(({ stored }) => stored));
  const place = (time: string): number => (100 * (millis(time) - millis(start))) / (millis(end) - millis(start));
  return (
    <div className="body">
      <div
        className="timeline"
        role="img"
        tabIndex={0}
        aria-label={`${plural(chunks.length, 'time chunk')}. The arrow keys go through them.`}
        onPointerLeave={() => onPoint(undefined)}
        onKeyDown={({ key }) =>
          onPoint(sorted[sorted.findIndex((chunk) => chunk === pointed) + (MOVES[key] ?? 0)] ?? pointed)
        }
      >
        {sorted.map((chunk) => (
          <div
            key={chunk.start + chunk.end}
            className={chunk === pointed ? 'pointed' : undefined}
            style={{ left: `${place(chunk.start)}%`, width: `${place(chunk.end) - place(chunk.start)}%` }}
            onPointerEnter={() => onPoint(chunk)}
          >
            <i style={{ height: `${(100 * chunk.stored) / tallest}%` }} />
            {sorted.length <= MAX_LABELLED && (
              <span>
                {plural(chunk.stored, 'row')}
                <br />
                {formatBytes(chunk.bytes)}
              </span>
            )}
          </div>
        ))}
      </div>
      <div className="row hint">
        {label(start)}
        <span className="push">{label(end)}</span>
      </div>
    </div>
  );
}
