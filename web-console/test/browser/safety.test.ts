import { expect, test } from 'vitest';
import {
  button,
  expectRows,
  expectText,
  field,
  goToStep,
  page,
  paste,
  region,
  runQuery,
  server,
  visit,
} from './harness';

const MARKUP = '<img src=x onerror=alert(1)>';
const ODD_NAME = `<b>it's "odd"`;

test("markup and quotes in a user's data stay text on every page", async () => {
  const expectNoMarkup = async (): Promise<void> => expect(await page.locator('main img, main b b').count()).toBe(0);
  await paste(JSON.stringify({ time: '2025-01-01', [ODD_NAME]: MARKUP, list: [MARKUP, 'x'] }));
  await expectRows([`2025-01-01 | ${MARKUP} | [${MARKUP} x]`], 'As read');
  await goToStep('Roll-up');
  await field('Table').fill(ODD_NAME);
  await button('Load the data').click();
  await page.getByRole('link', { name: 'Explore it' }).click();
  await region(ODD_NAME).getByRole('button', { name: MARKUP }).click();
  await expectText(field('Filters'), MARKUP);
  await expectText(region('list'), `${MARKUP} 1`);
  await expectNoMarkup();

  await button(`SQL of Top ${ODD_NAME}`).click();
  await expectRows([`${MARKUP} | 1`]);
  await button('Bar').click();
  await page.locator('canvas').hover();
  await expectText(page.locator('.chart-tooltip'), MARKUP);
  await expectNoMarkup();

  await runQuery(`SELECT "${MARKUP}"`);
  await expectText(page.getByRole('alert'), MARKUP);
  await visit(`tables?name=${encodeURIComponent(ODD_NAME)}`);
  await expectText(region('Columns'), `${ODD_NAME} VARCHAR 1 0% ${MARKUP}`);
  await expectNoMarkup();
});

test('the first page takes at most 300 KB', async () => {
  await visit('');
  await page.waitForLoadState('networkidle');
  const bytes = await page.evaluate(() => {
    const entries = [...performance.getEntriesByType('navigation'), ...performance.getEntriesByType('resource')];
    return entries.reduce((sum, entry) => sum + (entry as PerformanceResourceTiming).transferSize, 0);
  });
  console.info(`The first page takes ${bytes} bytes.`);
  expect(bytes).toBeGreaterThan(50_000);
  expect(bytes).toBeLessThanOrEqual(300_000);
});

test('the console cannot be framed, even by its own origin', async () => {
  await page.goto(`${server.url}/status/health`);
  page.removeAllListeners('console');
  const refusal = page.waitForEvent('console', (message) => message.text().includes('frame-ancestors'));
  await page.evaluate(() => (document.body.appendChild(document.createElement('iframe')).src = '/'));
  await refusal;
  expect(await page.frameLocator('iframe').getByRole('navigation', { name: 'Pages' }).count()).toBe(0);
});

test('a server that cannot be reached is reported, and asked again', async () => {
  await visit('tasks');
  await expectText(region('Running queries'), 'No query is running');
  await page.context().setOffline(true);
  await expectText(region('Running queries'), 'The server cannot be reached');
  await page.context().setOffline(false);
  await expectText(region('Running queries'), 'No query is running');
});
