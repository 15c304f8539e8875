import { sharedStore, Store } from '../util/store';

export type Theme = 'light' | 'dark';

const system = matchMedia('(prefers-color-scheme: dark)');
const choice = sharedStore<Theme | null>('theme', null);

/** The theme on show: the one that was chosen, or else the system's. */
export const theme = new Store<Theme>('light');

export function toggleTheme(): void {
  choice.set(theme.get() === 'dark' ? 'light' : 'dark');
}

function apply(): void {
  const shown = choice.get() ?? (system.matches ? 'dark' : 'light');
  document.documentElement.dataset.theme = shown;
  theme.set(shown);
}

system.addEventListener('change', apply);
choice.subscribe(apply);
apply();
