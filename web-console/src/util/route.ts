import { Store, useStore } from './store';

// Addresses are in the fragment, as in #/tables?name=orders, so they never collide with the API's routes.
const hash = new Store(location.hash);
addEventListener('hashchange', () => hash.set(location.hash));

export type PageName = '' | 'load' | 'query' | 'explore' | 'tables' | 'views' | 'tasks';
type Parameters = Record<string, string> | URLSearchParams;

export function href(page: PageName, parameters: Parameters = {}): string {
  const search = new URLSearchParams(parameters).toString();
  return `#/${page}${search && '?'}${search}`;
}

export function navigate(page: PageName, parameters?: Parameters): void {
  location.hash = href(page, parameters);
  // The event comes later, and a second change made before it would start from the old address.
  hash.set(location.hash);
}

export function useRoute(): { page: string; parameters: URLSearchParams } {
  const [, page = '', search = ''] = /^#\/([^?]*)\??(.*)$/.exec(useStore(hash)) ?? [];
  return { page, parameters: new URLSearchParams(search) };
}
