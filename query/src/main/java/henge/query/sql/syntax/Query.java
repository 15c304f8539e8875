package henge.query.sql.syntax;

import henge.query.sql.syntax.Expression.SortItem;
import henge.query.sql.syntax.Expression.Window;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Something that gives rows: a SELECT, VALUES or a set operation, with the clauses around it.
public sealed interface Query {
    int at();

    record With(int at, List<Named> named, Query body) implements Query {}

    record Named(Identifier name, List<Identifier> columns, Query query) {}

    /// A query with at least one of ORDER BY, LIMIT and OFFSET.
    record Ordered(
            int at,
            Query body,
            List<SortItem> orderBy,
            @Nullable Expression limit,
            @Nullable Expression offset) implements Query {}

    /// A run of one operator, such as `a UNION b UNION c`, which groups to the left.
    record SetOperation(int at, Operator operator, boolean all, List<Query> operands) implements Query {}

    enum Operator {
        UNION,
        INTERSECT,
        EXCEPT
    }

    record Values(int at, List<Expression> rows) implements Query {}

    record Select(
            int at,
            boolean distinct,
            List<Expression> distinctOn,
            List<Item> items,
            @Nullable Relation from,
            @Nullable Expression where,
            List<Grouping> groupBy,
            @Nullable Expression having,
            List<NamedWindow> windows,
            @Nullable Expression qualify)
            implements Query {
        /// A SELECT of rows that come from elsewhere, for what is written in terms of one.
        public static Select of(int at, List<Item> items, List<Grouping> groupBy) {
            return new Select(at, false, List.of(), items, null, null, groupBy, null, List.of(), null);
        }
    }

    sealed interface Item {}

    /// `*`, or `t.*` with the table's name.
    record Star(int at, List<Identifier> table) implements Item {}

    record Labelled(Expression value, @Nullable Identifier alias) implements Item {}

    record NamedWindow(Identifier name, Window window) {}

    /// One element of GROUP BY.
    sealed interface Grouping {}

    record Keys(List<Expression> keys) implements Grouping {}

    record Rollup(List<Expression> keys) implements Grouping {}

    record Cube(List<Expression> keys) implements Grouping {}

    record Sets(List<Grouping> sets) implements Grouping {}
}
