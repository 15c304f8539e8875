package henge.query.sql;

import henge.query.function.Casts;
import henge.query.function.Coercions;
import henge.query.function.postgres.StrictCasts;
import henge.query.plan.Assignment;
import henge.query.plan.Column;
import henge.query.plan.Expr;
import henge.query.plan.Exprs;
import henge.query.plan.Plan;
import henge.query.sql.syntax.Expression.Name;
import henge.query.sql.syntax.Mistake;
import henge.query.sql.syntax.Query;
import henge.query.sql.syntax.Query.Ordered;
import henge.segment.vector.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Binds queries, in the surroundings that enclosing ones give them.
///
/// @param with the WITH queries in sight, by name
/// @param outer finds the columns of enclosing queries, or gives null
record QueryBinder(Binding binding, Function<String, @Nullable WithQuery> with, Function<Name, @Nullable Expr> outer) {
    /// A WITH query, and the surroundings in which it was written.
    record WithQuery(Query.Named definition, QueryBinder binder) {}

    QueryBinder(Binding binding) {
        this(binding, _ -> null, _ -> null);
    }

    Output bind(Query query) {
        return binding.query(query.at(), () -> switch (query) {
            case Query.Select select -> select(select, null);
            case Ordered ordered when ordered.body() instanceof Query.Select select -> select(select, ordered);
            case Ordered ordered -> {
                Query.Select all =
                        Query.Select.of(ordered.at(), List.of(new Query.Star(ordered.at(), List.of())), List.of());
                yield new SelectBinder(this, all, bind(ordered.body()).asSource()).bind(ordered);
            }
            case Query.With clause -> define(clause.named()).bind(clause.body());
            case Query.Values values -> values(values);
            case Query.SetOperation set -> combine(set, Exprs.map(set.operands(), this::bind));
        });
    }

    private Output combine(Query.SetOperation set, List<Output> operands) {
        if (binding.isPostgres()) readLiterals(operands);
        Output combined = new SetOperations(binding).combine(set, operands);
        if (binding.isPostgres())
            noteSizes(
                    combined.plan().output(),
                    Exprs.map(operands, it -> it.plan().output()));
        return combined;
    }

    /// A selected `'text'` takes the type that another operand has in its place.
    private void readLiterals(List<Output> operands) {
        for (int at = 0; at < operands.size(); at++) {
            if (!(operands.get(at).plan() instanceof Plan.Project(Plan input, List<Assignment> selected))) continue;
            List<Expr> values = Exprs.values(selected);
            boolean changed = false;
            for (int i = 0; i < values.size(); i++) {
                if (!values.get(i).type().equals(Type.VARCHAR) || !(values.get(i) instanceof Expr.Literal text))
                    continue;
                if (!(typed(operands, i) instanceof Column other)) continue;
                values.set(
                        i,
                        binding.sizes()
                                .note(
                                        StrictCasts.cast(
                                                text,
                                                other.type().precision() > 0 ? Type.DECIMAL : other.type(),
                                                binding.zone()),
                                        binding.sizes().of(other)));
                changed = true;
            }
            if (!changed) continue;
            operands.set(at, Output.project(input, values, operands.get(at).names()));
            binding.sizes().copy(values, operands.get(at).plan().output());
        }
    }

    private static @Nullable Column typed(List<Output> operands, int position) {
        for (Output operand : operands) {
            List<Column> columns = operand.plan().output();
            if (position < columns.size()
                    && !List.of(Type.VARCHAR, Type.NULL)
                            .contains(columns.get(position).type().single())) return columns.get(position);
        }
        return null;
    }

    private void noteSizes(List<Column> columns, List<? extends List<? extends Expr>> rows) {
        for (int i = 0; i < columns.size(); i++) {
            int position = i;
            binding.sizes().noteWidest(columns.get(i), Exprs.map(rows, row -> row.get(position)));
        }
    }

    /// For a subquery, which sees the columns that `enclosing` finds.
    QueryBinder within(Function<Name, @Nullable Expr> enclosing) {
        return new QueryBinder(binding, with, enclosing);
    }

    private Output select(Query.Select select, @Nullable Ordered ordered) {
        Source source = select.from() == null ? Source.NOTHING : new RelationBinder(this).bind(select.from());
        return new SelectBinder(this, select, source).bind(ordered);
    }

    /// Each WITH query sees those before it.
    private QueryBinder define(List<Query.Named> definitions) {
        Map<String, Integer> places = new HashMap<>();
        List<WithQuery> queries = new ArrayList<>();
        for (Query.Named definition : definitions) {
            if (places.putIfAbsent(definition.name().text(), queries.size()) != null) {
                throw new Mistake(definition.name().at(), "WITH defines '" + definition.name() + "' twice");
            }
            queries.add(new WithQuery(definition, seeing(queries.size(), places, queries)));
        }
        return seeing(queries.size(), places, queries);
    }

    private QueryBinder seeing(int count, Map<String, Integer> places, List<WithQuery> queries) {
        return new QueryBinder(
                binding,
                name -> {
                    int place = places.getOrDefault(name, count);
                    return place < count ? queries.get(place) : with.apply(name);
                },
                outer);
    }

    private Output values(Query.Values values) {
        ExpressionBinder binder = ExpressionBinder.over(this, Source.NOTHING, "VALUES");
        int width = values.rows().getFirst().fields().size();
        List<List<Expr>> rows = Exprs.map(values.rows(), row -> {
            if (row.fields().size() != width) {
                throw new Mistake(row.at(), "Each row of VALUES must have " + width + " values, as the first has");
            }
            return binder.values(row.fields());
        });
        List<Column> columns = new ArrayList<>();
        for (int i = 0; i < width; i++) {
            int position = i;
            Type type = Coercions.common(Exprs.map(rows, row -> row.get(position)));
            columns.add(new Column(binding.dialect().valuesColumn(i), type));
        }
        if (binding.isPostgres()) noteSizes(columns, rows);
        for (List<Expr> row : rows) {
            for (int i = 0; i < width; i++)
                row.set(i, Casts.cast(row.get(i), columns.get(i).type(), binding.zone()));
        }
        return new Output(new Plan.Values(columns, rows), Exprs.map(columns, Column::name));
    }
}
