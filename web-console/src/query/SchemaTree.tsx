import { useQuery } from '@tanstack/react-query';
import { ChevronRight, Play } from 'lucide-react';
import { Fragment, useState, type ReactNode } from 'react';
import { allTables, USER_SCHEMA, type Table } from '../api/catalog';
import { tableReference } from '../editor/completion';
import { shortIdentifier } from '../editor/dialect';
import { IconButton } from '../ui/Button';
import { Input } from '../ui/controls';
import { Loaded } from '../ui/states';
import { TypeIcon } from '../ui/TypeIcon';
import { href } from '../util/route';
import { openQuery } from './tabs';

type Insert = (text: string) => void;

/** With few tables there is room to show their columns from the start. */
const MAX_TABLES_OPEN = 3;

export function SchemaTree({ onInsert }: { onInsert: Insert }): ReactNode {
  const [search, setSearch] = useState('');
  const matches = ({ name }: { name: string }): boolean => name.toLowerCase().includes(search.toLowerCase());

  function tree(tables: Table[]): ReactNode {
    const found = tables.flatMap((table) => {
      const columns = matches(table) ? table.columns : table.columns.filter(matches);
      return columns.length > 0 ? [{ ...table, columns }] : [];
    });
    const own = found.filter(({ schema }) => schema === USER_SCHEMA);
    const system = found.filter(({ schema }) => schema !== USER_SCHEMA);
    const node = (table: Table, isOpen: boolean): ReactNode => (
      <TableNode key={tableReference(table)} table={table} isOpen={isOpen || search !== ''} onInsert={onInsert} />
    );
    return (
      <div className="side-list">
        {own.map((table) => node(table, own.length <= MAX_TABLES_OPEN))}
        {own.length === 0 && !search && (
          <p className="hint">
            No tables yet. <a href={href('load')}>Load some data</a>.
          </p>
        )}
        {found.length === 0 && <p className="hint">Nothing has that name.</p>}
        {Array.from(
          Map.groupBy(system, ({ schema }) => schema),
          ([schema, members]) => (
            <Fragment key={schema}>
              <h2>{schema}</h2>
              {members.map((table) => node(table, false))}
            </Fragment>
          ),
        )}
      </div>
    );
  }

  return (
    <>
      <Input
        type="search"
        aria-label="Find a table or column"
        placeholder="Find a table or column"
        value={search}
        onChange={setSearch}
      />
      <Loaded from={useQuery(allTables)}>{tree}</Loaded>
    </>
  );
}

function TableNode({ table, isOpen, onInsert }: { table: Table; isOpen: boolean; onInsert: Insert }): ReactNode {
  const reference = tableReference(table);
  const [toggled, setToggled] = useState<boolean>();
  const isExpanded = toggled ?? isOpen;
  return (
    <div className="table-node">
      <div className="row">
        <button
          type="button"
          className="row"
          title={reference}
          aria-expanded={isExpanded}
          onClick={() => setToggled(!isExpanded)}
        >
          <ChevronRight />
          <span className="clip">{table.name}</span>
        </button>
        <IconButton
          icon={Play}
          label={`Show rows of ${table.name}`}
          onClick={() => openQuery(`SELECT *\nFROM ${reference}\nLIMIT 1000`, table.name)}
        />
      </div>
      {isExpanded &&
        table.columns.map(({ name, type }) => (
          <button
            key={name}
            type="button"
            className="column row"
            title={`Insert ${name}`}
            onClick={() => onInsert(shortIdentifier(name))}
          >
            <TypeIcon type={type} />
            <span className="clip">{name}</span>
            <span className="push">{type.toLowerCase().replace(/^complex<(.*)>$/, '$1')}</span>
          </button>
        ))}
    </div>
  );
}
