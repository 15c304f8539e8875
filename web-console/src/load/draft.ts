import { discardUpload } from '../api/uploads';
import { setAt, type Json, type Path } from '../util/json';
import { savedStore } from '../util/store';
import { objectAt, SOURCE, withoutSecrets, type Spec } from './spec';

export type StepName = 'source' | 'parse' | 'time' | 'transform' | 'columns' | 'rollup' | 'task';

/** The load that is being put together. */
export interface Draft {
  step: StepName;
  spec: Spec;
  /** The size of the input, where it is known, to measure progress by. */
  totalBytes?: number;
  task?: string;
}

const BLANK: Draft = { step: 'source', spec: {} };

export const draft = savedStore('load', BLANK, (value) => ({ ...value, spec: withoutSecrets(value.spec) }));

export function goTo(step: StepName): void {
  draft.update((value) => ({ ...value, step }));
}

export function changeSpec(change: (spec: Spec) => Spec): void {
  draft.update((value) => ({ ...value, spec: change(value.spec) }));
}

export function setField(path: Path, value: Json | undefined): void {
  changeSpec((spec) => setAt(spec, path, value));
}

export function startOver(next: Draft = BLANK): void {
  const { spec, task } = draft.get();
  // A task may still be reading the file. The server sweeps it in time.
  if (!task) discardUpload(objectAt(spec, SOURCE));
  draft.set(next);
}
