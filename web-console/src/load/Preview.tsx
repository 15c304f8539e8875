import type { UseQueryResult } from '@tanstack/react-query';
import { LoaderCircle, SearchX } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { TIME } from '../api/catalog';
import { fromObjects, namesIn, type Result } from '../api/result';
import { Grid } from '../grid/Grid';
import type { RowNote } from '../grid/Row';
import { Checkbox } from '../ui/controls';
import { Badge } from '../ui/layout';
import { Empty, Failure, Loading } from '../ui/states';
import { plural } from '../util/format';
import type { JsonObject } from '../util/json';
import { SAMPLE_ROWS, type Sample, type SampledRow } from './sample';

/** Sampled rows for a grid, with the time first and spelled out. */
export function toResult(rows: JsonObject[]): Result {
  const timed = rows.map((row) => {
    const time = typeof row[TIME] === 'number' ? new Date(row[TIME]).toJSON() : row[TIME];
    return time === undefined ? row : { ...row, [TIME]: time };
  });
  const names = namesIn(timed);
  return fromObjects(
    timed,
    TIME,
    names.toSorted((first, second) => Number(second === TIME) - Number(first === TIME)),
  );
}

function noteFor({ line, parsed, error }: SampledRow): RowNote {
  const label = String(line);
  if (error) return { label, tone: 'bad', message: error };
  return parsed ? { label } : { label, tone: 'faded', message: 'Filtered out' };
}

export const asRead = (row: SampledRow): JsonObject => row.input ?? {};
export const asStored = (row: SampledRow): JsonObject => row.parsed ?? {};

interface PreviewProps {
  title: string;
  sample: UseQueryResult<Sample>;
  /** What to show of each row. */
  cells: (row: SampledRow) => JsonObject;
  highlight?: string[];
}

/** Real rows, numbered by their lines, with the reason in place of each bad one. */
export function Preview({ title, sample, cells, highlight }: PreviewProps): ReactNode {
  const [wantsBadOnly, setBadOnly] = useState(false);
  const all = sample.data?.data;
  const badCount = all?.filter((row) => row.error).length ?? 0;
  const isBadOnly = wantsBadOnly && badCount > 0;
  const rows = useMemo(() => all?.filter((row) => !isBadOnly || row.error) ?? [], [all, isBadOnly]);
  const filteredCount = rows.filter((row) => !row.parsed && !row.error).length;
  const files = [...new Set(all?.map((row) => row.file))];
  const notes = rows.map((row) =>
    noteFor(files.length > 1 && row.error ? { ...row, error: `${row.file}: ${row.error}` } : row),
  );

  function body(): ReactNode {
    if (sample.isError) return <Failure error={sample.error} />;
    if (!all) return <Loading />;
    if (all.length === 0) return <Empty icon={SearchX} title="The input has no rows" />;
    return <Grid label={title} result={toResult(rows.map(cells))} notes={notes} highlight={highlight} />;
  }

  return (
    <section className="preview" aria-label={title} aria-busy={sample.isFetching}>
      <div className="toolbar">
        <h2>{title}</h2>
        {all && (
          <span className="muted clip">
            {(all.length < SAMPLE_ROWS ? '' : 'the first ') + plural(all.length, 'row')}
          </span>
        )}
        {filteredCount > 0 && <Badge>{filteredCount} filtered out</Badge>}
        {badCount > 0 && <Badge tone="bad">{plural(badCount, 'bad row')}</Badge>}
        {sample.isFetching && <LoaderCircle className="spin muted" />}
        <div className="push">
          {badCount > 0 && <Checkbox label="Only bad rows" checked={isBadOnly} onChange={setBadOnly} />}
        </div>
      </div>
      {body()}
    </section>
  );
}
