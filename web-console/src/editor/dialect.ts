import { SQLDialect } from '@codemirror/lang-sql';
import { identifier } from '../util/quote';

const KEYWORDS = `all analyze and any array as asc between by case cast clustered create cross cube current delete desc
  distinct drop else end escape except exists explain extend fetch filter first following for from full group grouping
  having if ilike in inner insert intersect interval into is join key last left like limit materialized natural not nulls
  offset on only or order ordinality outer over overwrite partition partitioned pivot plan preceding primary qualify range
  replace right rollup row rows select set sets some table then to unbounded union unnest unpivot update using values view
  when where window with`.split(/\s+/);
const TYPES = 'bigint boolean date decimal double float integer json timestamp varchar'.split(' ');
const RESERVED = new Set([...KEYWORDS, ...TYPES, 'true', 'false', 'null']);

export const dialect = SQLDialect.define({ keywords: KEYWORDS.join(' '), types: TYPES.join(' ') });

/** A name as a person would write it: in quotes only if it may need them. */
export function shortIdentifier(name: string): string {
  return /^[a-z_]\w*$/i.test(name) && !RESERVED.has(name.toLowerCase()) ? name : identifier(name);
}
