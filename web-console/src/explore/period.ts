const HOUR = 3_600_000;
export const DAY = 24 * HOUR;

/** From a start up to but without an end, in milliseconds. Both are at midnight, UTC. */
export interface Span {
  start: number;
  end: number;
}

export interface Period extends Span {
  /** The range that was asked for, or the one that was guessed. */
  range: string;
  /** The start of the equally long period before, if there is one to compare with. */
  previousStart?: number;
  grain: 'PT1H' | 'P1D' | 'P1M' | 'P1Y';
}

export function wholeDays(first: number, last: number): Span {
  return { start: Math.floor(first / DAY) * DAY, end: Math.floor(last / DAY) * DAY + DAY };
}

/** The longest usual range that has a whole period of data before it. */
function guessRange({ start, end }: Span): string {
  return String([30, 7].find((days) => end - start >= 2 * days * DAY) ?? 'all');
}

function spanOf(range: string, data: Span): Span | undefined {
  if (/^[1-9]\d{0,3}$/.test(range)) return { start: data.end - Number(range) * DAY, end: data.end };
  const [first = NaN, last = NaN] = /^\d{4}-\d\d-\d\d\/\d{4}-\d\d-\d\d$/.test(range)
    ? range.split('/').map(Date.parse)
    : [];
  return first <= last ? wholeDays(first, last) : undefined;
}

/** Days are counted back from the table's last, so that old data opens as well as fresh. */
export function periodOf(wanted: string, data: Span): Period {
  const range = wanted || guessRange(data);
  const span = spanOf(range, data);
  const { start, end } = span ?? data;
  const days = (end - start) / DAY;
  const grain = days <= 7 ? 'PT1H' : days <= 1100 ? 'P1D' : days <= 36_500 ? 'P1M' : 'P1Y';
  return span ? { start, end, grain, range, previousStart: 2 * start - end } : { start, end, grain, range: 'all' };
}

/** The start of each bucket in a period. */
export function bucketsOf({ start, end, grain }: Period): number[] {
  const time = new Date(start);
  if (grain === 'P1Y') time.setUTCMonth(0, 1);
  if (grain === 'P1M') time.setUTCDate(1);
  const buckets = [];
  while (time.getTime() < end) {
    buckets.push(time.getTime());
    if (grain === 'P1M' || grain === 'P1Y') time.setUTCMonth(time.getUTCMonth() + (grain === 'P1M' ? 1 : 12));
    else time.setTime(time.getTime() + (grain === 'P1D' ? DAY : HOUR));
  }
  return buckets;
}
