import { sharedStore } from '../util/store';

export interface PastQuery {
  text: string;
  time: number;
  outcome: string;
  failed: boolean;
}

const KEPT = 100;
/** A few huge statements would fill the browser's storage, and the tabs could no longer be saved. */
const MAX_LENGTH = 20_000;

export const history = sharedStore<PastQuery[]>('history', []);

export function remember(query: PastQuery): void {
  if (query.text.length > MAX_LENGTH) return;
  history.update((past) => [query, ...past.filter(({ text }) => text !== query.text)].slice(0, KEPT));
}
