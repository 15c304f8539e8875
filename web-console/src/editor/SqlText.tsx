import { highlightCode } from '@lezer/highlight';
import type { ReactNode } from 'react';
import './editor.css';
import { colours } from './colours';
import { dialect } from './dialect';

/** SQL to be read, in the editor's colours. */
export function SqlText({ sql }: { sql: string }): ReactNode {
  const parts: ReactNode[] = [];
  const add = (text: string, className?: string): void => {
    parts.push(
      <span key={parts.length} className={className}>
        {text}
      </span>,
    );
  };
  highlightCode(sql, dialect.language.parser.parse(sql), colours, add, () => add('\n'));
  return <pre className="sql-text">{parts}</pre>;
}
