import { ArrowLeft, Braces, Plus, RotateCcw } from 'lucide-react';
import { lazy, Suspense, useState, type ComponentType, type ReactNode } from 'react';
import { TaskReport } from '../tasks/TaskReport';
import { Button } from '../ui/Button';
import { useStore } from '../util/store';
import { ColumnsStep } from './ColumnsStep';
import { hasSource } from './connect';
import { draft, goTo, startOver, type StepName } from './draft';
import './load.css';
import { ParseStep } from './ParseStep';
import { RollupStep } from './RollupStep';
import { SourceStep } from './SourceStep';
import type { Spec } from './spec';
import { TimeStep } from './TimeStep';
import { TransformStep } from './TransformStep';

const SpecPanel = lazy(() => import('./SpecPanel'));

const STEPS: { name: StepName; label: string; content: ComponentType<{ spec: Spec }> }[] = [
  { name: 'source', label: 'Source', content: SourceStep },
  { name: 'parse', label: 'Parse', content: ParseStep },
  { name: 'time', label: 'Time', content: TimeStep },
  { name: 'transform', label: 'Transform', content: TransformStep },
  { name: 'columns', label: 'Columns', content: ColumnsStep },
  { name: 'rollup', label: 'Roll-up', content: RollupStep },
  { name: 'task', label: 'Report', content: TaskStep },
];

export default function LoadPage(): ReactNode {
  const { step, spec, task } = useStore(draft);
  const [showsSpec, setShowsSpec] = useState(false);
  const current = STEPS.find(({ name }) => name === step);
  const isOpen = (name: StepName): boolean =>
    name === 'source' || (name === 'task' ? task !== undefined : hasSource(spec));
  return (
    <div className="load-page">
      <div className="toolbar">
        <nav className="steps" aria-label="Steps">
          {STEPS.map(({ name, label }, index) => (
            <button
              key={name}
              type="button"
              aria-current={name === step ? 'step' : undefined}
              disabled={!isOpen(name)}
              onClick={() => goTo(name)}
            >
              <span aria-hidden>{index + 1}</span>
              {label}
            </button>
          ))}
        </nav>
        <div className="row push">
          <Button look="quiet" icon={RotateCcw} disabled={!hasSource(spec)} onClick={() => startOver()}>
            Start over
          </Button>
          <Button icon={Braces} aria-pressed={showsSpec} onClick={() => setShowsSpec(!showsSpec)}>
            JSON spec
          </Button>
        </div>
      </div>
      <div className="load-body">
        {current && <current.content key={String(hasSource(spec))} spec={spec} />}
        <Suspense>{showsSpec && <SpecPanel spec={spec} />}</Suspense>
      </div>
    </div>
  );
}

function TaskStep(): ReactNode {
  const { task = '', totalBytes } = useStore(draft);
  return (
    <div className="task-step">
      <div className="page">
        <header className="row">
          <h1>Report</h1>
          <div className="row push">
            <Button look="quiet" icon={ArrowLeft} onClick={() => goTo('rollup')}>
              Back to the settings
            </Button>
            <Button look="quiet" icon={Plus} onClick={() => startOver()}>
              Load other data
            </Button>
          </div>
        </header>
        <TaskReport id={task} totalBytes={totalBytes} />
      </div>
    </div>
  );
}
