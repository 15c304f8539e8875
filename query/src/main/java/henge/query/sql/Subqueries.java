package henge.query.sql;

import henge.query.QueryException;
import henge.query.aggregate.Aggregates;
import henge.query.function.Casts;
import henge.query.function.MultiValues;
import henge.query.function.Predicates;
import henge.query.function.accumulate.Collect;
import henge.query.plan.AggregateCall;
import henge.query.plan.AggregateFunction;
import henge.query.plan.Column;
import henge.query.plan.Comparison;
import henge.query.plan.Expr;
import henge.query.plan.Exprs;
import henge.query.plan.Plan;
import henge.query.plan.SortKey;
import henge.query.sql.syntax.Query;
import henge.segment.vector.Type;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/// Binds the queries that stand inside expressions. Where one is needed twice it is bound twice, for columns of its
/// own.
record Subqueries(QueryBinder queries) {
    Expr scalar(Query query) {
        Plan rows = checkWidth(queries.bind(query), 1).plan();
        return sized(new Expr.ScalarSubquery(rows), rows);
    }

    private Expr sized(Expr value, Plan rows) {
        return queries.binding()
                .sizes()
                .note(value, queries.binding().sizes().of(rows.output().getFirst()));
    }

    /// `ARRAY(query)`. An aggregate keeps no order but its own, so the query's is handed to it.
    Expr array(Query query) {
        Plan rows = checkWidth(queries.bind(query), 1).exploded().plan();
        Plan input = rows instanceof Plan.Project project ? project.input() : rows;
        Expr value = rows instanceof Plan.Project project
                ? project.assignments().getFirst().value()
                : rows.output().getFirst();
        List<SortKey> order = (input instanceof Plan.Limit limit ? limit.input() : input) instanceof Plan.Sort sort
                ? sort.keys()
                : List.of();
        AggregateCall collect =
                new AggregateCall(new Collect(value.type(), false), List.of(value), Expr.Literal.TRUE, false, order);
        Column all = new Column("array", Type.array(value.type()));
        Expr found =
                new Expr.ScalarSubquery(new Plan.Aggregate(input, List.of(), List.of(new Plan.Measure(all, collect))));
        return sized(new Expr.Coalesce(List.of(found, new Expr.Literal(all.type(), List.of()))), rows);
    }

    Expr exists(Query query) {
        return new Expr.Exists(queries.bind(query).plan());
    }

    /// `values operator ANY (query)`.
    Expr any(List<Expr> values, String operator, Query query) {
        Supplier<Plan> rows =
                () -> checkWidth(queries.bind(query), values.size()).exploded().plan();
        if (values.size() > 1 && !operator.equals("=")) {
            throw QueryException.invalid("A row can be compared with a query only by IN");
        }
        return MultiValues.map(values, single -> {
            if (single.size() > 1) return rowIn(single, rows);
            return operator.equals("=") ? in(single.getFirst(), rows.get()) : beyond(single.getFirst(), operator, rows);
        });
    }

    private static Output checkWidth(Output output, int width) {
        if (output.names().size() == width) return output;
        throw QueryException.invalid("This subquery must select " + width + (width == 1 ? " column" : " columns")
                + ", not " + output.names().size());
    }

    private Expr in(Expr value, Plan rows) {
        Column column = rows.output().getFirst();
        Type type = Predicates.comparedAs(value, column);
        Output converted = Output.project(rows, List.of(Casts.coerce(column, type, zone())), List.of(column.name()));
        return new Expr.InSubquery(Casts.coerce(value, type, zone()), converted.plan());
    }

    private Expr rowIn(List<Expr> values, Supplier<Plan> rows) {
        Function<List<Column>, Expr> equal = columns -> Exprs.and(IntStream.range(0, values.size())
                .mapToObj(i -> Predicates.compare(Comparison.EQUAL, columns.get(i), values.get(i), zone()))
                .toList());
        values.forEach(value -> Predicates.checkRepeatable(value, 2));
        return Exprs.or(
                List.of(exists(rows.get(), equal), unknownIf(exists(rows.get(), equal.andThen(Expr.IsNull::new)))));
    }

    /// A value is less than some row if it is less than the largest, and differs from some if it is beyond either end.
    private Expr beyond(Expr value, String operator, Supplier<Plan> rows) {
        Predicates.checkRepeatable(value, 2);
        List<Expr> ways = new ArrayList<>();
        for (String side : operator.equals("<>") ? List.of("<", ">") : List.of(operator)) {
            Plan plan = rows.get();
            Type type = Predicates.comparedAs(value, plan.output().getFirst());
            AggregateFunction end = side.startsWith("<") ? Aggregates.max(type) : Aggregates.min(type);
            AggregateCall call = AggregateCall.of(end, Casts.cast(plan.output().getFirst(), type, zone()));
            Plan extreme =
                    new Plan.Aggregate(plan, List.of(), List.of(new Plan.Measure(new Column(end.name(), type), call)));
            ways.add(Predicates.compare(Predicates.comparison(side), value, new Expr.ScalarSubquery(extreme), zone()));
        }
        Expr passes = Exprs.and(List.of(new Expr.Exists(rows.get()), Exprs.or(ways)));
        return Exprs.or(List.of(passes, unknownIf(exists(rows.get(), columns -> new Expr.IsNull(columns.getFirst())))));
    }

    private static Expr exists(Plan rows, Function<List<Column>, Expr> condition) {
        return new Expr.Exists(new Plan.Filter(rows, condition.apply(rows.output())));
    }

    private static Expr unknownIf(Expr condition) {
        return new Expr.And(List.of(condition, Expr.Literal.UNKNOWN));
    }

    private ZoneId zone() {
        return queries.binding().zone();
    }
}
