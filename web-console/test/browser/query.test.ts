import { text } from 'node:stream/consumers';
import { beforeAll, beforeEach, expect, test } from 'vitest';
import {
  button,
  expectRows,
  expectText,
  field,
  gridRows,
  page,
  region,
  runQuery,
  seed,
  sql,
  typeInto,
  visit,
} from './harness';

/** A table n of the numbers from 1 to 1000, to make many rows from. */
const N = `WITH n AS (SELECT i FROM UNNEST(ARRAY[${Array.from({ length: 1000 }, (_, index) => index + 1).join()}]) AS t (i))`;
const ENDLESS = `${N} SELECT MAX(SIN(a.i * b.i + c.i * d.i)) FROM n a, n b, n c, n d`;

beforeAll(() =>
  seed('sales', [
    { time: '2025-01-01', city: 'Faro', units: 2 },
    { time: '2025-01-02', city: 'Faro', units: 3 },
    { time: '2025-01-02', city: 'Beja', units: 4 },
  ]),
);
beforeEach(() => visit('query'));

async function download(format: string): Promise<string> {
  const started = page.waitForEvent('download');
  await button(`Download ${format}`).click();
  return text(await (await started).createReadStream());
}

test('a result has its time, its rows scanned and a plan with timings', async () => {
  await runQuery('SELECT city, SUM(units) FROM sales GROUP BY 1 ORDER BY 1');
  await expectRows(['Beja | 4', 'Faro | 5']);
  await expectText(page.getByRole('status'), /2 rows in [\d.]+ m?s · 3 rows scanned/);
  await button('Plan').click();
  await expectText(field('Plan'), /Aggregate.* 2 [\d.]+ ms.*Scan sales/);
});

test('a mistake is underlined where it stands', async () => {
  await runQuery("SELECT 1;\n\nSELECT '🍵', city,\n  '🍵', unitz FROM sales");
  await expectText(page.getByRole('alert'), 'unitz');
  await expectText(page.locator('.cm-lintRange-error'), /^unitz$/);
});

test('the statement at the cursor runs, or else the selection', async () => {
  await typeInto('Query', "SELECT 'a;b';\nSELECT 2 + 3");
  await page.keyboard.press('ControlOrMeta+Enter');
  await expectRows(['5']);
  await page.keyboard.press('Home');
  for (const key of Array<string>('SELECT 2'.length).fill('Shift+ArrowRight')) await page.keyboard.press(key);
  await button('Run selection').click();
  await expectRows(['2']);
  await page.keyboard.press('Escape');
  await field('Query').press('ControlOrMeta+Home');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expectRows(['a;b']);
});

test('tables, columns and functions are completed, with their documentation', async () => {
  for (const [before, typed, completion] of [
    ['SELECT * FROM ', 'sal', 'sales'],
    ['SELECT * FROM sales WHERE ', 'unit', 'units'],
    ['SELECT ', 'mv_to_s', 'MV_TO_STRING'],
  ] as const) {
    await typeInto('Query', before);
    await page.keyboard.type(typed);
    await expectText(page.getByRole('option', { selected: true }), completion);
  }
  await expectText(page.locator('.cm-completionInfo'), /separator.*The elements joined/);
  await page.getByRole('option', { selected: true }).click();
  await expectText(field('Query'), /^SELECT MV_TO_STRING$/);
});

test('a native query gives rows', async () => {
  const aggregations = [{ type: 'longSum', name: 'sold', fieldName: 'units' }];
  await runQuery(
    JSON.stringify({
      queryType: 'timeseries',
      dataSource: 'sales',
      intervals: '2025/2026',
      granularity: 'day',
      aggregations,
    }),
  );
  await expectRows(['2025-01-01 00:00:00 | 2', '2025-01-02 00:00:00 | 7']);
});

test('SQL ingestion runs as a task', async () => {
  await runQuery('INSERT INTO copied SELECT * FROM sales PARTITIONED BY DAY');
  await expectText(region('Outcome'), /Succeeded.*Rows stored 3/);
  await button('Show rows of copied').waitFor();
});

test('tabs and history survive a reload', async () => {
  await runQuery('SELECT 41 + 1');
  await expectRows(['42']);
  await button('New tab').click();
  await typeInto('Query', 'SELECT unfinished');
  await page.reload();
  await expectText(field('Query'), 'SELECT unfinished');
  await button('Query 1').click();
  await expectText(field('Query'), 'SELECT 41 + 1');
  await button('History').click();
  await expectText(page.getByRole('complementary'), /SELECT 41 \+ 1.*1 row in/);
});

test('a query is canceled from its tab, and from the list of running ones', async () => {
  const running = (): Promise<unknown> => sql("SELECT COUNT(*) FROM sys.queries WHERE query LIKE 'WITH n%'");
  await runQuery(ENDLESS);
  await expect.poll(running).toEqual([[1]]);
  await button('Cancel').click();
  await expectText(region('Outcome'), 'The query was canceled');
  await expect.poll(running).toEqual([[0]]);

  await button('Run').click();
  await page.getByRole('link', { name: 'Tasks' }).click();
  await button('Cancel', region('Running queries')).click();
  await expectText(region('Running queries'), 'No query is running');
});

test('the grid holds 100,000 rows, and draws only those in sight', async () => {
  await runQuery(
    `${N} SELECT (a.i - 1) * 1000 + b.i AS id, 'row ' || b.i AS name FROM n a, n b WHERE a.i <= 100 ORDER BY 1`,
  );
  await expectText(page.getByRole('status'), '100,000 rows');
  await page.getByRole('grid').press('End');
  await expect.poll(() => gridRows()).toContain('100000 | row 1000');
  expect((await gridRows()).length).toBeLessThan(60);
});

test('a result too long for the grid says so, and is downloaded whole', async () => {
  await runQuery(`${N} SELECT b.i FROM n a, n b WHERE a.i <= 201`);
  await expectText(page.getByRole('status'), 'First 200,000 rows');
  expect((await download('CSV')).trimEnd().split('\n')).toHaveLength(201_001);
});

test('numbers keep every digit, and formulas stay text, in the grid and in downloads', async () => {
  await runQuery(
    `SELECT 9223372036854775807 AS id, CAST('1.50' AS DECIMAL(5, 2)) AS price, -1 AS loss, '=1+1' AS "@f", ARRAY['a', 'b'] AS list`,
  );
  await expectRows(['9223372036854775807 | 1.50 | -1 | =1+1 | [a b]']);
  expect(await download('CSV')).toBe(`id,price,loss,'@f,list\n9223372036854775807,1.50,-1,'=1+1,"[""a"",""b""]"\n`);
  expect(await download('JSON')).toBe(
    '[\n{"id":9223372036854775807,"price":1.50,"loss":-1,"@f":"=1+1","list":["a","b"]}\n]\n',
  );
});

test.each([
  ['Line', 0.9, 0.5],
  ['Bar', 0.75, 0.5],
  ['Pie', 0.48, 0.22],
])('one click makes a %s chart, whose points tell their values', async (shape, across, down) => {
  await runQuery('SELECT city, SUM(units) AS sold FROM sales GROUP BY 1 ORDER BY 1');
  await button(shape).click();
  const canvas = page.getByRole('img', { name: `A ${shape.toLowerCase()} chart of sold` }).locator('canvas');
  const { width = 0, height = 0 } = (await canvas.boundingBox()) ?? {};
  await canvas.hover({ position: { x: across * width, y: down * height } });
  await expectText(page.locator('.chart-tooltip'), 'Faro sold 5');
});
