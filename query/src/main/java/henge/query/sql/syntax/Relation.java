package henge.query.sql.syntax;

import henge.query.sql.syntax.Query.Labelled;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// What stands in FROM.
public sealed interface Relation {
    record Table(List<Identifier> name) implements Relation {}

    record Derived(Query query) implements Relation {}

    record Unnest(Expression list, boolean withOrdinality) implements Relation {}

    /// A function without TABLE around it: one that gives rows or a value, or TUMBLE or HOP.
    record Called(Expression.Call call, boolean withOrdinality) implements Relation {}

    /// @param columns those that EXTEND lists
    record TableFunction(Identifier name, List<Labelled> arguments, List<Declared> columns) implements Relation {}

    /// A column with either a SQL type or, from `TYPE('...')`, a native one.
    record Declared(
            Identifier name,
            Expression.@Nullable TypeName type,
            @Nullable String nativeType) {}

    record Aliased(Relation relation, Identifier alias, List<Identifier> columns) implements Relation {}

    /// A comma or CROSS JOIN is an inner join with no condition.
    record Join(
            int at,
            Kind kind,
            Relation left,
            Relation right,
            @Nullable Expression on,
            List<Identifier> using,
            boolean natural)
            implements Relation {}

    enum Kind {
        INNER,
        LEFT,
        RIGHT,
        FULL
    }

    /// `PIVOT (measures FOR keys IN (labels))`.
    record Pivot(int at, Relation input, List<Labelled> measures, List<Identifier> keys, List<Labelled> labels)
            implements Relation {}

    /// `UNPIVOT (values FOR label IN (groups))`.
    record Unpivot(
            int at, Relation input, boolean includeNulls, List<Identifier> values, Identifier label, List<Group> groups)
            implements Relation {}

    /// The columns that become one row of an UNPIVOT.
    record Group(List<Identifier> columns, @Nullable Expression label) {}
}
