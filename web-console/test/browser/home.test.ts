import axe from 'axe-core';
import { expect, test } from 'vitest';
import { button, expectText, gridRows, page, region, visit } from './harness';
import { tour } from './tour';

async function violations(): Promise<string[]> {
  const results = await page.evaluate<axe.AxeResults>(
    `if (!window.axe) { ${axe.source} }; axe.run({ runOnly: ['wcag2a', 'wcag2aa'], resultTypes: ['violations'] })`,
  );
  return results.violations.flatMap(({ id, nodes }) =>
    nodes.slice(0, 2).map(({ html, failureSummary = '' }) => `${id}: ${html} ${failureSummary}`),
  );
}

test(
  'an empty server offers the examples, and every page passes the checks of WCAG AA',
  { timeout: 240_000 },
  async () => {
    let stops = 0;
    await tour(async (name) => {
      // The themes take turns, since checking both everywhere would double the time.
      await page.emulateMedia({ colorScheme: stops++ % 2 ? 'dark' : 'light', reducedMotion: 'reduce' });
      expect.soft(await violations(), name).toEqual([]);
    });
  },
);

test("the restaurant's example opens with its first question answered", async () => {
  await visit('');
  await button('Load the example', region('A restaurant')).click();
  await expect.poll(() => gridRows()).toHaveLength(3);
  await expectText(page.getByRole('grid'), 'customer orders orders_sorted orders_set');
});

test('the theme follows the system until one is chosen', async () => {
  const shown = (): Promise<string | null> => page.locator('html').getAttribute('data-theme');
  await page.emulateMedia({ colorScheme: 'dark' });
  await visit('');
  await expect.poll(shown).toBe('dark');
  await button('Use the light theme').click();
  await page.reload();
  await expect.poll(shown).toBe('light');
});
