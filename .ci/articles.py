"""Runs every SELECT and CREATE MATERIALIZED VIEW of the two articles through psql, on Henge as it is written and on
PostgreSQL in an equivalent form, and compares the answers as text.

Usage: articles.py ARTICLES_DIRECTORY HENGE_PORT POSTGRES_PORT
"""

import datetime as dt
import pathlib
import random
import re
import subprocess
import sys

articles, henge, postgres = pathlib.Path(sys.argv[1]), sys.argv[2], sys.argv[3]
rng = random.Random(6)
NOW = dt.datetime.now(dt.timezone.utc)


def psql(port, zone, script):
    command = ["psql", "-XqA", "-v", "ON_ERROR_STOP=1", "-h", "127.0.0.1", "-p", port, "-U", "postgres"]
    script = f"SET TIME ZONE '{zone}';\n{script}"
    return subprocess.run(command, input=script, text=True, stdout=subprocess.PIPE, check=True).stdout.splitlines()


def statements(article):
    """Each runs from its first words to a semicolon or, where that is missing, to an empty line."""
    text = re.sub(r"(?i)( as)\n\n", r"\1\n", (articles / article).read_text())
    return re.findall(r"(?ims)^((?:create materialized view \w+ as|select)\s.*?)(?:;|\n\n)", text)


def for_postgres(sql):
    sql = re.sub(r"\) (minute|hour|date),", r") AS \1,", sql)
    sql = re.sub(
        r"TUMBLE\((\w+), (\w+), (INTERVAL '.*?')\)",
        r"(SELECT *, date_bin(\3, \2, 'epoch') AS window_start, date_bin(\3, \2, 'epoch') + \3 AS window_end FROM \1) t",
        sql)
    return re.sub(r"(?s) AS\n(.*)WHERE orders < LAG.*\) \* ", r" AS SELECT * FROM (\1) t WHERE orders < prev_window_orders * ", sql)


def money():
    return f"{rng.uniform(1, 900):.{rng.choice([0, 1, 2, 2, 2])}f}"


def dashboard_row(key):
    start = rng.choice([NOW, dt.datetime(2024, 1, 14, tzinfo=dt.timezone.utc)])
    return key, rng.randrange(900), money(), start - dt.timedelta(seconds=rng.uniform(0, rng.choice([60, 864_000])))


def channel_row(key):
    merchant, channel = rng.randrange(4), rng.choice(["web", "web", "mobile", "pos", "marketplace"])
    time = dt.datetime(2024, 5, 1, tzinfo=dt.timezone.utc) + dt.timedelta(seconds=rng.uniform(0, 86_400))
    # One marketplace in each five minutes, or the article's LAG would have ties, and so no one right answer.
    market = ["shopee", "lazada", "amazon"][time.minute // 5 % 3] if channel == "marketplace" else r"\N"
    status = rng.choice(["paid"] * 8 + ["refunded", "cancelled"])
    return key, merchant, rng.randrange(300), channel, market, "card", money(), rng.choice(["0", "2.50"]), money(), status, time


def compare(article, columns, make_row, change, expected, zone):
    found = statements(article)
    assert len(found) == expected, f"{article} has {len(found)} statements"
    views = [sql for sql in found if sql.lower().startswith("create")]
    rows = "".join("\t".join(map(str, make_row(key))) + "\n" for key in range(20_000))
    create, load = f"CREATE TABLE orders ({columns});\n", f"COPY orders FROM STDIN;\n{rows}\\.\n{change};\n"
    # Henge has its views before any row, and is never asked to refresh them.
    psql(henge, zone, create + "".join(f"{sql};\n" for sql in views) + load)
    psql(postgres, zone, create + load + "".join(f"{for_postgres(sql)};\n" for sql in views))
    for sql in found:
        query = f"SELECT * FROM {sql.split()[3]}" if sql in views else sql
        ours, theirs = (psql(port, zone, query) for port in (henge, postgres))
        if "order by" not in query.lower():
            ours[1:], theirs[1:] = sorted(ours[1:]), sorted(theirs[1:])
        assert ours == theirs, f"{query}\n{[pair for pair in zip(ours, theirs) if pair[0] != pair[1]][:3]}"
        assert len(ours) > 2 and all(ours), f"{query} shows nothing"
    for port in henge, postgres:
        psql(port, zone, "DROP TABLE orders CASCADE")
    print(f"{article}: {len(found)} statements agree in {zone}")


for zone in "UTC", "Asia/Kolkata":
    compare(
        "risingwave-dashboard.txt",
        "o_orderkey BIGINT, o_custkey INTEGER, o_totalprice NUMERIC, o_orderdate timestamp with time zone, PRIMARY KEY (o_orderkey)",
        dashboard_row,
        "UPDATE orders SET o_totalprice = o_totalprice * 1.1 WHERE o_orderkey % 7 = 0; DELETE FROM orders WHERE o_orderkey % 11 = 0",
        12, zone)
    compare(
        "risingwave-channels.txt",
        re.search(r"(?s)CREATE SOURCE orders \((.*?)\) WITH", (articles / "risingwave-channels.txt").read_text())[1],
        channel_row,
        "UPDATE orders SET status = 'refunded' WHERE order_id LIKE '%77'",
        4, zone)
