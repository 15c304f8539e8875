import { lazy, Suspense, type ReactNode } from 'react';
import { Loading } from '../ui/states';
import './chart.css';
import type { Figure } from './figure';

// ECharts is larger than the rest of the console, so it is fetched with the first chart.
const Canvas = lazy(() => import('./Canvas'));

export function Chart({ label, figure }: { label: string; figure: Figure }): ReactNode {
  return (
    <div className="chart" role="img" aria-label={label}>
      <Suspense fallback={<Loading />}>
        <Canvas figure={figure} />
      </Suspense>
    </div>
  );
}
