import { expect, test } from 'vitest';
import type { Result } from '../../src/api/result';
import { toCsv, toJson } from '../../src/query/download';
import { guessMapping, toFigure } from '../../src/query/toFigure';
import type { Json } from '../../src/util/json';

function result(columns: string[], rows: Json[][]): Result {
  return {
    columns: columns.map((column) => column.split(' ')).map(([name = '', type = '']) => ({ name, type })),
    rows,
  };
}

test.each(['=1', '+1', '-1', '@a', '\t1', '  =1'])('the text %j stays text in a spreadsheet', (text) => {
  expect(toCsv(result(['a VARCHAR'], [[text]]))).toBe(`a\n'${text}\n`);
});

test('JSON loses no column whose name repeats', () => {
  expect(toJson(result(['a', 'a'], [[1, 2]]))).toContain('{"a":1,"a_2":2}');
});

test('text splits a trend into series, in order of time', () => {
  const [first, second] = ['2025-01-01T00:00:00.000Z', '2025-01-02T00:00:00.000Z'];
  const sales = result(
    ['day TIMESTAMP', 'city VARCHAR', 'n BIGINT'],
    [
      [second, 'Faro', 1],
      [first, 'Faro', 2],
      [second, 'Beja', 3],
    ],
  );
  expect(toFigure(sales, guessMapping(sales), 'line').figure).toMatchObject({
    labels: [first, second],
    series: [
      { name: 'Faro', values: [2, 1] },
      { name: 'Beja', values: [null, 3] },
    ],
  });
});

test('a pie keeps its total when it has too many slices', () => {
  const many = result(
    ['name VARCHAR', 'n BIGINT'],
    Array.from({ length: 20 }, (_, index) => [`name ${index}`, 1]),
  );
  const { labels, series } = toFigure(many, guessMapping(many), 'pie').figure;
  expect([labels.at(-1), series[0]?.values.at(-1)]).toEqual(['All others', 8]);
});

test('a row of one empty cell is not a blank line in CSV', () => {
  expect(toCsv({ columns: [{ name: 'a', type: 'VARCHAR' }], rows: [[null], ['x']] })).toBe('a\n""\nx\n');
});
