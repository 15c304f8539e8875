import { expect, test } from 'vitest';
import { button, expectRows, expectText, field, page, region, runQuery, seed, sql, visit } from './harness';

test('a query is materialized, shown with its lineage, kept up to date, and dropped with what is built on it', async () => {
  await seed('rides', [
    { time: '2025-03-01', city: 'Faro', fare: 10 },
    { time: '2025-03-02', city: 'Faro', fare: 5 },
  ]);
  await visit('views');
  await page.getByRole('link', { name: 'Write a query' }).click();
  await runQuery('SELECT city, SUM(fare) AS fares FROM rides GROUP BY 1');
  await button('Materialize').click();
  await field('Name of the view').fill('rides');
  await button('Create view').click();
  await expectText(page.getByRole('dialog').getByRole('alert'), 'rides');
  await field('Name of the view').fill('by "city"');
  await button('Create view').click();
  await expectText(
    region('by "city"'),
    /Filled 100% .* Size .* Definition SELECT city, SUM\(fare\) AS fares FROM rides/,
  );

  await sql('CREATE VIEW best AS SELECT MAX(fares) AS fares FROM "by ""city"""');
  await expectText(region('Lineage'), 'best View');
  const leftOf = async (name: RegExp): Promise<number> =>
    (await region('Lineage').getByRole('link', { name }).boundingBox())?.x ?? NaN;
  expect(await leftOf(/^rides Table/)).toBeLessThan(await leftOf(/^by "city" Materialized/));
  expect(await leftOf(/^by "city"/)).toBeLessThan(await leftOf(/^best/));

  await seed('rides', [{ time: '2025-03-03', city: 'Faro', fare: 1 }]);
  await button('Query by "city"').click();
  await expectRows(['Faro | 16']);

  await page.goBack();
  await button('Drop').click();
  await expectText(page.getByRole('dialog'), 'dropped too: best');
  await field("Type the view's name to confirm").fill('by "city"');
  await button('Drop view').click();
  await expectText(page.getByRole('main'), 'There are no views yet');
  expect(await sql('SELECT COUNT(*) FROM rides')).toEqual([[3]]);
});
