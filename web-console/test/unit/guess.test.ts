import { expect, test } from 'vitest';
import { guessDimension, guessFormat, guessTimeFormat, guessTimestamp } from '../../src/load/guess';
import { NO_TIME } from '../../src/load/spec';
import type { Json, JsonObject } from '../../src/util/json';

test.each<[string[], JsonObject]>([
  [['{"a": 1}'], { type: 'json' }],
  [['a,b', '"x;y",2'], { type: 'csv' }],
  [['price;note, long', '1,5;a, b, c'], { type: 'csv', delimiter: ';' }],
  [['a\tb', '1\t2'], { type: 'tsv' }],
  [['name', 'x'], { type: 'csv' }],
  [['Sales, 2025', '', 'a;b', '1;2', '3;4'], { type: 'csv', delimiter: ';', skipHeaderRows: 2 }],
  [['Sales,,', ',,', 'a,b,c', '1,2,3'], { type: 'csv', skipHeaderRows: 2 }],
  [[',a', 'x,y'], { type: 'csv' }],
  [['price', '1,5', '2,5'], { type: 'csv' }],
  [['a\tb', '"two', 'lines"\t2'], { type: 'csv', delimiter: '\t' }],
  [['a\tb', '"Heroes"\t12" single'], { type: 'tsv' }],
  [['', '{"a": 1}'], { type: 'json' }],
])('the format of %j', (lines, format) => {
  expect({ ...guessFormat(lines), findColumnsFromHeader: undefined }).toEqual(format);
});

test.each<[Json[], string]>([
  [['2025-01-31 10:00', 'soon', '2025-02-01'], 'auto'],
  [['1/2/2025', '13/2/2025'], 'd/M/yyyy'],
  [['1/2/2025 9:30', '2/13/2025 9:30'], 'M/d/yyyy H:mm'],
  [['31 Jan 2025', '3 February 2025'], 'd MMM yyyy'],
  [['1/31/25 1:05 PM'], 'M/d/yy h:mm a'],
  [['31-01-2025'], 'd-M-yyyy'],
  [[1_735_689_600], 'posix'],
  [['1735689600000'], 'millis'],
  [[20_250_131], 'yyyyMMdd'],
])('the times %j are read as %s', (values, format) => {
  expect(guessTimeFormat(values)).toBe(format);
});

test('a number is a time only in a column that is named like one', () => {
  const guess = (input: JsonObject): JsonObject => guessTimestamp({ data: [{ file: '', line: 1, input }] });
  expect(guess({ phone: 2_125_550_100 })).toBe(NO_TIME);
  expect(guess({ born: '1990-01-01', created_at: 1_735_689_600 })).toEqual({ column: 'created_at', format: 'posix' });
});

test.each<[Json[], string]>([
  [['1', '-9223372036854775808'], 'long'],
  [['1', '2.5e3'], 'double'],
  [['1', '007'], 'string'],
  [['9223372036854775808'], 'string'],
  [['9007199254740993', '0.5'], 'string'],
  [[], 'string'],
  [[[1, 2]], 'auto'],
  [[{ a: 1 }], 'json'],
])('the values %j make a %s', (values, type) => {
  expect(guessDimension('x', values, true).type).toBe(type);
});
