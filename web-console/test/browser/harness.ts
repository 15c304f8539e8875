import { chromium, type Browser, type Locator, type Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, beforeEach, expect, vi } from 'vitest';
import { findChromium } from './chromium';
import { startServer, type Server } from './server';

// Each test file is a module graph of its own, so it has its own of these.
export let server: Server;
export let page: Page;
let browser: Browser;
let problems: string[];

beforeAll(async () => {
  server = await startServer();
  return server.stop;
});

beforeAll(async () => {
  browser = await chromium.launch({ executablePath: findChromium(), args: ['--disable-gpu', '--disable-quic'] });
});

afterAll(() => browser.close());

beforeEach(async () => {
  page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  page.setDefaultTimeout(20_000);
  problems = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('dialog', (dialog) => problems.push(`A script opened a dialog: ${dialog.message()}`));
  page.on('request', (request) => {
    if (!request.url().includes(server.url)) problems.push(`A request left the server: ${request.url()}`);
  });
  page.on('console', (message) => {
    // Chromium logs each refusal by the server, and tests cause those on purpose.
    if (message.type() === 'error' && !message.text().startsWith('Failed to load resource'))
      problems.push(message.text());
  });
});

// So every test also checks that no script failed, and that nothing broke the Content-Security-Policy.
afterEach(async ({ task }) => {
  if (task.result?.state === 'fail')
    await page.screenshot({ path: `target/failures/${task.name.replace(/\W+/g, '-')}.png` });
  await page.context().close();
  expect(problems).toEqual([]);
});

export async function visit(address: string): Promise<void> {
  await page.goto(`${server.url}/#/${address}`);
}

export function button(name: string | RegExp, within: Page | Locator = page): Locator {
  return within.getByRole('button', { name, exact: true });
}

export function field(label: string): Locator {
  return page.getByLabel(label, { exact: true });
}

export function region(name: string): Locator {
  return page.getByRole('region', { name, exact: true });
}

export async function expectText(locator: Locator, text: string | RegExp): Promise<void> {
  await expect.poll(async () => (await locator.allInnerTexts()).join(' ').replace(/\s+/g, ' ')).toMatch(text);
}

/** The rows in sight in a grid. Cells have bars between them, and a list's chips are in brackets. */
export function gridRows(name = 'Result'): Promise<string[]> {
  const rows = page.getByRole('grid', { name, exact: true }).locator('[role=rowgroup] [role=row]');
  return rows.evaluateAll((elements) =>
    elements.map((row) =>
      Array.from(row.querySelectorAll('[role=gridcell]'), (cell) => {
        const chips = Array.from(cell.querySelectorAll('.chip'), (chip) => chip.textContent);
        return chips.length > 0 ? `[${chips.join(' ')}]` : cell.textContent;
      }).join(' | '),
    ),
  );
}

export async function expectRows(rows: string[], name?: string): Promise<void> {
  await expect.poll(() => gridRows(name)).toEqual(rows);
}

/** Replaces all of an editor's text, as pasting would. */
export async function typeInto(label: string, text: string): Promise<void> {
  await page.getByRole('textbox', { name: label, exact: true }).focus();
  await page.keyboard.press('ControlOrMeta+A');
  await page.keyboard.insertText(text);
}

export async function runQuery(text: string): Promise<void> {
  await typeInto('Query', text);
  await page.keyboard.press('Escape');
  await button('Run').click();
}

export async function paste(rows: string): Promise<void> {
  await visit('load');
  await field('Rows').fill(rows);
  await button('Preview').click();
}

export async function goToStep(name: string): Promise<void> {
  await button(name, page.getByRole('navigation', { name: 'Steps' })).click();
}

async function post(path: string, body: object): Promise<unknown> {
  const response = await fetch(server.url + path, { method: 'POST', body: JSON.stringify(body) });
  expect(response.ok, await response.clone().text()).toBe(true);
  return response.json();
}

export function sql(query: string): Promise<unknown> {
  return post('/druid/v2/sql', { query, resultFormat: 'array' });
}

/** Adds rows to a table through the API, with their times in the field "time". */
export async function seed(table: string, rows: object[], schema: object = {}): Promise<void> {
  const inputSource = { type: 'inline', data: rows.map((row) => JSON.stringify(row)).join('\n') };
  const { task } = (await post('/druid/indexer/v1/task', {
    type: 'index_parallel',
    spec: {
      ioConfig: { inputSource, inputFormat: { type: 'json' }, appendToExisting: true },
      dataSchema: {
        dataSource: table,
        timestampSpec: { column: 'time' },
        dimensionsSpec: { useSchemaDiscovery: true },
        ...schema,
      },
    },
  })) as { task: string };
  const status = `SELECT status FROM sys.tasks WHERE task_id = '${task}'`;
  await vi.waitFor(async () => expect(await sql(status)).toEqual([['SUCCESS']]), 20_000);
}
