// node-postgres against a running server, which the PGHOST and PGPORT variables name.
const assert = require("node:assert/strict");
const { after, before, test } = require("node:test");
const { Client } = require("pg");

const client = new Client({ user: "node" });
before(() => client.connect());
after(() => client.end());

test("parameters without types take those of their places", async () => {
  const noon = new Date("2024-05-01T12:00:00.123Z");
  await client.query("CREATE TABLE js_orders (id int PRIMARY KEY, total numeric, at timestamptz, tags text[], doc jsonb)");
  const insert = { name: "add", text: "INSERT INTO js_orders VALUES ($1, $2, $3, $4, $5)" };
  for (const id of [1, 2]) await client.query({ ...insert, values: [id, "9.90", noon, ["a b", null], { id }] });
  const { rows } = await client.query(
    "SELECT *, total * $4 AS more FROM js_orders WHERE id = ANY($1) AND at >= $2 AND doc ->> $3 = '2' LIMIT $5",
    [[2, 3], noon, "id", 2, 10],
  );
  assert.deepEqual(rows, [{ id: 2, total: "9.90", at: noon, tags: ["a b", null], doc: { id: 2 }, more: "19.80" }]);
  assert.equal((await client.query("UPDATE js_orders SET total = $1 WHERE id < $2", [1, 9])).rowCount, 2);
});

test("rows come a page at a time", async () => {
  const { rows } = await client.query({ text: "SELECT generate_series(1, $1) AS n", values: [25], rows: 10 });
  assert.equal(rows.length, 25);
});

test("an error has its code and its place, and the session goes on", async () => {
  await assert.rejects(client.query("SELECT 1;\nSELECT nope"), { code: "42703", position: "18" });
  await assert.rejects(client.query("SELECT $1::int", ["x"]), { code: "22P02" });
  assert.deepEqual((await client.query("SELECT $1 AS said", ["hi"])).rows, [{ said: "hi" }]);
});
