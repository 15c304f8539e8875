import { expect, test } from 'vitest';
import { guessSchema } from '../../src/load/connect';
import { doubtsAbout } from '../../src/load/doubts';
import { EXACT_NUMBERS, newSpec } from '../../src/load/spec';
import { getAt } from '../../src/util/json';

function doubtsFor(name: string, values: string[], complete = true): string[] {
  const data = values.map((value, line) => ({ file: '', line, input: { [name]: value } }));
  const sample = { data, survey: { numRowsRead: data.length, complete, examples: {} } };
  const spec = newSpec({}, { type: 'csv', findColumnsFromHeader: true, delimiter: ';' }, 'sales');
  return doubtsAbout(guessSchema(spec, sample), sample, undefined);
}

test.each([
  ['day', ['1/2/2025', '3/4/2025'], 'month first'],
  ['day', ['45688'], 'All rows get the same time'],
  ['2025-01-31', ['x'], 'The header holds "2025-01-31"'],
  ['price', ['2', '1,5'], 'because of "1,5"'],
  ['price', ['2', '3', 'N/A'], 'because of "N/A"'],
  ['units', ['2', '1.500'], 'marks thousands'],
  ['amount', ['12345678901234567.89'], 'will round'],
])('%s with %j is doubted', (name, values, doubt) => {
  expect(doubtsFor(name, values)).toEqual([expect.stringContaining(doubt)]);
});

test.each([
  ['day', ['1/2/2025', '13/4/2025']],
  ['day', ['1/2/2025', '4/13/2025']],
  ['code', ['007', '12']],
  ['price', ['1.500', '2.25']],
  ['2025', ['Faro']],
])('%s with %j is not doubted', (name, values) => {
  expect(doubtsFor(name, values)).toEqual([]);
});

test('guesses from a part of the input say so', () => {
  expect(doubtsFor('n', ['1', '2'], false)).toEqual([expect.stringContaining('the first 2 rows')]);
});

test.each([
  [true, undefined],
  [false, true],
])('with a survey whose completeness is %s, exactNumbers is %s', (complete, exact) => {
  const sample = {
    data: [{ file: '', line: 1, input: { n: '1' } }],
    survey: { numRowsRead: 1, complete, examples: {} },
  };
  expect(getAt(guessSchema(newSpec({}, { type: 'csv' }, 't'), sample), EXACT_NUMBERS)).toBe(exact);
});
