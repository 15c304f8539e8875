import { Code } from 'lucide-react';
import type { ReactNode } from 'react';
import { openQuery } from '../query/tabs';
import { Button } from '../ui/Button';
import { formatNumber } from '../util/format';
import { asNumber, asText, type Json } from '../util/json';

export function SqlButton({ sql, title }: { sql: string; title: string }): ReactNode {
  return (
    <Button look="quiet" icon={Code} aria-label={`SQL of ${title}`} onClick={() => openQuery(sql, title)}>
      SQL
    </Button>
  );
}

const fraction = new Intl.NumberFormat('en', { minimumFractionDigits: 2, maximumFractionDigits: 2 });
const signed = new Intl.NumberFormat('en', { style: 'percent', minimumFractionDigits: 1, signDisplay: 'exceptZero' });

/** A whole number keeps all its digits. A fraction gets two decimals, so that a column of them lines up. */
export function formatMeasure(value: Json | undefined): string {
  const text = asText(value);
  if (/^-?\d+$/.test(text)) return BigInt(text).toLocaleString('en');
  const number = asNumber(value);
  if (number === null) return text || '–';
  return Math.abs(number) < 0.1 ? formatNumber(number) : fraction.format(number);
}

export function Change({ value, previous }: { value: Json | undefined; previous: Json | undefined }): ReactNode {
  const [now, before] = [asNumber(value), asNumber(previous)];
  if (now === null || !before) return <span className="change">{now ? 'new' : '–'}</span>;
  const change = (now - before) / Math.abs(before);
  return (
    <span
      className={`change ${change > 0 ? 'up' : change < 0 ? 'down' : ''}`}
      title={`Before: ${formatMeasure(previous)}`}
    >
      {signed.format(change).replace('-', '−')}
    </span>
  );
}
