import {
  Activity,
  Compass,
  House,
  Layers,
  MapPinOff,
  Moon,
  SquareTerminal,
  Sun,
  Table2,
  Upload,
  type LucideIcon,
} from 'lucide-react';
import { lazy, Suspense, useEffect, type ComponentType, type ReactNode } from 'react';
import { HomePage } from '../home/HomePage';
import { IconButton } from '../ui/Button';
import { Empty, Loading } from '../ui/states';
import { href, useRoute, type PageName } from '../util/route';
import { useStore } from '../util/store';
import { ErrorBoundary } from './ErrorBoundary';
import logo from './logo.svg';
import './shell.css';
import { theme, toggleTheme } from './theme';

const PAGES: { name: PageName; label: string; icon: LucideIcon; content: ComponentType }[] = [
  { name: '', label: 'Home', icon: House, content: HomePage },
  { name: 'load', label: 'Load', icon: Upload, content: lazy(() => import('../load/LoadPage')) },
  { name: 'query', label: 'Query', icon: SquareTerminal, content: lazy(() => import('../query/QueryPage')) },
  { name: 'explore', label: 'Explore', icon: Compass, content: lazy(() => import('../explore/ExplorePage')) },
  { name: 'tables', label: 'Tables', icon: Table2, content: lazy(() => import('../tables/TablesPage')) },
  { name: 'views', label: 'Views', icon: Layers, content: lazy(() => import('../views/ViewsPage')) },
  { name: 'tasks', label: 'Tasks', icon: Activity, content: lazy(() => import('../tasks/TasksPage')) },
];

export function App(): ReactNode {
  const route = useRoute();
  const page = PAGES.find(({ name }) => name === route.page);
  useEffect(() => {
    document.title = page?.name ? `${page.label} · Henge` : 'Henge';
  }, [page]);
  return (
    <div className="shell">
      <Navigation current={route.page} />
      <main>
        <ErrorBoundary key={route.page}>
          <Suspense fallback={<Loading />}>
            {page ? <page.content /> : <Empty icon={MapPinOff} title="There is no such page" />}
          </Suspense>
        </ErrorBoundary>
      </main>
    </div>
  );
}

function Navigation({ current }: { current: string }): ReactNode {
  const isDark = useStore(theme) === 'dark';
  return (
    <nav className="rail" aria-label="Pages">
      <img src={logo} alt="Henge" width={32} height={32} />
      {PAGES.map(({ name, label, icon: Icon }) => (
        <a key={name} href={href(name)} aria-current={name === current ? 'page' : undefined}>
          <Icon />
          {label}
        </a>
      ))}
      <IconButton
        icon={isDark ? Sun : Moon}
        label={`Use the ${isDark ? 'light' : 'dark'} theme`}
        onClick={toggleTheme}
      />
    </nav>
  );
}
