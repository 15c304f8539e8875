import { button, expectText, field, goToStep, page, paste, region, runQuery, sql, typeInto, visit } from './harness';

const CITIES = ['Lisbon', 'Porto', 'Braga'];
const BASKETS = [['soup', 'bread', 'soup'], ['cod', 'rice'], ['bread']];

function deliveries(): string {
  const rows = Array.from({ length: 60 }, (_, index) => {
    const time = new Date(Date.UTC(2025, 4, 12, 11, 4 * index)).toISOString();
    return JSON.stringify({
      time,
      city: CITIES[index % 3],
      dishes: BASKETS[(index >> 1) % 3],
      price: 6.5 + (index % 7),
      quantity: 1 + (index % 4),
    });
  });
  return rows.toSpliced(4, 0, '{"time": "2025-05-12T11:14:00Z", "city": Porto}').join('\n');
}

const BY_CHANNEL = `-- Which channels are growing?
SELECT FLOOR(__time TO DAY) AS "day", channel, ROUND(SUM(revenue)) AS revenue
FROM shop_orders
WHERE country IN ('Germany', 'France', 'Italy')
GROUP BY 1, 2
ORDER BY 1`;

type Look = (name: string) => Promise<void>;

/** Goes through every page of a new server as a person would, and stops at each to have it looked at. */
export async function tour(look: Look): Promise<void> {
  const stop: Look = async (name) => {
    // Previews wait a moment for typing to end before they ask.
    await page.waitForTimeout(400);
    await page.locator('.loading, .spin').first().waitFor({ state: 'detached' });
    await look(name);
  };
  await visit('tables');
  await stop('tables-empty');
  await visit('');
  await stop('home-empty');
  await button('Load the example', region('A web shop')).click();
  await button(/^France/).click();
  await page.mouse.move(0, 0);
  await stop('explore');
  await loading(stop);
  await querying(stop);
  await viewing(stop);
  await managing(stop);
}

async function loading(stop: Look): Promise<void> {
  await visit('load');
  await stop('load-source');
  await button('S3').click();
  await stop('load-s3');
  await button('File').click();
  await stop('load-file');
  await button('Paste').click();
  await paste(deliveries());
  await stop('load-parse');
  await goToStep('Time');
  await stop('load-time');
  await goToStep('Transform');
  await field('Name').fill('total');
  await field('Expression').fill('price * quantity');
  await button('Add transform').click();
  await field('Keep only rows where').fill('total > 8');
  await stop('load-transform');
  await goToStep('Columns');
  await button('JSON spec').click();
  await stop('load-columns');
  await button('JSON spec').click();
  await goToStep('Roll-up');
  await field('Roll rows up').check();
  await field('Table').fill('deliveries');
  await stop('load-rollup');
  await field('Bad rows to allow').fill('5');
  await button('Load the data').click();
  await button('Query it').waitFor();
  await stop('load-report');
}

async function querying(stop: Look): Promise<void> {
  await visit('query');
  await stop('query-empty');
  await runQuery('SELECT *\nFROM shop_orders');
  await expectText(page.getByRole('status'), 'scanned');
  await stop('query-grid');
  await runQuery(BY_CHANNEL);
  await button('Line').click();
  await stop('query-line');
  await button('Plan').click();
  await stop('query-plan');
  await runQuery('SELECT products, COUNT(*) AS sold\nFROM shop_orders\nGROUP BY 1\nORDER BY 2 DESC');
  await button('Bar').click();
  await stop('query-bar');
  await button('Pie').click();
  await button('History').click();
  await stop('query-pie');
  await runQuery('SELECT contry FROM shop_orders');
  await stop('query-error');
  await typeInto('Query', 'SELECT ');
  await page.keyboard.type('time_f');
  await stop('query-completion');
}

async function viewing(stop: Look): Promise<void> {
  await visit('views');
  await stop('views-empty');
  await visit('query');
  await runQuery(BY_CHANNEL);
  await button('Materialize').click();
  await field('Name of the view').fill('daily_revenue');
  await stop('query-materialize');
  await button('Create view').click();
  await region('Lineage').waitFor();
  await sql(
    'CREATE MATERIALIZED VIEW by_channel AS SELECT channel, SUM(revenue) AS revenue FROM daily_revenue GROUP BY 1',
  );
  await sql('CREATE MATERIALIZED VIEW by_city AS SELECT city, SUM(total) AS total FROM deliveries GROUP BY 1');
  await sql(
    'CREATE VIEW takings AS SELECT channel, revenue FROM by_channel UNION ALL SELECT city, total FROM deliveries',
  );
  await page.reload();
  await stop('views');
}

async function managing(stop: Look): Promise<void> {
  for (const [address, name] of [
    ['', 'home'],
    ['tables', 'tables'],
    ['tasks', 'tasks'],
    ['tables?name=shop_orders', 'table'],
  ] as const) {
    await visit(address);
    await stop(name);
  }
  await button('Drop').click();
  await stop('table-drop');
}
