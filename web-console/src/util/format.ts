const exact = new Intl.NumberFormat('en', { maximumFractionDigits: 2 });
const tiny = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });
const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });
const percent = new Intl.NumberFormat('en', { style: 'percent', maximumFractionDigits: 1 });

export function formatNumber(value: number): string {
  return (Math.abs(value) < 1 ? tiny : exact).format(value);
}

export function formatCompact(value: number): string {
  return compact.format(value);
}

export function formatPercent(fraction: number): string {
  return percent.format(fraction);
}

export function plural(count: number, noun: string): string {
  return `${formatNumber(count)} ${noun}${count === 1 ? '' : 's'}`;
}

export function formatBytes(bytes: number): string {
  const units = ['B', 'KB', 'MB', 'GB', 'TB'];
  const power = Math.min(Math.floor(Math.log10(Math.max(bytes, 1)) / 3), units.length - 1);
  return `${tiny.format(bytes / 1000 ** power)} ${units[power] ?? ''}`;
}

export function formatDuration(millis: number): string {
  if (millis < 1000) return `${Math.round(millis)} ms`;
  if (millis < 60_000) return `${(millis / 1000).toFixed(1)} s`;
  return `${Math.floor(millis / 60_000)} min ${Math.floor(millis / 1000) % 60} s`;
}

/** An ISO time without the letters and zeros that say nothing. An offset other than UTC stays. */
export function formatTime(iso: string): string {
  return iso
    .replace('T', ' ')
    .replace(/\.000(?=\D)/, '')
    .replace(/Z$/, '');
}

export function formatDay(time: string | number): string {
  return (typeof time === 'number' ? new Date(time).toISOString() : time).replace(/T.*/, '');
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
