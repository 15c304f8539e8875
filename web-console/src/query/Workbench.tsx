import { closeCompletion } from '@codemirror/autocomplete';
import { setDiagnostics } from '@codemirror/lint';
import { keymap, placeholder, EditorView } from '@codemirror/view';
import { Play, Square } from 'lucide-react';
import { useEffect, useMemo, useState, type ReactNode } from 'react';
import { ApiError } from '../api/http';
import { sqlEditing } from '../editor/completion';
import { Editor } from '../editor/Editor';
import { jsonEditing } from '../editor/json';
import { Button } from '../ui/Button';
import { savedStore, useStore } from '../util/store';
import { Outcome, RUN_KEYS } from './Outcome';
import { cancel, runAll, runs } from './runs';
import { Splitter } from './Splitter';
import { isNative, locate, statementsToRun } from './statements';
import { changeTab, tabToRun, type Tab } from './tabs';

const editorShare = savedStore('editorShare', 36);

/** Runs what the cursor or the selection points at, and underlines the mistake if the server finds one. */
async function runFrom(editor: EditorView, tab: string): Promise<void> {
  const { doc, selection } = editor.state;
  closeCompletion(editor);
  editor.dispatch(setDiagnostics(editor.state, []));
  const run = await runAll(tab, statementsToRun(doc.toString(), selection.main));
  if (run?.state !== 'failed' || !(run.error instanceof ApiError) || !run.error.position) return;
  if (!editor.state.doc.eq(doc)) return;
  const place = locate(run.statement, run.error.position);
  editor.dispatch(setDiagnostics(editor.state, [{ ...place, severity: 'error', message: run.error.message }]), {
    effects: EditorView.scrollIntoView(place.from),
  });
}

interface WorkbenchProps {
  tab: Tab;
  onEditor: (editor: EditorView) => void;
}

/** One tab's editor, above its result. */
export function Workbench({ tab, onEditor }: WorkbenchProps): ReactNode {
  const [editor, setEditor] = useState<EditorView>();
  const [hasSelection, setHasSelection] = useState(false);
  const run = useStore(runs)[tab.id];
  const share = useStore(editorShare);
  const isDue = useStore(tabToRun) === tab.id;
  const native = isNative(tab.text);
  const extension = useMemo(
    () => [
      native ? jsonEditing : sqlEditing,
      placeholder('Write SQL, or a native query in JSON'),
      keymap.of([
        {
          key: 'Mod-Enter',
          run: (view) => {
            void runFrom(view, tab.id);
            return true;
          },
        },
      ]),
      EditorView.updateListener.of(({ state }) => setHasSelection(!state.selection.main.empty)),
    ],
    [native, tab.id],
  );
  useEffect(() => {
    if (!editor) return;
    onEditor(editor);
    editor.focus();
  }, [editor, onEditor]);
  useEffect(() => {
    if (!editor || !isDue) return;
    tabToRun.set(null);
    void runFrom(editor, tab.id);
  }, [editor, isDue, tab.id]);

  return (
    <div className="workbench" style={{ gridTemplateRows: `${share}% auto minmax(0, 1fr)` }}>
      <div className="pane">
        <Editor
          label="Query"
          value={tab.text}
          onChange={(text) => changeTab(tab.id, { text })}
          extension={extension}
          onReady={setEditor}
        />
        <div className="run-bar row">
          {run?.state === 'running' ? (
            <Button icon={Square} onClick={() => cancel(tab.id)}>
              Cancel
            </Button>
          ) : (
            <Button
              look="primary"
              icon={Play}
              disabled={!tab.text.trim()}
              onClick={() => editor && void runFrom(editor, tab.id)}
            >
              {hasSelection ? 'Run selection' : 'Run'}
            </Button>
          )}
          <span className="hint">{RUN_KEYS}</span>
          <span className="hint push">{native ? 'Native JSON' : 'SQL'} · times in UTC</span>
        </div>
      </div>
      <Splitter percent={share} onMove={editorShare.set} />
      <section className="pane" aria-label="Outcome">
        <Outcome run={run} title={tab.title} />
      </section>
    </div>
  );
}
