// Takes a statement per line, as a JSON string, and gives a line with its time and its rows, or its error.
const { Session } = require('chdb');
const lines = require('node:readline').createInterface({ input: process.stdin });
const session = new Session(process.argv[1]);

function run(sql) {
  const start = performance.now();
  const output = session.query(sql, 'JSONCompactEachRow');
  const millis = performance.now() - start;
  return { millis, rows: `[${output.trim().replaceAll('\n', ',')}]` };
}

lines.on('line', (line) => {
  try {
    console.log(JSON.stringify(run(JSON.parse(line))));
  } catch (failure) {
    console.log(JSON.stringify({ error: failure.message }));
  }
});
lines.on('close', () => session.close());
