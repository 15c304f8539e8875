import { tagHighlighter, tags } from '@lezer/highlight';

/** Gives each kind of token its class in editor.css. */
export const colours = tagHighlighter([
  { tag: [tags.keyword, tags.bool, tags.null], class: 'token-keyword' },
  { tag: tags.string, class: 'token-string' },
  { tag: tags.number, class: 'token-number' },
  { tag: [tags.propertyName, tags.typeName, tags.special(tags.string)], class: 'token-name' },
  { tag: tags.comment, class: 'muted' },
]);
