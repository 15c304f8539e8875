import { LosslessNumber, parse, stringify } from 'lossless-json';

/** JSON in which a number that JavaScript would round or respell keeps the digits that it was written with. */
export type Json = null | boolean | number | LosslessNumber | string | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json | undefined;
}
export type Path = readonly string[];

function parseNumber(text: string): number | LosslessNumber {
  const number = Number(text);
  return String(number) === text ? number : new LosslessNumber(text);
}

export function parseJson(text: string): Json {
  return parse(text, null, { parseNumber }) as Json;
}

export function tryParseJson(text: string): Json | undefined {
  try {
    return parseJson(text);
  } catch {
    return undefined;
  }
}

export function printJson(value: unknown, indent?: number): string {
  return stringify(value, null, indent) ?? 'null';
}

export function isNumber(value: Json | undefined): value is number | LosslessNumber {
  return typeof value === 'number' || value instanceof LosslessNumber;
}

export function isObject(value: Json | undefined): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !isNumber(value);
}

export function asObject(value: Json | undefined): JsonObject {
  return isObject(value) ? value : {};
}

export function asList(value: Json | undefined): Json[] {
  return Array.isArray(value) ? value : [];
}

/** Text as it is, nothing for null, and any other value as JSON. */
export function asText(value: Json | undefined): string {
  if (value === null || value === undefined) return '';
  return typeof value === 'string' || isNumber(value) ? value.toString() : printJson(value);
}

/** The nearest double, for drawing. */
export function asNumber(value: Json | undefined): number | null {
  return isNumber(value) ? Number(value.toString()) : null;
}

export function getAt(root: Json | undefined, path: Path): Json | undefined {
  return path.reduce((value, key) => asObject(value)[key], root);
}

/** A copy with one value replaced, or removed if it is undefined. */
export function setAt(root: Json | undefined, [key = '', ...rest]: Path, value: Json | undefined): JsonObject {
  const object = asObject(root);
  return { ...object, [key]: rest.length === 0 ? value : setAt(object[key], rest, value) };
}
