import { kindOf, type Column } from '../api/result';
import { runSql } from '../api/sql';
import { asNumber, asText, type Json } from '../util/json';
import { identifier } from '../util/quote';

export interface Profile {
  /** The share of rows that are null. */
  nulls: number;
  distinct?: number;
  /** Of numbers and times. */
  spread?: { min: Json; max: Json; bins: number[] };
  /** Of text: the commonest values, each with its share of the rows. */
  top?: { value: Json; share: number }[];
}

const BINS = 24;
const TOP_VALUES = 3;

export async function readProfile(table: string, column: Column, signal: AbortSignal): Promise<Profile> {
  const [from, name, kind] = [`FROM ${identifier(table)}`, identifier(column.name), kindOf(column.type)];
  const rowsOf = async (sql: string): Promise<Json[][]> => (await runSql(sql, signal)).rows;
  const isOrdered = kind === 'number' || kind === 'time';
  const isScalar = isOrdered || kind === 'text' || kind === 'boolean';
  const extras = `${isScalar ? `, COUNT(DISTINCT ${name})` : ''}${isOrdered ? `, MIN(${name}), MAX(${name})` : ''}`;
  const [[all, filled, distinct, min = null, max = null] = []] = await rowsOf(
    `SELECT COUNT(*), COUNT(${name})${extras} ${from}`,
  );
  const total = asNumber(all) ?? 0;
  const profile = { nulls: total && 1 - (asNumber(filled) ?? 0) / total, distinct: asNumber(distinct) ?? undefined };
  if (!profile.distinct) return profile;
  if (!isOrdered) {
    const rows = await rowsOf(
      `SELECT ${name}, COUNT(*) ${from} WHERE ${name} IS NOT NULL GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT ${TOP_VALUES}`,
    );
    return { ...profile, top: rows.map(([value = null, count]) => ({ value, share: (asNumber(count) ?? 0) / total })) };
  }
  const [low = NaN, high = NaN] = [min, max].map((value) =>
    kind === 'time' ? Date.parse(asText(value)) : Number(asText(value)),
  );
  const width = (high - low) / BINS;
  if (!(width > 0 && Number.isFinite(width))) return { ...profile, spread: { min, max, bins: [] } };
  const number = `CAST(${kind === 'time' ? `TIMESTAMP_TO_MILLIS(${name})` : name} AS DOUBLE)`;
  const bin = `LEAST(FLOOR((${number} - (${low.toExponential()})) / ${width.toExponential()}), ${BINS - 1})`;
  const rows = await rowsOf(`SELECT ${bin}, COUNT(*) ${from} WHERE ${name} IS NOT NULL GROUP BY 1`);
  const counts = new Map(rows.map(([index, count]) => [asNumber(index), asNumber(count)]));
  return { ...profile, spread: { min, max, bins: Array.from({ length: BINS }, (_, index) => counts.get(index) ?? 0) } };
}
