import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../ui/Button';
import { goTo, type StepName } from './draft';

interface StepLayoutProps {
  title: string;
  intro: string;
  preview: ReactNode;
  footer: ReactNode;
  children: ReactNode;
}

/** A step's form, beside the rows that it gives. */
export function StepLayout({ title, intro, preview, footer, children }: StepLayoutProps): ReactNode {
  return (
    <>
      <div className="step-form">
        <div className="stack">
          <header>
            <h1>{title}</h1>
            <p className="muted">{intro}</p>
          </header>
          {children}
        </div>
        <footer className="stack">{footer}</footer>
      </div>
      <div className="previews">{preview}</div>
    </>
  );
}

export function Next({ step, children }: { step: StepName; children: string }): ReactNode {
  return (
    <Button look="primary" onClick={() => goTo(step)}>
      Next: {children}
      <ArrowRight />
    </Button>
  );
}
