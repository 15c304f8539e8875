import type { JsonObject } from '../util/json';
import { path, request } from './http';

/** Well under the server's limit on a body, and small enough for progress to move. */
const PART_BYTES = 8_000_000;

/** Sends a file to the server, and gives the input source that names it. */
export async function upload(file: File, onProgress?: (fraction: number) => void): Promise<JsonObject> {
  const { id } = await request<{ id: string }>('POST', '/druid/indexer/v1/uploads');
  for (let offset = 0; offset < file.size; offset += PART_BYTES) {
    onProgress?.(offset / file.size);
    const part = file.slice(offset, offset + PART_BYTES);
    await request('POST', path`/druid/indexer/v1/uploads/${id}?offset=${String(offset)}`, part);
  }
  return { type: 'upload', id, name: file.name };
}

/** Frees the server's copy. It would be swept after a day anyway, so a failure does not matter. */
export function discardUpload(source: JsonObject): void {
  if (source.type !== 'upload' || typeof source.id !== 'string') return;
  request('DELETE', path`/druid/indexer/v1/uploads/${source.id}`).catch(() => undefined);
}
