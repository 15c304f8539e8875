import { Annotation, Compartment, type Extension } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { useEffect, useEffectEvent, useRef, useState, type ReactNode } from 'react';
import './editor.css';
import { setup } from './setup';

interface EditorProps {
  label: string;
  value: string;
  onChange: (value: string) => void;
  /** The language and keys. Keep it the same between renders unless it changes. */
  extension: Extension;
  onReady?: (view: EditorView) => void;
}

const fromOutside = Annotation.define<true>();

export function Editor({ label, value, onChange, extension, onReady }: EditorProps): ReactNode {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const [slot] = useState(() => new Compartment());
  const report = useEffectEvent(onChange);
  const create = useEffectEvent(() => {
    const created = new EditorView({
      parent: parent.current ?? undefined,
      doc: value,
      extensions: [
        slot.of(extension),
        setup,
        EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          if (docChanged && !transactions.some((change) => change.annotation(fromOutside)))
            report(state.doc.toString());
        }),
      ],
    });
    onReady?.(created);
    return created;
  });

  useEffect(() => {
    const created = create();
    view.current = created;
    return () => created.destroy();
  }, []);
  useEffect(() => view.current?.dispatch({ effects: slot.reconfigure(extension) }), [slot, extension]);
  useEffect(() => {
    if (view.current) replaceText(view.current, value);
  }, [value]);

  return <div className="editor" ref={parent} />;
}

/** Replaces only the part that differs, so that the cursor and the scroll position stay. */
function replaceText(view: EditorView, text: string): void {
  const old = view.state.doc.toString();
  if (old === text) return;
  const shorter = Math.min(old.length, text.length);
  let from = 0;
  while (from < shorter && old[from] === text[from]) from++;
  let tail = 0;
  while (tail < shorter - from && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  view.dispatch({
    changes: { from, to: old.length - tail, insert: text.slice(from, text.length - tail) },
    annotations: fromOutside.of(true),
  });
}
