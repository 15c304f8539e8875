import { beforeAll, expect, test } from 'vitest';
import { button, expectRows, expectText, field, page, region, seed, sql, visit } from './harness';

beforeAll(() =>
  seed('rides', [
    { time: '2025-03-01T08:00', city: 'Faro', bike: 'city', fare: 10 },
    { time: '2025-03-07T23:59', city: 'Beja', bike: 'city', fare: 10 },
    { time: '2025-03-08T00:00', city: 'Faro', bike: 'cargo', fare: 12 },
    { time: '2025-03-10T09:00', city: 'Faro', bike: 'city', fare: 3 },
    { time: '2025-03-14T18:00', city: 'Beja', bike: 'city', fare: 8 },
    { time: '2025-03-14T19:00', bike: 'cargo', fare: 7 },
  ]),
);

test('a measure is compared with the period before, filtered by a click, and kept in the address', async () => {
  await visit('explore?table=rides');
  await field('Time range').selectOption('Latest 7 days');
  await field('Measure').selectOption('Sum');
  await expectText(region('Sum of fare'), '30 2025-03-08 to 2025-03-14 +50.0% from 20 in the 7 days before');
  await expectText(region('city'), 'Faro 15 +50.0% Beja 8 −20.0% null 7 new');
  await page.getByRole('img', { name: 'Sum of fare over time' }).locator('canvas').waitFor();

  await button(/^Faro/).click();
  await expectText(region('bike'), 'cargo 12 new city 3 −70.0%');
  await button(/^null/).click();
  await page.reload();
  await expectText(region('Sum of fare'), /22 2025-03-08.*\+120\.0%/);
  await page.goBack();
  await expectText(region('Sum of fare'), /15 2025-03-08/);

  await button('SQL of Top bike').click();
  await expectRows(['cargo | 12 | null', 'city | 3 | 10']);
});

test('dates, and dimensions that are numbers, can be chosen', async () => {
  await visit('explore?table=rides&range=2025-03-01/2025-03-14');
  await field('To').fill('2025-03-08');
  await expectText(region('Rows'), '3 2025-03-01 to 2025-03-08');
  await button('Remove city').click();
  await field('Dimensions').selectOption('fare');
  await button(/^10 /, region('fare')).click();
  await expectText(region('Rows'), '2 2025-03-01');
  expect(await region('city').count()).toBe(0);
});

test('a table made in SQL is explored by its own time column', async () => {
  await sql('CREATE TABLE visits (seen TIMESTAMP, page VARCHAR)');
  await sql(
    "INSERT INTO visits VALUES ('2025-03-01 10:00', 'a'), ('2025-03-02 10:00', 'a'), ('2025-03-02 11:00', 'b'), (NULL, 'b')",
  );
  await visit('explore?table=visits&range=1');
  await expectText(region('Rows'), '2 2025-03-02 +100.0%');
});

test('a value in the address is only ever a value', async () => {
  const where = encodeURIComponent(JSON.stringify(['city', "x') OR ('a' = 'a"]));
  await visit(`explore?table=rides&range=all&where=${where}`);
  await expectText(region('Rows'), ' 0 2025-03-01');
});
