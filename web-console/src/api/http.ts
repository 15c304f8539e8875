import { asObject, asText, printJson, tryParseJson } from '../util/json';

export interface Position {
  line: number;
  column: number;
}

/** The server's refusal, with the place in the query if it names one. */
export class ApiError extends Error {
  constructor(
    message: string,
    readonly position?: Position,
  ) {
    super(message);
  }
}

type Method = 'GET' | 'POST' | 'DELETE';

/** A body is sent as it is if it is text or bytes, and otherwise as JSON. */
export async function send(method: Method, path: string, body?: unknown, signal?: AbortSignal): Promise<Response> {
  const content = body === undefined || typeof body === 'string' || body instanceof Blob ? body : printJson(body);
  const response = await fetch(path, { method, body: content, signal }).catch((error: unknown) => {
    throw signal?.aborted ? error : new ApiError('The server cannot be reached. Is it running?');
  });
  if (!response.ok) throw toError(await response.text(), response.status);
  return response;
}

export async function request<T>(method: Method, path: string, body?: unknown, signal?: AbortSignal): Promise<T> {
  return (await (await send(method, path, body, signal)).json()) as T;
}

function toError(body: string, status: number): ApiError {
  const reply = asObject(tryParseJson(body));
  const { line, column } = asObject(reply.context);
  return new ApiError(
    asText(reply.errorMessage) || `The server answered with status ${status}`,
    line ? { line: Number(asText(line)), column: Number(asText(column)) } : undefined,
  );
}

/** A template for a path, which escapes the values put into it. */
export function path(parts: TemplateStringsArray, ...values: string[]): string {
  return String.raw(parts, ...values.map(encodeURIComponent));
}

/** Unlike crypto.randomUUID, this works on a page that is served without TLS. */
export function randomId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(2)), (word) => word.toString(36)).join('');
}
