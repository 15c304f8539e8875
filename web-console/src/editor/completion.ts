import { ifNotIn, type Completion, type CompletionContext, type CompletionResult } from '@codemirror/autocomplete';
import { keywordCompletionSource } from '@codemirror/lang-sql';
import type { Extension } from '@codemirror/state';
import { cache } from '../api/cache';
import { allFunctions, allTables, USER_SCHEMA, type SqlFunction, type Table } from '../api/catalog';
import { dialect, shortIdentifier } from './dialect';

export function tableReference({ schema, name }: Table): string {
  return (schema === USER_SCHEMA ? '' : `${shortIdentifier(schema)}.`) + shortIdentifier(name);
}

function documentation(heading: string, text: string): HTMLElement {
  const box = document.createElement('div');
  box.appendChild(document.createElement('pre')).textContent = heading;
  const paragraph = box.appendChild(document.createElement('p'));
  // Backticks mark code, so every other part is some.
  text.split('`').forEach((part, index) => {
    paragraph.appendChild(document.createElement(index % 2 ? 'code' : 'span')).textContent = part;
  });
  return box;
}

function forFunction({ name, signatures, topic, doc }: SqlFunction): Completion {
  return { label: name.toUpperCase(), detail: topic, info: () => documentation(signatures, doc) };
}

function forTable(table: Table, qualified: boolean): Completion {
  return {
    label: table.name,
    apply: qualified ? shortIdentifier(table.name) : tableReference(table),
    detail: table.schema === USER_SCHEMA ? (table.isView ? 'view' : 'table') : table.schema,
    boost: table.schema === USER_SCHEMA ? 1 : -1,
    info: () => documentation(tableReference(table), table.columns.map(({ name }) => name).join(', ')),
  };
}

function forColumns(table: Table): Completion[] {
  return table.columns.map(({ name, type }) => ({
    label: name,
    apply: shortIdentifier(name),
    detail: `${type} · ${table.name}`,
    boost: 2,
  }));
}

/** @param before the text up to the word that is being typed */
function optionsAt(before: string, text: string, tables: Table[], functions: SqlFunction[]): Completion[] {
  const qualifier = /(\w+)"?\.$/.exec(before)?.[1];
  const inSchema = tables.filter((table) => table.schema === qualifier);
  if (inSchema.length > 0) return inSchema.map((table) => forTable(table, true));
  const tableOptions = tables.map((table) => forTable(table, false));
  if (/\b(from|join|into|update)\s+$/i.test(before)) return tableOptions;
  // Until the query names a table, any of the user's may be meant.
  const words = new Set(text.split(/\W+/));
  const named = tables.filter(({ name }) => (/\W/.test(name) ? text.includes(name) : words.has(name)));
  const columns = (named.length > 0 ? named : tables.filter(({ schema }) => schema === USER_SCHEMA)).flatMap(
    forColumns,
  );
  return qualifier ? columns : [...columns, ...tableOptions, ...functions.map(forFunction)];
}

async function complete(context: CompletionContext): Promise<CompletionResult | null> {
  const from = context.matchBefore(/\w*/)?.from ?? context.pos;
  const text = context.state.doc.toString();
  const before = text.slice(Math.max(0, from - 100), from);
  if (from === context.pos && !context.explicit && !/[a-z_"]\.$/i.test(before)) return null;
  const [tables, functions] = await Promise.all([
    cache.query({ ...allTables, staleTime: 30_000 }).catch(() => []),
    cache.query(allFunctions).catch(() => []),
  ]);
  return { from, options: optionsAt(before, text, tables, functions), validFor: /^\w*$/ };
}

export const sqlEditing: Extension = [
  dialect.language,
  dialect.language.data.of({ autocomplete: keywordCompletionSource(dialect, true) }),
  dialect.language.data.of({
    autocomplete: ifNotIn(['String', 'Number', 'QuotedIdentifier', 'LineComment', 'BlockComment'], complete),
  }),
];
