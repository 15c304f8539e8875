import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import {
  button,
  expectRows,
  expectText,
  field,
  goToStep,
  gridRows,
  page,
  paste,
  region,
  runQuery,
  seed,
  server,
  sql,
  typeInto,
  visit,
} from './harness';

const TRAYS = `
{"day": "2025-06-02", "till": "T1", "tray": ["soup", "roll", "tea", "tea"]}
{"day": "2025-06-02", "till": "T2", "tray": ["soup", "tea", "roll"]}
{"day": "2025-06-02", "till": "T3", "tray": ["roll", "soup", "tea"]}
{"day": "2025-06-03", "till": "T4", "tray": ["soup", "tea", "roll"]}
{"day": "2025-06-03", "till": "T5", "tray": ["tea", "flan"]}
{"day": "2025-06-03", "till": "T6", "tray": ["flan", "tea", "tea"]}
{"day": "2025-06-03", "till": "T7", "tray": ["soup"]}`.trim();

/** Starts a place for the server to fetch from, and gives its address. */
async function serve(listener: RequestListener): Promise<string> {
  const files = createServer(listener).listen(0, '127.0.0.1');
  onTestFinished(() => void files.close());
  await once(files, 'listening');
  return `http://127.0.0.1:${(files.address() as AddressInfo).port}`;
}

async function upload(name: string, content: string | Buffer): Promise<void> {
  await visit('load');
  await button('File').click();
  const buffer = Buffer.from(content);
  await page.locator('input[type=file]').setInputFiles({ name, mimeType: 'application/octet-stream', buffer });
}

async function addTransform(name: string, expression: string): Promise<void> {
  await field('Name').fill(name);
  await field('Expression').fill(expression);
  await button('Add transform').click();
  await button(`Edit ${name}`).waitFor();
}

async function submitAs(table: string): Promise<void> {
  await goToStep('Roll-up');
  await field('Table').fill(table);
  await button('Load the data').click();
}

async function expectSuccess(): Promise<void> {
  await expectText(page.getByRole('status'), 'Succeeded');
}

test('one list is loaded in three modes, and each answers its own question', async () => {
  await paste(TRAYS);
  await expect.poll(() => gridRows('As read')).toContain('2025-06-02 | T1 | [soup roll tea tea]');
  await button('Next: Time').click();
  expect(await field('Time column').inputValue()).toBe('day');
  await button('Next: Transform').click();
  await addTransform('tray_sorted', 'tray');
  await addTransform('tray_set', 'tray');
  await button('Next: Columns').click();
  await field('Lists in tray').selectOption('ARRAY');
  await field('Lists in tray_sorted').selectOption('SORTED_ARRAY');
  await field('Lists in tray_set').selectOption('SORTED_SET');
  const threeWays = '2025-06-02 00:00:00 | T1 | [soup roll tea tea] | [roll soup tea tea] | [roll soup tea]';
  await expect.poll(() => gridRows('As stored')).toContain(threeWays);
  await button('Next: Roll-up').click();
  await field('A segment for each').selectOption('Day');
  await submitAs('canteen');
  await button('Query it').click();
  await expect.poll(() => gridRows()).toContain(threeWays);

  const countBy = (key: string): Promise<void> =>
    runQuery(`SELECT ${key}, COUNT(*) FROM canteen GROUP BY 1 ORDER BY 2 DESC, 1`);
  await countBy('tray');
  await expectRows(['tea | 8', 'soup | 5', 'roll | 4', 'flan | 2']);
  await countBy('tray_set');
  await expectRows(['tea | 6', 'soup | 5', 'roll | 4', 'flan | 2']);
  await countBy("MV_TO_STRING(tray_sorted, '+')");
  await expectRows(['roll+soup+tea | 3', 'flan+tea | 1', 'flan+tea+tea | 1', 'roll+soup+tea+tea | 1', 'soup | 1']);
  await countBy("MV_TO_STRING(tray_set, '+')");
  await expectRows(['roll+soup+tea | 4', 'flan+tea | 2', 'soup | 1']);
  await countBy("MV_TO_STRING(tray, '+')");
  await expectRows([
    'soup+tea+roll | 2',
    'flan+tea+tea | 1',
    'roll+soup+tea | 1',
    'soup | 1',
    'soup+roll+tea+tea | 1',
    'tea+flan | 1',
  ]);
  expect(await sql('SELECT num_rows FROM sys.segments WHERE datasource = \'canteen\' ORDER BY "start"')).toEqual([
    [3],
    [4],
  ]);
});

test('an uploaded file has its format, time and types guessed', async () => {
  const csv = 'sold_at;code;units;price\n31.01.2025 09:30;007;2;1.5\n01.02.2025 10:00;042;3;2\n';
  await upload('till roll.csv.gz', gzipSync(csv));
  await goToStep('Roll-up');
  await button('Load the data').click();
  await expectSuccess();
  expect(await sql('SELECT * FROM till_roll')).toEqual([
    ['2025-01-31T09:30:00.000Z', '007', 2, 1.5],
    ['2025-02-01T10:00:00.000Z', '042', 3, 2],
  ]);
});

test('a dropped file may be one JSON array', async () => {
  await visit('load');
  const dataTransfer = await page.evaluateHandle(() => {
    const dragged = new DataTransfer();
    dragged.items.add(new File(['[\n {"id": 9223372036854775807},\n {"id": 2}\n]'], 'ids.json'));
    return dragged;
  });
  await field('Rows').dispatchEvent('drop', { dataTransfer });
  await expectRows(['9223372036854775807', '2'], 'As read');
});

test('files on the server are named by a pattern, and a refusal is shown', async () => {
  writeFileSync(join(server.importDirectory, 'part-1.tsv'), 'city\tn\nFaro\t1\n');
  writeFileSync(join(server.importDirectory, 'part-2.tsv'), 'city\tn\nBeja\t2\n');
  await visit('load');
  await button('Server path').click();
  await field('Path').fill(join(server.importDirectory, 'none-*.tsv'));
  await button('Preview').click();
  await expectText(page.getByRole('alert'), 'matches no file');
  await field('Path').fill(join(server.importDirectory, 'part-*.tsv'));
  await button('Preview').click();
  await expectRows(['Faro | 1', 'Beja | 2'], 'As read');
});

test('a URL is read with its password, which the browser does not keep', async () => {
  const files = await serve(({ headers }, response) => {
    response.statusCode = headers.authorization === `Basic ${btoa('reader:open-sesame')}` ? 200 : 401;
    response.end('city,n\nFaro,1\n');
  });
  await visit('load');
  await button('URL').click();
  await field('Address').fill(`${files}/cities.csv`);
  await field('User').fill('reader');
  await field('Password').fill('open-sesame');
  await button('Preview').click();
  await expectRows(['Faro | 1'], 'As read');
  const saved = await page.evaluate(() => JSON.stringify(localStorage));
  expect(saved).toContain('cities.csv');
  expect(saved).not.toContain('open-sesame');
});

test('an S3 prefix is read from the store that the form names', async () => {
  const listing = '<ListBucketResult><Contents><Key>2025/a.json</Key><Size>16</Size></Contents></ListBucketResult>';
  const store = await serve(({ url }, response) =>
    response.end(url === '/sales/2025/a.json' ? '{"city": "Faro"}' : listing),
  );
  await visit('load');
  await button('S3').click();
  await field('Prefix').fill('s3://sales/2025/');
  await field('Endpoint').fill(store);
  await button('Preview').click();
  await expectRows(['Faro'], 'As read');
});

test('a load shows its progress, and can be stopped', async () => {
  const endless = await serve((_, response) => {
    const timer = setInterval(() => response.write('{"city": "Faro"}\n'.repeat(20_000)), 50);
    response.on('close', () => clearInterval(timer));
  });
  await visit('load');
  await button('URL').click();
  await field('Address').fill(`${endless}/endless.json`);
  await button('Preview').click();
  await goToStep('Roll-up');
  await button('Load the data').click();
  await expectText(page.getByRole('main'), /Running Load of endless.*Rows read [1-9]/);
  await button('Stop').click();
  await expectText(page.getByRole('alert'), 'The table is unchanged');
});

test('bad rows show where they are, fail the load, and are reported once allowed', async () => {
  await paste('{"time": "2025-01-01", "n": 1}\n\n{oops\n{"time": "soon", "n": 2}\n{"time": "2025-01-02", "n": 3}');
  await goToStep('Time');
  await field('Only bad rows').check();
  await expectText(page.getByRole('grid'), /3 invalid JSON.* 4 the time "soon"/);
  await submitAs('flawed');
  await expectText(page.getByRole('alert'), /line 3/);
  await goToStep('Roll-up');
  await field('Bad rows to allow').fill('2');
  await button('Load the data').click();
  await expectText(region('Rejected rows'), /3 Set aside invalid JSON.*\{oops.* 4 Set aside the time "soon"/);
  expect(await sql('SELECT n FROM flawed')).toEqual([[1], [3]]);
});

test('the preview of a filter and roll-up is what gets stored', async () => {
  await paste(
    'time,city,units\n2025-01-01T10:05,Faro,2\n2025-01-01T10:45,Faro,3\n2025-01-01T11:00,Faro,4\n2025-01-01T11:10,Test,9',
  );
  await goToStep('Transform');
  await field('Keep only rows where').fill("city != 'Test'");
  await expectText(region('Transformed'), '1 filtered out');
  await goToStep('Columns');
  await button('Next: Roll-up').click();
  await field('Roll rows up').check();
  await goToStep('Columns');
  await field('Aggregate').selectOption('Maximum');
  await button('Add metric').click();
  await goToStep('Roll-up');
  const rolledUp = ['2025-01-01 10:00:00 | Faro | 2 | 3 | 5', '2025-01-01 11:00:00 | Faro | 1 | 4 | 4'];
  await expectRows(rolledUp, 'After roll-up');
  await submitAs('hourly');
  await button('Query it').click();
  await expectRows(rolledUp);
});

test('a new format has the columns guessed again', async () => {
  await paste('day,tags\n2025-01-01,b/a');
  await expectRows(['2025-01-01 | b/a'], 'As read');
  await field('List delimiter').fill('/');
  await expectRows(['2025-01-01 | [b a]'], 'As read');
  await goToStep('Columns');
  await expectRows(['2025-01-01 00:00:00 | [b a]'], 'As stored');
});

test('the JSON spec and the forms stay in step, and survive a reload', async () => {
  await paste(TRAYS);
  await goToStep('Roll-up');
  await button('JSON spec').click();
  await field('Table').fill('from_form');
  await expectText(field('JSON spec'), '"dataSource": "from_form"');

  const ioConfig = { inputSource: { type: 'inline', data: '{"at": 60, "n": 5}' }, inputFormat: { type: 'json' } };
  const dataSchema = { dataSource: 'from_json', timestampSpec: { column: 'at', format: 'posix' } };
  await goToStep('Parse');
  await typeInto('JSON spec', JSON.stringify({ type: 'index', spec: { ioConfig, dataSchema } }));
  await expectRows(['60 | 5'], 'As read');
  await goToStep('Roll-up');
  await expectRows(['1970-01-01 00:01:00 | 5'], 'As stored');
  await field('JSON spec').press('!');
  await expectText(page.getByRole('complementary'), 'not applied');
  await page.reload();
  expect(await field('Table').inputValue()).toBe('from_json');
});

test('values far beyond the preview shape the guesses', async () => {
  const usual = '{"day": "1/2/2025", "price": 2}\n'.repeat(5000);
  await upload('late.json', `${usual}{"day": "13/2/2025", "price": 2.5, "coupon": "LATE"}`);
  await submitAs('late_json');
  await expectSuccess();
  expect(await sql('SELECT MIN(__time), SUM(price), COUNT(coupon) FROM late_json')).toEqual([
    ['2025-02-01T00:00:00.000Z', 10_002.5, 1],
  ]);

  await button('Load other data').click();
  await upload('late.csv', `code,price\n${'12,2\n'.repeat(600)}007,0.5`);
  await submitAs('late_csv');
  await expectSuccess();
  expect(await sql('SELECT MIN(code), MIN(price) FROM late_csv')).toEqual([['007', 0.5]]);
});

test('a title is skipped, and dates that fit either order are pointed out', async () => {
  await paste('Sales report\r\n\r\nday;id\r\n01/02/2025;9007199254740993\r\n;\r\n03/04/2025;2\r\n');
  await goToStep('Time');
  await expectText(page.getByRole('note'), 'month first, but fit the other order too');
  await button('Swap day and month').click();
  await submitAs('titled');
  await button('Query it').click();
  await expectRows(['2025-02-01 00:00:00 | 9007199254740993', '2025-04-03 00:00:00 | 2']);
});

test('rows that would change the columns of a table are pointed out', async () => {
  await seed('prices', [{ time: '2025-01-01', price: 2 }]);
  await paste('time;price;City\n2025-01-02;1,5;Faro');
  await goToStep('Roll-up');
  await field('Table').fill('prices');
  await expectText(page.getByRole('note'), /whole column would become text.*does not have "City".*because of "1,5"/);
});
