"""psycopg 3 against a running server, which the PGHOST and PGPORT variables name. Grafana's queries are replayed too."""

import datetime as dt
import unittest
from decimal import Decimal

import psycopg
from psycopg.types import TypeInfo
from psycopg.types.json import Jsonb

NOON = dt.datetime(2024, 5, 1, 12, 0, 0, 123456, dt.timezone.utc)


class Case(unittest.TestCase):
    def setUp(self):
        self.db = psycopg.connect(options="-c TimeZone=UTC")
        self.addCleanup(self.db.close)

    def rows(self, sql, values=None, **options):
        return self.db.execute(sql, values, **options).fetchall()


class Psycopg(Case):
    def test_values_come_back_as_they_went_in_text_and_in_binary(self):
        row = (7, 2**40, 0.1, Decimal("-1.50"), True, "é'", NOON, NOON.replace(tzinfo=None), NOON.date(),
               dt.timedelta(days=2, seconds=3), [1, None], ["a b"])
        self.db.execute("""CREATE TABLE py_kinds (a int, b bigint, c float8, d numeric, e bool, f text, g timestamptz,
                           h timestamp, i date, j interval, k int[], l text[], m jsonb)""")
        self.db.execute(f"INSERT INTO py_kinds VALUES ({'%s, ' * len(row)} %s)", (*row, Jsonb({"k": [1]})))
        for run in range(8):
            found = self.rows("SELECT * FROM py_kinds WHERE a = %s AND g = %s", (7, NOON.isoformat()), binary=run % 2 == 0)
            self.assertEqual(found, [(*row, {"k": [1]})])

    def test_executemany_copy_and_a_named_cursor(self):
        self.db.execute("CREATE TABLE py_many (id int PRIMARY KEY, note text)")
        cursor = self.db.cursor()
        cursor.executemany("INSERT INTO py_many VALUES (%s, %s)", [(n * 20, f"n{n}") for n in range(3000)])
        self.assertEqual(cursor.rowcount, 3000)
        with cursor.copy("COPY py_many FROM STDIN") as copy:
            copy.write_row((0, "tab\there"))
        with self.db.cursor(name="pages") as pages:
            pages.execute("SELECT note FROM py_many WHERE id < %s ORDER BY id", (60,))
            self.assertEqual(pages.fetchmany(2), [("tab\there",), ("n1",)])
            self.assertEqual(pages.fetchall(), [("n2",)])

    def test_an_inner_transaction_fails_alone(self):
        self.db.execute("CREATE TABLE py_nested (n int NOT NULL)")
        self.db.execute("INSERT INTO py_nested VALUES (1)")
        with self.assertRaises(psycopg.errors.NotNullViolation), self.db.transaction():
            self.db.execute("INSERT INTO py_nested VALUES (2)")
            self.db.execute("INSERT INTO py_nested VALUES (%s)", (None,))
        self.assertEqual(self.rows("SELECT n FROM py_nested"), [(1,)])

    def test_a_type_is_looked_up(self):
        self.assertEqual(TypeInfo.fetch(self.db, "timestamptz").array_oid, 1185)


class Grafana(Case):
    """The shapes of the queries that its PostgreSQL data source sends, and of what its macros expand to."""

    ON_PATH = """quote_ident(table_schema) IN (
        SELECT CASE WHEN trim(s[i]) = '"$user"' THEN user ELSE trim(s[i]) END
        FROM generate_series(array_lower(string_to_array(current_setting('search_path'), ','), 1),
                             array_upper(string_to_array(current_setting('search_path'), ','), 1)) AS i,
             string_to_array(current_setting('search_path'), ',') s)"""

    def setUp(self):
        super().setUp()
        self.db.execute("""CREATE TABLE "Readings" (at timestamptz, room text, heat numeric);
            INSERT INTO "Readings" VALUES ('2024-05-01 10:01Z', 'a', 1), ('2024-05-01 10:04:59.9Z', 'a', 2),
                                          ('2024-05-01 10:05Z', 'a', 4), ('2024-05-02 10:00Z', 'a', 8)""")

    def test_probes(self):
        self.db.execute("-- ping")
        self.assertEqual(self.rows("SELECT current_setting('server_version_num')::int/100 as version"), [(1500,)])
        self.assertEqual(self.rows("SELECT extversion FROM pg_extension WHERE extname = 'timescaledb'"), [])

    def test_the_query_builder_lists_tables_and_columns(self):
        tables = self.rows(f"""SELECT CASE WHEN {self.ON_PATH} THEN quote_ident(table_name)
                ELSE quote_ident(table_schema) || '.' || quote_ident(table_name) END AS "table"
            FROM information_schema.tables WHERE quote_ident(table_schema) NOT IN ('information_schema', 'pg_catalog')
            ORDER BY CASE WHEN {self.ON_PATH} THEN 0 ELSE 1 END, 1""")
        self.assertEqual(tables[0], ('"Readings"',))
        self.assertIn(("sys.segments",), tables)
        for name in ('"Readings"', 'public."Readings"'):
            columns = self.rows(f"""SELECT quote_ident(column_name) AS "column", data_type AS "type"
                FROM information_schema.columns
                WHERE CASE WHEN array_length(parse_ident('{name}'), 1) = 2
                    THEN table_schema = (parse_ident('{name}'))[1] AND table_name = (parse_ident('{name}'))[2]
                    ELSE quote_ident(table_name) = '{name}' AND {self.ON_PATH} END""")
            self.assertEqual(columns, [("at", "timestamp with time zone"), ("room", "text"), ("heat", "numeric")])

    def test_macros(self):
        panel = """SELECT {} AS "time", room AS metric, sum(heat) FROM "Readings"
            WHERE at BETWEEN '2024-05-01T10:00:00.123Z' AND '2024-05-01T11:00:00Z' GROUP BY 1, 2 ORDER BY 1"""
        for seconds in ("300", "300.000"):
            grouped = self.rows(panel.format(f"floor(extract(epoch from at)/{seconds})*{seconds}"))
            self.assertEqual(grouped, [(1714557600, "a", 3), (1714557900, "a", 4)])
        bucketed = self.rows(panel.format("time_bucket('300.000s',at)"))
        self.assertEqual([(time.minute, heat) for time, _, heat in bucketed], [(0, 3), (5, 4)])


if __name__ == "__main__":
    unittest.main()
