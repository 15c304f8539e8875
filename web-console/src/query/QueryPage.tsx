import type { EditorView } from '@codemirror/view';
import { useState, type ReactNode } from 'react';
import { Segmented } from '../ui/controls';
import { HistoryList } from './HistoryList';
import './query.css';
import { SchemaTree } from './SchemaTree';
import { TabBar } from './TabBar';
import { useActiveTab } from './tabs';
import { Workbench } from './Workbench';

const SIDES = [
  { value: 'tables', label: 'Tables' },
  { value: 'history', label: 'History' },
];

export default function QueryPage(): ReactNode {
  const tab = useActiveTab();
  const [side, setSide] = useState('tables');
  const [editor, setEditor] = useState<EditorView>();
  function insert(text: string): void {
    editor?.dispatch(editor.state.replaceSelection(text));
    editor?.focus();
  }
  return (
    <div className="query-page">
      <h1 className="unseen">Query</h1>
      <aside aria-label="Tables and history">
        <Segmented label="Side panel" choices={SIDES} value={side} onChange={setSide} />
        {side === 'tables' ? <SchemaTree onInsert={insert} /> : <HistoryList />}
      </aside>
      <div className="pane">
        <TabBar />
        {tab && <Workbench key={tab.id} tab={tab} onEditor={setEditor} />}
      </div>
    </div>
  );
}
