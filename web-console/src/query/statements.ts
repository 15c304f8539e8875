import type { Position } from '../api/http';
import { dialect } from '../editor/dialect';

/** A query, and where it starts in the editor. */
export interface Statement {
  text: string;
  from: number;
}

export function isNative(text: string): boolean {
  return /^\s*\{/.test(text);
}

/** Whether it is SQL that only reads. */
export function isSelect(text: string): boolean {
  return /^(select|with|values|\()/i.test(text);
}

/** Whether it is SQL ingestion, which runs as a task. */
export function isIngestion(text: string): boolean {
  const code = text.replace(/'[^']*'|"[^"]*"|--.*/g, ' ');
  return /^(insert|replace)\b.*\bpartitioned\s+by\b/is.test(code);
}

function split(text: string, offset: number): Statement[] {
  if (isNative(text)) return [{ text, from: offset }];
  return dialect.language.parser
    .parse(text)
    .topNode.getChildren('Statement')
    .map(({ from, to }) => ({ text: text.slice(from, to).replace(/;$/, ''), from: offset + from }))
    .filter((statement) => statement.text !== '');
}

/** The statements that are selected, or else the last one that starts before the cursor. */
export function statementsToRun(text: string, selection: { from: number; to: number }): Statement[] {
  if (selection.from < selection.to) return split(text.slice(selection.from, selection.to), selection.from);
  const all = split(text, 0);
  const atCursor = all.findLast(({ from }) => from <= selection.from) ?? all[0];
  return atCursor ? [atCursor] : [];
}

/** The word in the editor at which the server found a mistake. At the end of the text, that is the last word. */
export function locate({ text, from }: Statement, { line, column }: Position): { from: number; to: number } {
  const lineStart = text.split('\n', line - 1).reduce((length, each) => length + each.length + 1, 0);
  // The server counts characters, of which JavaScript counts some as two.
  const start =
    lineStart +
    Array.from(text.slice(lineStart))
      .slice(0, column - 1)
      .join('').length;
  const word = /^("[^"]*"|'[^']*'|\w+|\S)/.exec(text.slice(start))?.[0];
  if (word) return { from: from + start, to: from + start + word.length };
  return { from: from + Math.max(0, text.search(/\S+\s*$/)), to: from + text.trimEnd().length };
}
