import { useState, type ReactNode } from 'react';
import { Editor } from '../editor/Editor';
import { jsonEditing } from '../editor/json';
import { Badge } from '../ui/layout';
import { isObject, printJson, tryParseJson } from '../util/json';
import { changeSpec } from './draft';
import type { Spec } from './spec';

/** The spec as text. Typing here changes the forms, and the forms change the text. */
export default function SpecPanel({ spec }: { spec: Spec }): ReactNode {
  // What was typed stays as it is, even while it is not JSON, until something else changes the spec.
  const [typed, setTyped] = useState<{ text: string; spec: Spec; isValid: boolean }>();
  const current = typed?.spec === spec ? typed : { text: printJson(spec, 2), isValid: true };
  function onChange(text: string): void {
    const parsed = tryParseJson(text);
    const isValid = isObject(parsed);
    setTyped({ text, spec: isValid ? parsed : spec, isValid });
    if (isValid) changeSpec(() => parsed);
  }
  return (
    <aside className="spec-panel" aria-label="Spec">
      <div className="toolbar">
        <h2>Spec</h2>
        {current.isValid ? (
          <span className="hint clip">Edit it, or paste one of your own.</span>
        ) : (
          <Badge tone="bad">Not a JSON object, so not applied</Badge>
        )}
      </div>
      <Editor label="JSON spec" value={current.text} onChange={onChange} extension={jsonEditing} />
    </aside>
  );
}
