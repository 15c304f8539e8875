import { randomId } from '../api/http';
import { identifier } from '../util/quote';
import { navigate } from '../util/route';
import { savedStore, Store } from '../util/store';

export interface Tab {
  id: string;
  title: string;
  text: string;
}

interface Tabs {
  all: Tab[];
  activeId: string;
}

const FIRST: Tab = { id: 'first', title: 'Query 1', text: '' };

export const tabs = savedStore<Tabs>('tabs', { all: [FIRST], activeId: FIRST.id });

/** The tab whose query is to run as soon as it is shown. It is not saved, so that a reload runs nothing. */
export const tabToRun = new Store<string | null>(null);

export function addTab(text = '', title?: string): string {
  const { all } = tabs.get();
  const numbers = all.map((tab) => Number(/^Query (\d+)$/.exec(tab.title)?.[1] ?? 0));
  const tab = { id: randomId(), title: title ?? `Query ${Math.max(0, ...numbers) + 1}`, text };
  tabs.set({ all: [...all, tab], activeId: tab.id });
  return tab.id;
}

export function selectTab(id: string): void {
  tabs.update(({ all }) => ({ all, activeId: id }));
}

export function changeTab(id: string, change: Partial<Tab>): void {
  tabs.update(({ all, activeId }) => ({
    all: all.map((tab) => (tab.id === id ? { ...tab, ...change } : tab)),
    activeId,
  }));
}

export function closeTab(id: string): void {
  const { all, activeId } = tabs.get();
  const rest = all.filter((tab) => tab.id !== id);
  const neighbour = rest[Math.max(0, all.findIndex((tab) => tab.id === id) - 1)];
  tabs.set({ all: rest, activeId: id === activeId ? (neighbour?.id ?? '') : activeId });
  if (rest.length === 0) addTab();
}

/** Goes to the query page and runs a query there, in the tab that already holds it or else in a new one. */
export function openQuery(text: string, title: string): void {
  const id = tabs.get().all.find((tab) => tab.text === text)?.id ?? addTab(text, title);
  selectTab(id);
  tabToRun.set(id);
  navigate('query');
}

export function openTable(name: string): void {
  openQuery(`SELECT *\nFROM ${identifier(name)}\nLIMIT 1000`, name);
}
