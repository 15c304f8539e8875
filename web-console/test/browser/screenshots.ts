// Run by "npm run screenshots". It writes every page, in both themes and at two sizes, to target/screenshots.
import { expect, test } from 'vitest';
import { page } from './harness';
import { tour } from './tour';

const SIZES = [
  { width: 1920, height: 1080 },
  { width: 1280, height: 800 },
];

test('every page is pictured', { timeout: 600_000 }, async () => {
  await tour(async (name) => {
    for (const size of SIZES) {
      await page.setViewportSize(size);
      for (const colorScheme of ['dark', 'light'] as const) {
        await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
        await page.waitForTimeout(100);
        await page.screenshot({ path: `target/screenshots/${name}-${colorScheme}-${size.width}.png` });
      }
      const overflow = await page.locator('main').evaluate((main) => main.scrollWidth - main.clientWidth);
      expect.soft(overflow, `${name} scrolls sideways at ${size.width}`).toBe(0);
    }
  });
});
