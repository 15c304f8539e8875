package henge.query.exec;

import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Random queries on a [RandomTable]. Each has one right answer, up to the order of its rows.
final class RandomQueries {
    private final Random random;
    private final boolean multiValue;

    /// @param multiValue false for queries in standard SQL alone
    RandomQueries(Random random, boolean multiValue) {
        this.random = random;
        this.multiValue = multiValue;
    }

    String next() {
        return switch (random.nextInt(12)) {
            case 0 -> "SELECT " + measures() + " FROM t" + where();
            case 1, 2, 3 -> grouped();
            case 4 -> random.nextBoolean() ? grouped() : counted();
            case 5 -> "SELECT id, " + key() + ", code FROM t" + where() + " ORDER BY " + order() + ", id" + limit();
            case 6 -> "SELECT id, few FROM t" + where() + " ORDER BY __time" + one("", " DESC") + ", id" + limit();
            case 7 -> random.nextBoolean() ? joined() : lookedUp();
            case 8 -> windowed();
            case 9 -> withSubquery();
            case 10 ->
                "SELECT k, COUNT(*), SUM(v) FROM (SELECT few AS k, n AS v FROM t" + where()
                        + one(" UNION ALL", " UNION", " EXCEPT", " INTERSECT") + " SELECT few, n FROM t" + where()
                        + ") AS u WHERE " + one("k <> 'f1'", "v > 0", "TRUE") + " GROUP BY 1";
            default ->
                multiValue
                        ? "SELECT e, " + measures() + " FROM t, UNNEST(MV_TO_ARRAY(" + list() + ")) AS u(e)" + where()
                                + " GROUP BY 1"
                        : grouped();
        };
    }

    private String grouped() {
        List<String> keys = Stream.generate(this::key)
                .limit(1 + random.nextInt(3))
                .distinct()
                .toList();
        String list = String.join(", ", keys);
        String query = "SELECT " + list + ", COUNT(*) AS c, " + measures() + " FROM t" + where() + " GROUP BY ";
        if (random.nextInt(6) == 0) return query + "ROLLUP (" + list + ")";
        if (random.nextBoolean()) return query + list + one("", " HAVING COUNT(*) > 2");
        String positions = IntStream.rangeClosed(1, keys.size())
                .mapToObj(position -> position + " NULLS FIRST")
                .collect(Collectors.joining(", "));
        return query + list + " ORDER BY " + one("c DESC, ", "c DESC, ", "", "1 DESC NULLS LAST, ") + positions
                + limit();
    }

    /// May be answered from the indexes.
    private String counted() {
        return "SELECT " + (multiValue ? one("few", "tags", "words") : "few") + ", COUNT(*) FROM t WHERE __time "
                + one("<", ">=") + " TIMESTAMP '1970-01-01 " + one("00:00:00", "07:00:00", "13:20:40") + "'"
                + one("", " AND __time < TIMESTAMP '1970-01-01 20:00:00'") + " GROUP BY 1";
    }

    /// Has only measures with small states.
    String withManyGroups() {
        String keys = one(
                "id",
                "code",
                "visitor",
                "visitor, few",
                "many, n",
                "price, __time",
                "MV_TO_STRING(words, ',')",
                "words, many",
                "MV_TO_ARRAY(words), few",
                "id / 9");
        String measure = one("SUM(n)", "AVG(price)", "MAX(many)", "COUNT(few)", "SUM(MV_LENGTH(tags))", "MIN(visitor)");
        return "SELECT " + keys + ", COUNT(*), " + measure + one("", " FILTER (WHERE " + condition(0) + ")") + " FROM t"
                + one("", where()) + " GROUP BY " + keys;
    }

    /// Each row meets at most one other.
    private String lookedUp() {
        String keys = one("b.id, b.code, a.few", "b.many, a.n, b.price", "c.few, b.id", "b.few, c.many");
        return "SELECT " + keys + ", COUNT(*), SUM(a.price) FROM t AS a "
                + one("JOIN", "JOIN", "LEFT JOIN", "RIGHT JOIN") + one(" d", " (SELECT * FROM t" + where() + ")")
                + " AS b ON a.n = b.id" + one("", " AND a.few = b.few") + one(" JOIN", " FULL JOIN")
                + " (SELECT * FROM t WHERE id < 7) AS c ON b.n = c.id GROUP BY " + keys;
    }

    private String joined() {
        return "SELECT a.few, b.n, COUNT(*), SUM(a.price), MAX(b.code) FROM (SELECT * FROM t" + where() + ") AS a "
                + one("JOIN", "LEFT JOIN", "RIGHT JOIN", "FULL JOIN") + " (SELECT * FROM t WHERE id < "
                + random.nextInt(60) + ") AS b ON "
                + one("a.many = b.many", "a.id = b.id + 3", "a.few IS NOT DISTINCT FROM b.few AND a.n = b.n")
                + one("", " AND a.price < b.price", " AND b.n > 2", " AND a.n > 2")
                + one("", " WHERE a.n < 5", " WHERE b.few = 'f0'", " WHERE b.id IS NULL") + " GROUP BY 1, 2";
    }

    private String windowed() {
        String partition = one("", "PARTITION BY few ", "PARTITION BY n, few ");
        String frame = one(
                "ORDER BY id ROWS BETWEEN 2 PRECEDING AND 1 FOLLOWING",
                "ORDER BY id ROWS BETWEEN 90 PRECEDING AND 7 PRECEDING",
                "ORDER BY price NULLS FIRST RANGE BETWEEN 3 PRECEDING AND 1 FOLLOWING",
                "ORDER BY n DESC NULLS LAST RANGE BETWEEN 1 PRECEDING AND CURRENT ROW",
                "ORDER BY price DESC NULLS FIRST",
                "");
        String call = random.nextBoolean()
                ? one("SUM(n)", "MIN(many)", "AVG(price)", "COUNT(code)") + " OVER (" + partition + frame + ")"
                : one("ROW_NUMBER()", "LAG(many, 2)", "LEAD(n, 1, 7)", "NTILE(7)", "CUME_DIST()", "FIRST_VALUE(code)")
                        + " OVER (" + partition + "ORDER BY " + order() + ", id)";
        return "SELECT * FROM (SELECT id, few, " + call + " AS w FROM t WHERE id < 1500) AS u WHERE "
                + one("TRUE", "few = 'f1'", "id > 700");
    }

    private String withSubquery() {
        String inner = "FROM t AS i WHERE i.id < 400 AND i.few = o.few" + one("", " AND i.n = o.n", " AND i.n > o.n");
        return "SELECT few, COUNT(*) FROM t AS o WHERE "
                + one(
                        one("", "NOT ") + "EXISTS (SELECT 1 " + inner + ")",
                        "price > (SELECT AVG(i.price) " + inner + ")",
                        "(SELECT COUNT(*) " + inner + ") < 3",
                        "many " + one("", "NOT ") + "IN (SELECT many FROM t" + where() + ")")
                + " GROUP BY 1";
    }

    private String key() {
        if (multiValue && random.nextInt(3) == 0) {
            return one(
                    list(),
                    "UPPER(tags)",
                    "MV_TO_STRING(" + list() + ", " + one("','", "''", "'t'") + ")",
                    "MV_TO_ARRAY(tags)",
                    "MV_LENGTH(" + list() + ")",
                    "MV_FILTER_ONLY(tags, ARRAY['t1', 't3'])");
        }
        return one(
                "few",
                "many",
                "code",
                "n",
                "price",
                "visitor",
                "FLOOR(price)",
                "n * 100",
                "EXTRACT(" + one("HOUR", "MINUTE", "DAY") + " FROM __time)",
                "DATE_TRUNC('" + one("day", "hour", "minute") + "', __time)",
                "SUBSTRING(many, 1, 2)",
                "COALESCE(few, many)",
                "CASE WHEN price < 20 THEN 'low' WHEN n > 4 THEN 'high' END",
                "CASE WHEN few = 'f0' THEN n ELSE id - id END");
    }

    private String measures() {
        return Stream.generate(() -> measure() + (random.nextInt(4) == 0 ? " FILTER (WHERE " + condition(1) + ")" : ""))
                .limit(1 + random.nextInt(3))
                .collect(Collectors.joining(", "));
    }

    private String measure() {
        if (multiValue && random.nextInt(8) == 0) return one("COUNT(DISTINCT " + list() + ")", "SUM(MV_LENGTH(tags))");
        return one(
                "COUNT(*)",
                "COUNT(few)",
                "SUM(n)",
                "SUM(price)",
                "AVG(n)",
                "AVG(id)",
                "COUNT(id)",
                "MIN(price)",
                "MAX(__time)",
                "MAX(many)",
                "SUM(price * n)",
                "COUNT(DISTINCT " + one("many", "code", "n", "visitor") + ")",
                "SUM(DISTINCT n)",
                "STRING_AGG(DISTINCT few, '|' ORDER BY few DESC)");
    }

    private String where() {
        return random.nextInt(5) == 0 ? "" : " WHERE " + condition(2);
    }

    private String condition(int depth) {
        if (depth > 0 && random.nextInt(3) > 0) {
            return one("", "", "", "NOT ") + "(" + condition(depth - 1) + one(" AND ", " AND ", " OR ")
                    + condition(depth - 1) + ")";
        }
        String comparison = one(" = ", " <> ", " < ", " <= ", " > ", " >= ");
        return switch (random.nextInt(multiValue ? 10 : 7)) {
            case 0 ->
                one("n", "price", "n + 1", "price * 2", "visitor")
                        + (random.nextInt(6) == 0
                                ? one(" IS NULL", " IS NOT NULL")
                                : comparison + (random.nextInt(14) - 4));
            case 1 ->
                random.nextInt(3) == 0
                        ? one("n", "price") + one("", " NOT") + " IN (0, " + random.nextInt(9)
                                + one(")", ", -3)", ", NULL)")
                        : one("id", "price") + " BETWEEN " + random.nextInt(50) + " AND " + random.nextInt(9000);
            case 2 ->
                one("__time", "DATE_TRUNC('hour', __time)") + comparison + "TIMESTAMP '1970-01-0"
                        + (1 + random.nextInt(4)) + one(" 00:00:00'", " 07:00:00'", " 13:20:40'");
            case 3, 4 -> stringTest("few", "f", 7, comparison);
            case 5 -> stringTest("many", "m", 200, comparison);
            case 6 -> stringTest("code", "c", 60, comparison);
            case 7 -> stringTest("tags", "t", 6, comparison);
            case 8 -> one("REPLACE(few, 'f', 't')", "REPLACE(words, 'w', 't')") + comparison + "tags";
            default -> stringTest("words", "w", 40, comparison);
        };
    }

    private String stringTest(String column, String prefix, int distinct, String comparison) {
        Supplier<String> value = () -> "'" + prefix + random.nextInt(distinct) + "'";
        String not = one("", "", " NOT");
        return switch (random.nextInt(7)) {
            case 0 -> column + not + " IN (" + value.get() + ", " + value.get() + one(")", ")", ", NULL)");
            case 1 -> column + " IS" + not + " NULL";
            case 2 -> column + not + " LIKE '%" + random.nextInt(one(10, 300)) + one("'", "%'");
            case 3 -> column + " IS" + not + " DISTINCT FROM " + value.get();
            case 4 -> column + comparison + value.get();
            default -> column + " = " + value.get();
        };
    }

    private String order() {
        return one("price", "n", "id", "visitor", "many", "code", "LENGTH(code)")
                + one("", " DESC")
                + one(" NULLS FIRST", " NULLS LAST");
    }

    private String limit() {
        return " LIMIT " + one("1", "10", "700") + one("", "", " OFFSET 5");
    }

    private String list() {
        return one("tags", "tags", "words");
    }

    @SafeVarargs
    private <T> T one(T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
