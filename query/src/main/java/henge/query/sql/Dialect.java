package henge.query.sql;

import static java.util.Objects.requireNonNullElse;

import henge.query.plan.Expr;
import henge.query.plan.SortKey;
import henge.query.plan.Tables;
import henge.query.sql.syntax.Expression;
import henge.query.sql.syntax.Expression.SortItem;
import henge.query.sql.syntax.Query;
import henge.query.sql.syntax.Statement;
import henge.query.time.TimeSpan;
import java.math.BigDecimal;
import java.sql.JDBCType;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// The habits in which SQL databases differ. Only the binder asks: nothing later in the pipeline knows the dialect.
public enum Dialect {
    /// That of HTTP and Avatica.
    DRUID,
    /// That of the PostgreSQL port.
    POSTGRES;

    /// What PostgreSQL's clients call the schema of the users' tables.
    public static final String PUBLIC = "public";

    /// As views and defaults store it.
    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    static Dialect of(@Nullable String id) {
        return id == null ? DRUID : valueOf(id.toUpperCase(Locale.ROOT));
    }

    Statement parse(String text) {
        return Statement.parse(text, this == POSTGRES);
    }

    /// The name by which the users' schema is written.
    String usersSchema() {
        return this == POSTGRES ? PUBLIC : Tables.DEFAULT_SCHEMA;
    }

    /// The name of a result column that is neither a column nor has an alias.
    String unnamedColumn(Expression value, int position) {
        return this == DRUID ? "EXPR$" + position : requireNonNullElse(impliedName(value), weakName(value));
    }

    String valuesColumn(int position) {
        return this == DRUID ? "EXPR$" + position : "column" + (position + 1);
    }

    private static @Nullable String impliedName(Expression value) {
        return switch (value) {
            case Expression.Name name -> name.parts().getLast().text();
            case Expression.Cast cast -> impliedName(cast.value());
            case Expression.Call call ->
                switch (call.name()) {
                    case "array_ordinal", "[:]" ->
                        call.arguments().isEmpty()
                                ? null
                                : impliedName(call.arguments().getFirst());
                    case "like", "ilike" -> null;
                    case "trim" -> "btrim";
                    default -> Character.isLetter(call.name().charAt(0)) ? call.name() : null;
                };
            case Expression.Case choice
            when choice.parts().size() % 2 == 1 -> impliedName(choice.parts().getLast());
            case Expression.Subquery scalar
            when firstSelect(scalar.query()) instanceof Query.Select select
                    && select.items().getFirst() instanceof Query.Labelled(var inner, var alias) ->
                alias == null ? impliedName(inner) : alias.text();
            case Expression.Exists _ -> "exists";
            case Expression.ArrayOfRows _ -> "array";
            default -> null;
        };
    }

    private static String weakName(Expression value) {
        return switch (value) {
            case Expression.Cast cast -> Types.postgresName(cast.type());
            case Expression.TypedLiteral literal -> Types.postgresName(literal.type());
            case Expression.Literal(int _, TimeSpan _) -> "interval";
            case Expression.Case _ -> "case";
            default -> "?column?";
        };
    }

    private static Query.@Nullable Select firstSelect(Query query) {
        return switch (query) {
            case Query.With with -> firstSelect(with.body());
            case Query.Ordered ordered -> firstSelect(ordered.body());
            case Query.Select select -> select;
            case Query.Values _, Query.SetOperation _ -> null;
        };
    }

    /// The name of a column that `*` stands for. In Druid, one that is taken gets the first number that makes it new.
    String starColumn(String name, Set<String> taken) {
        String unique = name;
        for (int suffix = 0; this == DRUID && taken.contains(unique); suffix++) unique = name + suffix;
        return unique;
    }

    /// Druid reports a selected literal as an INTEGER or a DECIMAL, although its value is a BIGINT or a DOUBLE.
    Map<Integer, JDBCType> declaredTypes(Query query) {
        List<Query.Item> items =
                this == DRUID && firstSelect(query) instanceof Query.Select select ? select.items() : List.of();
        Map<Integer, JDBCType> types = new HashMap<>();
        for (int i = 0; i < items.size() && items.get(i) instanceof Query.Labelled item; i++) {
            if (!(item.value() instanceof Expression.Literal literal)) continue;
            if (literal.value() instanceof BigDecimal) types.put(i, JDBCType.DECIMAL);
            if (literal.value() instanceof Long whole && whole == whole.intValue()) types.put(i, JDBCType.INTEGER);
        }
        return types;
    }

    /// Null is the smallest value in Druid, and the largest in PostgreSQL.
    SortKey sortKey(Expr value, SortItem item) {
        return new SortKey(
                value,
                item.descending(),
                requireNonNullElse(item.nullsFirst(), item.descending() == (this == POSTGRES)));
    }
}
