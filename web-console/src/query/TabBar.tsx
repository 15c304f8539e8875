import { LoaderCircle, Plus, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { IconButton } from '../ui/Button';
import { useStore } from '../util/store';
import { forget, runs } from './runs';
import { addTab, changeTab, closeTab, selectTab, tabs, useActiveTab, type Tab } from './tabs';

export function TabBar(): ReactNode {
  const all = useStore(tabs);
  const active = useActiveTab();
  return (
    <div className="tab-bar" role="group" aria-label="Tabs">
      {all.map((tab) => (
        <TabLabel key={tab.id} tab={tab} isActive={tab === active} />
      ))}
      <IconButton icon={Plus} label="New tab" onClick={() => addTab()} />
    </div>
  );
}

function TabLabel({ tab, isActive }: { tab: Tab; isActive: boolean }): ReactNode {
  const [isRenaming, setRenaming] = useState(false);
  const isRunning = useStore(runs)[tab.id]?.state === 'running';
  function rename(title: string): void {
    changeTab(tab.id, { title: title.trim() || tab.title });
    setRenaming(false);
  }
  function close(): void {
    forget(tab.id);
    closeTab(tab.id);
  }
  return (
    <div className={isActive ? 'tab active' : 'tab'}>
      {isRunning && !isActive && <LoaderCircle className="spin" />}
      {isRenaming ? (
        <input
          autoFocus
          aria-label="Name of the tab"
          defaultValue={tab.title}
          onBlur={(event) => rename(event.target.value)}
          onKeyDown={({ key, currentTarget }) => {
            if (key === 'Escape') currentTarget.value = tab.title;
            if (key === 'Enter' || key === 'Escape') currentTarget.blur();
          }}
        />
      ) : (
        <button
          type="button"
          className="title clip"
          title="Double-click or press F2 to rename"
          aria-current={isActive}
          onClick={() => selectTab(tab.id)}
          onDoubleClick={() => setRenaming(true)}
          onKeyDown={({ key }) => setRenaming(key === 'F2')}
        >
          {tab.title}
        </button>
      )}
      <IconButton icon={X} label={`Close ${tab.title}`} onClick={close} />
    </div>
  );
}
