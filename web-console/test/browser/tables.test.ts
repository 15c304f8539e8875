import { expect, test } from 'vitest';
import { button, expectText, field, page, region, seed, sql, visit } from './harness';

const ROWS = [
  { time: '2020-01-01T01:00', city: 'Faro', units: 1 },
  { time: '2020-01-01T02:00', city: 'Faro', units: 2 },
  { time: '2020-01-01T03:00', city: 'Faro', units: 4 },
  { time: '2020-01-02T01:00', units: 9 },
];

const segmentsOf = (table: string): Promise<unknown> =>
  sql(`SELECT COUNT(*) FROM sys.segments WHERE datasource = '${table}'`);

test('a table shows its size, roll-up, segments and a profile of each column', async () => {
  const metricsSpec = [{ type: 'longSum', name: 'units', fieldName: 'units' }];
  await seed('summed', ROWS, { metricsSpec, granularitySpec: { queryGranularity: 'day' } });
  await visit('tables');
  await page.getByRole('link', { name: 'summed', exact: true }).click();
  await expectText(page.locator('.stats'), /Rows 2 Size [\d.]+ K?B Segments 2 Roll-up.* 2 to 1/);
  await expectText(region('Columns'), 'city VARCHAR 1 50% Faro 50% units BIGINT 2 0% 7 to 9');
  await region('Segments').getByRole('img').press('ArrowRight');
  await expectText(region('Segments'), '2020-01-01 to 2020-01-02 · 1 segment · 1 row');
});

test('compaction merges segments, and is listed as a task', async () => {
  await seed('scattered', ROWS);
  await visit('tables?name=scattered');
  await button('Compact').click();
  await field('Time chunks').selectOption('Months');
  await button('Compact', page.getByRole('dialog')).click();
  await expectText(page.getByRole('status'), 'Succeeded Compaction of scattered');
  expect(await segmentsOf('scattered')).toEqual([[1]]);
  await visit('tasks');
  await expectText(region('Latest tasks'), /Compaction of scattered Succeeded.*Load of scattered Succeeded/);
});

test('retention drops what is older', async () => {
  await seed('aging', [...ROWS, { time: new Date(), units: 1 }]);
  await visit('tables?name=aging');
  await button('Retention').click();
  await field('Keep rows for').selectOption('30 days');
  await button('Save, and drop older rows').click();
  await expectText(page.locator('.stats'), /Rows 1 .*Kept for 30 days/);
});

test('a table is dropped only once its name is typed', async () => {
  await seed('doomed', ROWS);
  await visit('tables?name=doomed');
  await button('Drop').click();
  expect(await button('Drop table').isDisabled()).toBe(true);
  await field("Type the table's name to confirm").fill('doomed');
  await page.keyboard.press('Enter');
  await page.waitForURL(/#\/tables$/);
  expect(await segmentsOf('doomed')).toEqual([[0]]);
});

test('a table made in SQL needs no time, no segments and no rows', async () => {
  await sql('CREATE TABLE stock (item VARCHAR, price DECIMAL(10, 2), is_fresh BOOLEAN)');
  await visit('tables?name=stock');
  await expectText(page.getByRole('main'), /Rows 0 .*no segments yet.*price DECIMAL.* 0 0%/);
  await sql("INSERT INTO stock VALUES ('fig', 1.25, TRUE), ('nut', 2.50, TRUE), ('oat', 4, FALSE)");
  await page.reload();
  await expectText(region('Columns'), /1\.25 to 4\.00.*true 66\.7%/);
  await page.getByRole('link', { name: 'Explore stock' }).click();
  await field('Measure').selectOption('Sum');
  await button(/^true/).click();
  await expectText(region('Sum of price'), '3.75');
});
