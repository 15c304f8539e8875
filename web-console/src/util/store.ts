import { useSyncExternalStore } from 'react';
import { parseJson, printJson } from './json';

/** State that outlives the page that shows it. */
export class Store<T> {
  private readonly listeners = new Set<() => void>();

  constructor(private value: T) {}

  readonly get = (): T => this.value;

  readonly set = (value: T): void => {
    this.value = value;
    for (const listener of this.listeners) listener();
  };

  readonly update = (change: (value: T) => T): void => this.set(change(this.value));

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };
}

export function useStore<T>(store: Store<T>): T {
  return useSyncExternalStore(store.subscribe, store.get);
}

/**
 * A store that survives a reload, and that the browser's other tabs share.
 *
 * @param toSave leaves out what must not be written to disk
 */
export function savedStore<T>(name: string, initial: T, toSave: (value: T) => unknown = (value) => value): Store<T> {
  const key = `henge.${name}`;
  const store = new Store(read(key, initial));
  let isFromOtherTab = false;
  store.subscribe(() => {
    if (!isFromOtherTab) write(key, toSave(store.get()));
  });
  addEventListener('storage', (event) => {
    if (event.key !== key) return;
    isFromOtherTab = true;
    store.set(read(key, initial));
    isFromOtherTab = false;
  });
  return store;
}

function read<T>(key: string, fallback: T): T {
  try {
    const text = localStorage.getItem(key);
    return text === null ? fallback : (parseJson(text) as T);
  } catch {
    return fallback;
  }
}

function write(key: string, value: unknown): void {
  try {
    localStorage.setItem(key, printJson(value));
  } catch {
    // Storage is full or forbidden. The state still lasts until the next reload.
  }
}
