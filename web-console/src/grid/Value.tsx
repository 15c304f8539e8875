import type { ReactNode } from 'react';
import { kindOf } from '../api/result';
import { formatTime } from '../util/format';
import { asText, printJson, tryParseJson, type Json } from '../util/json';

/** More would not fit in a cell. The whole value is shown below the grid. */
const MAX_CHIPS = 30;
const MAX_CHARACTERS = 500;

/** The elements of an array, or of a multi-value cell, which the API gives as JSON in a string. */
export function elementsOf(value: Json): Json[] | undefined {
  if (Array.isArray(value)) return value;
  if (typeof value !== 'string' || !/^\[("|null,)/.test(value)) return undefined;
  const list = tryParseJson(value);
  return Array.isArray(list) && list.length > 1 && printJson(list) === value ? list : undefined;
}

export function displayText(value: Json, type: string): string {
  return kindOf(type) === 'time' && typeof value === 'string' ? formatTime(value) : asText(value);
}

interface ValueProps {
  value: Json;
  type?: string;
  /** Whether its column holds lists, among which a lone value is a list of one. */
  isAmongLists?: boolean;
}

export function Value({ value, type = '', isAmongLists }: ValueProps): ReactNode {
  if (value === null || value === '') return <i className="muted">{value === null ? 'null' : 'empty'}</i>;
  const elements = elementsOf(value) ?? (isAmongLists ? [value] : undefined);
  if (!elements?.length) return displayText(value, type).slice(0, MAX_CHARACTERS);
  return elements.slice(0, MAX_CHIPS).map((element, index) => (
    <span key={index} className="chip">
      {element === null ? <i className="muted">null</i> : asText(element)}
    </span>
  ));
}
