import { randomId } from '../api/http';
import { identifier } from '../util/quote';
import { navigate } from '../util/route';
import { savedStore, sharedStore, Store, useStore } from '../util/store';

export interface Tab {
  id: string;
  title: string;
  text: string;
}

export const tabs = sharedStore<Tab[]>('queryTabs', [{ id: 'first', title: 'Query 1', text: '' }]);
const activeId = savedStore('activeTab', '');

/** The tab whose query is to run as soon as it is shown. It is not saved, so that a reload runs nothing. */
export const tabToRun = new Store<string | null>(null);

export const selectTab = activeId.set;

export function useActiveTab(): Tab | undefined {
  const all = useStore(tabs);
  const id = useStore(activeId);
  return all.find((tab) => tab.id === id) ?? all[0];
}

export function addTab(text = '', title?: string): string {
  const numbers = tabs.get().map((tab) => Number(/^Query (\d+)$/.exec(tab.title)?.[1] ?? 0));
  const tab = { id: randomId(), title: title ?? `Query ${Math.max(0, ...numbers) + 1}`, text };
  tabs.update((all) => [...all, tab]);
  selectTab(tab.id);
  return tab.id;
}

export function changeTab(id: string, change: Partial<Tab>): void {
  tabs.update((all) => all.map((tab) => (tab.id === id ? { ...tab, ...change } : tab)));
}

export function closeTab(id: string): void {
  const before = tabs.get()[tabs.get().findIndex((tab) => tab.id === id) - 1];
  tabs.update((all) => all.filter((tab) => tab.id !== id));
  if (before && id === activeId.get()) selectTab(before.id);
  if (tabs.get().length === 0) addTab();
}

/** Goes to the query page and runs a query there, in the tab that already holds it or else in a new one. */
export function openQuery(text: string, title: string): void {
  const id = tabs.get().find((tab) => tab.text === text)?.id ?? addTab(text, title);
  selectTab(id);
  tabToRun.set(id);
  navigate('query');
}

export function openTable(name: string): void {
  openQuery(`SELECT *\nFROM ${identifier(name)}\nLIMIT 1000`, name);
}
