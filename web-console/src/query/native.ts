import { send } from '../api/http';
import { fromObjects, type Result } from '../api/result';
import { readResult } from '../api/sql';
import { asList, asObject, asText, isObject, setAt, tryParseJson, type Json } from '../util/json';

/** Runs a native query, and gives its answer both as it came and as rows. */
export async function runNative(
  text: string,
  id: string,
  signal: AbortSignal,
): Promise<{ answer: Json; result: Result }> {
  const query = tryParseJson(text);
  // What is not JSON goes as it is, for the server to say what is wrong.
  const body = isObject(query) ? setAt(query, ['context', 'queryId'], id) : text;
  const answer = await readResult(await send('POST', '/druid/v2', body, signal));
  return {
    answer,
    result: fromObjects(asList(answer).flatMap(rowsOf), asObject(query).queryType === 'scan' ? '' : 'timestamp'),
  };
}

/** Each type of query wraps its rows in its own way. */
function rowsOf(entry: Json): Json[] {
  const { timestamp, result, event, events, columns } = asObject(entry);
  if (Array.isArray(events)) {
    const names = asList(columns).map(asText);
    return events.map((row) =>
      Array.isArray(row) ? Object.fromEntries(names.map((name, at) => [name, row[at]])) : row,
    );
  }
  const rows = result ?? event;
  if (rows === undefined) return [isObject(entry) ? entry : { value: entry }];
  return [rows].flat().map((row) => ({ timestamp, ...asObject(row) }));
}
