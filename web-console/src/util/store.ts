import { useSyncExternalStore } from 'react';
import { parseJson, printJson } from './json';

const PREFIX = 'henge.';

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
 * A store that survives a reload.
 *
 * @param toSave leaves out what must not be written to disk
 */
export function savedStore<T>(name: string, initial: T, toSave: (value: T) => unknown = (value) => value): Store<T> {
  const store = new Store(read(PREFIX + name, initial));
  store.subscribe(() => write(PREFIX + name, toSave(store.get())));
  return store;
}

/** A saved store that follows the console's other windows, so that none overwrites what another has added. */
export function sharedStore<T>(name: string, initial: T): Store<T> {
  const store = new Store(read(PREFIX + name, initial));
  let isFromOtherWindow = false;
  store.subscribe(() => {
    if (!isFromOtherWindow) write(PREFIX + name, store.get());
  });
  addEventListener('storage', ({ key }) => {
    if (key !== PREFIX + name) return;
    isFromOtherWindow = true;
    store.set(read(key, initial));
    isFromOtherWindow = false;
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
