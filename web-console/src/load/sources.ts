import { upload } from '../api/uploads';
import { isObject, printJson, tryParseJson, type JsonObject } from '../util/json';

/** Longer text is uploaded, which keeps it out of the spec and out of every preview's request. */
const MAX_INLINE = 100_000;
/** A JSON file up to this size is read here first, in case it is one array. */
const MAX_REWRITTEN = 30_000_000;

/** An input source, with the name of its file, if it has one. */
export interface Chosen {
  source: JsonObject;
  name: string;
  totalBytes?: number;
}

export async function fromFile(file: File, onProgress: (fraction: number) => void): Promise<Chosen> {
  const isArray = file.size <= MAX_REWRITTEN && /^\s*\[/.test(await file.slice(0, 100).text());
  const sent = isArray ? new File([asLines(await file.text())], file.name) : file;
  const isPlain = !/\.(gz|zst|bz2|zip|parquet)$/i.test(file.name);
  return { source: await upload(sent, onProgress), name: file.name, totalBytes: isPlain ? sent.size : undefined };
}

export async function fromText(text: string, onProgress: (fraction: number) => void): Promise<Chosen> {
  if (text.length > MAX_INLINE) return fromFile(new File([text], 'pasted.txt'), onProgress);
  return { source: { type: 'inline', data: asLines(text) }, name: '' };
}

/** A task reads JSON with an object on each line, so an array of objects, or one over many lines, is made into that. */
function asLines(text: string): string {
  const rows = [tryParseJson(text)].flat();
  return rows.length > 0 && rows.every(isObject) ? rows.map((row) => printJson(row)).join('\n') : text;
}

const REMOTES = { local: localSource, http: httpSource, s3: s3Source };
export type RemoteKind = keyof typeof REMOTES;

export function fromAddress(kind: RemoteKind, address: Address): Chosen {
  const location = address.location.trim();
  return { source: REMOTES[kind]({ ...address, location }), name: location.replace(/\?\w+=.*/, '') };
}

/** What was typed into the form for a source that the server fetches. */
export type Address = Record<'location' | 'user' | 'secret' | 'endpoint' | 'region', string>;

/** A path with a wildcard in its last part, or one that ends in a slash, means the files under a directory. */
function localSource({ location }: Address): JsonObject {
  const [, directory = '', name = ''] = /^(.*\/)?(.*)$/.exec(location) ?? [];
  if (name !== '' && !/[*?{]/.test(name)) return { type: 'local', files: [location] };
  return { type: 'local', baseDir: directory || '.', filter: name || '*' };
}

function httpSource({ location, user, secret }: Address): JsonObject {
  const credentials = user ? { httpAuthenticationUsername: user, httpAuthenticationPassword: secret } : {};
  return { type: 'http', uris: [location], ...credentials };
}

function s3Source({ location, user, secret, endpoint, region }: Address): JsonObject {
  return {
    type: 's3',
    prefixes: [location],
    properties: user ? { accessKeyId: user, secretAccessKey: secret } : undefined,
    endpointConfig: endpoint || region ? { url: endpoint || undefined, signingRegion: region || undefined } : undefined,
    // Stores other than Amazon's seldom give each bucket a host name.
    clientConfig: endpoint ? { enablePathStyleAccess: true } : undefined,
  };
}
