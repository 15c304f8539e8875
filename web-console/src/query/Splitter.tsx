import type { ReactNode } from 'react';

const STEPS: Partial<Record<string, number>> = { ArrowUp: -5, ArrowDown: 5 };

/** The line between two panes. It is dragged, or moved with the arrow keys, to a percentage of its parent's height. */
export function Splitter({ percent, onMove }: { percent: number; onMove: (percent: number) => void }): ReactNode {
  const move = (to: number): void => onMove(Math.round(Math.min(Math.max(to, 15), 85)));
  return (
    <div
      className="splitter"
      role="separator"
      tabIndex={0}
      aria-label="Height of the editor"
      aria-valuenow={percent}
      onKeyDown={({ key }) => move(percent + (STEPS[key] ?? 0))}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={({ currentTarget, pointerId, clientY }) => {
        const box = currentTarget.parentElement?.getBoundingClientRect();
        if (box && currentTarget.hasPointerCapture(pointerId)) move((100 * (clientY - box.top)) / box.height);
      }}
    />
  );
}
