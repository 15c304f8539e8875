package henge.query.sql;

import static java.util.Objects.requireNonNullElse;

import henge.query.plan.Expr;
import henge.query.plan.SortKey;
import henge.query.sql.syntax.Expression;
import henge.query.sql.syntax.Expression.SortItem;
import henge.query.sql.syntax.Identifier;
import henge.query.sql.syntax.Query;
import henge.query.time.TimeSpan;
import java.math.BigDecimal;
import java.sql.JDBCType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// The habits in which SQL databases differ. These are Druid's.
final class Dialect {
    private Dialect() {}

    /// The name that an identifier refers to. Letter case counts, quoted or not.
    static String name(Identifier identifier) {
        return identifier.text();
    }

    /// The name of a result column that is neither a column nor has an alias.
    static String unnamedColumn(int position) {
        return "EXPR$" + position;
    }

    /// The name of a column that `*` stands for. If it is taken, it gets the first number that makes it new.
    static String starColumn(String name, Set<String> taken) {
        String unique = name;
        for (int suffix = 0; taken.contains(unique); suffix++) unique = name + suffix;
        return unique;
    }

    /// A selected literal is reported as an INTEGER or a DECIMAL, although its value is a BIGINT or a DOUBLE.
    static Map<Integer, JDBCType> declaredTypes(Query query) {
        return switch (query) {
            case Query.With with -> declaredTypes(with.body());
            case Query.Ordered ordered -> declaredTypes(ordered.body());
            case Query.Select select -> literalTypes(select.items());
            case Query.Values _, Query.SetOperation _ -> Map.of();
        };
    }

    private static Map<Integer, JDBCType> literalTypes(List<Query.Item> items) {
        Map<Integer, JDBCType> types = new HashMap<>();
        for (int i = 0; i < items.size() && items.get(i) instanceof Query.Labelled item; i++) {
            if (!(item.value() instanceof Expression.Literal literal)) continue;
            if (literal.value() instanceof BigDecimal) types.put(i, JDBCType.DECIMAL);
            if (literal.value() instanceof Long whole && whole == whole.intValue()) types.put(i, JDBCType.INTEGER);
        }
        return types;
    }

    /// What an INTERVAL adds to a timestamp. Its days have 24 hours, even where a zone's clocks change.
    static TimeSpan added(TimeSpan interval) {
        return interval.byClock();
    }

    /// Null is the smallest value.
    static SortKey sortKey(Expr value, SortItem item) {
        return new SortKey(value, item.descending(), requireNonNullElse(item.nullsFirst(), !item.descending()));
    }
}
