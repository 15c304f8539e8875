import type { JsonObject } from '../util/json';

/** What was typed into the form for a source that the server fetches. */
export type Address = Record<'location' | 'user' | 'secret' | 'endpoint' | 'region', string>;

/** A path with a wildcard in its last part, or one that ends in a slash, means the files under a directory. */
export function localSource({ location }: Address): JsonObject {
  const [, directory = '', name = ''] = /^(.*\/)?(.*)$/.exec(location) ?? [];
  if (name !== '' && !/[*?{]/.test(name)) return { type: 'local', files: [location] };
  return { type: 'local', baseDir: directory || '.', filter: name || '*' };
}

export function httpSource({ location, user, secret }: Address): JsonObject {
  const credentials = user ? { httpAuthenticationUsername: user, httpAuthenticationPassword: secret } : {};
  return { type: 'http', uris: [location], ...credentials };
}

export function s3Source({ location, user, secret, endpoint, region }: Address): JsonObject {
  return {
    type: 's3',
    prefixes: [location],
    properties: user ? { accessKeyId: user, secretAccessKey: secret } : undefined,
    endpointConfig: endpoint || region ? { url: endpoint || undefined, signingRegion: region || undefined } : undefined,
    // Stores other than Amazon's seldom give each bucket a host name.
    clientConfig: endpoint ? { enablePathStyleAccess: true } : undefined,
  };
}
