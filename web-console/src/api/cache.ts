import { QueryClient } from '@tanstack/react-query';

export const cache = new QueryClient({
  // The server is often on this machine, so being offline is no reason to wait.
  defaultOptions: {
    queries: { retry: false, staleTime: 2000, networkMode: 'always' },
    mutations: { networkMode: 'always' },
  },
});

/** Asks again for all that is on show, after something has changed the server's tables. */
export function refresh(): void {
  void cache.invalidateQueries();
}
