import { defineConfig } from 'vitest/config';
import { findChromium } from './test/browser/chromium.ts';

function browserTests(): string[] {
  if (findChromium()) return ['test/browser/*.test.ts'];
  if (process.env.CI) throw new Error('Chromium is not on the PATH, and CI must run the browser tests.');
  console.warn("SKIPPED: the console's browser tests, because Chromium is not on the PATH.");
  return [];
}

export default defineConfig(({ mode }) => ({
  test: {
    include: mode === 'screenshots' ? ['test/browser/screenshots.ts'] : ['test/unit/*.test.ts', ...browserTests()],
    // Each file of browser tests starts a server and a browser.
    fileParallelism: false,
    testTimeout: 90_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 20_000 } },
  },
}));
