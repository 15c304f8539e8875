package henge.query.druid;

import henge.query.eval.Evaluator;
import henge.query.eval.Evaluators;
import henge.query.function.Casts;
import henge.query.function.Coercions;
import henge.query.function.Literals;
import henge.query.function.library.Aggregation;
import henge.query.function.library.Functions;
import henge.query.plan.Accumulator;
import henge.query.plan.AggregateFunction;
import henge.query.plan.Column;
import henge.query.plan.Expr;
import henge.query.plan.Exprs;
import henge.segment.MemoryBudget;
import henge.segment.vector.Batch;
import henge.segment.vector.Selection;
import henge.segment.vector.SideBySide;
import henge.segment.vector.Type;
import henge.segment.vector.Vector;
import henge.segment.vector.Vectors;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Druid's `expression` aggregator: one expression folds each row into a value, and another combines two such values.
/// Each step needs the one before, so it runs a row at a time.
///
/// @param foldLayout the value so far, then the fields
/// @param combineLayout the value so far, then the other
/// @param nullIfEmpty whether a group without rows gives null, and not `initial`
record FoldAggregate(
        Expr.Literal initial,
        Expr fold,
        List<Column> foldLayout,
        Expr combine,
        List<Column> combineLayout,
        boolean nullIfEmpty)
        implements AggregateFunction {

    static AggregatorSpec read(Spec spec) {
        spec.allowOnly(
                "type",
                "name",
                "fields",
                "accumulatorIdentifier",
                "initialValue",
                "initialCombineValue",
                "fold",
                "combine",
                "compare",
                "finalize",
                "isNullUnlessAggregated",
                "shouldAggregateNullInputs",
                "shouldCombineAggregateNullInputs",
                "maxSizeBytes");

        List<String> fields = new ArrayList<>(spec.get("fields").texts());
        if (!spec.get("fields").isPresent()) {
            fields.addAll(Formula.expression(spec.get("fold")).columns());
            fields.remove(accumulatorName(spec));
        }
        AggregatorSpec.Operation operation = new AggregatorSpec.Operation() {
            @Override
            public Expr aggregate(List<Expr> inputs, Aggregation site) {
                return bind(spec, fields, inputs, site);
            }

            @Override
            public Expr finish(Expr value) {
                return spec.get("finalize")
                        .optional(text -> evaluate(text, Map.of("o", value)))
                        .orElse(value);
            }
        };
        return Aggregators.of(
                spec, operation, fields.stream().map(Formula::column).toArray(Formula[]::new));
    }

    private static String accumulatorName(Spec spec) {
        return spec.get("accumulatorIdentifier").text("__acc");
    }

    private static Expr bind(Spec spec, List<String> fields, List<Expr> inputs, Aggregation site) {
        // An aggregate would be given a first argument's elements one by one.
        List<Expr> values =
                Exprs.map(inputs, input -> input.type().isMulti() ? Functions.call("mv_to_array", input) : input);
        Expr start = evaluate(spec.get("initialValue"), Map.of());
        List<Column> layout = new ArrayList<>(List.of(new Column(accumulatorName(spec), start.type())));
        for (int i = 0; i < values.size(); i++)
            layout.add(new Column(fields.get(i), values.get(i).type()));
        // A fold may widen its value, as adding doubles to 0 does.
        Type type = Coercions.common(List.of(start, evaluate(spec.get("fold"), byName(layout))));
        layout.set(0, new Column(accumulatorName(spec), type));
        Spec combine = spec.get(spec.get("combine").isPresent() ? "combine" : "fold");
        if (!spec.get("combine").isPresent() && fields.size() != 1)
            throw spec.get("combine").invalid("is required");
        String otherName = spec.get("combine").isPresent() ? spec.get("name").name() : fields.getFirst();
        List<Column> pair = List.of(layout.getFirst(), new Column(otherName, type));
        FoldAggregate function = new FoldAggregate(
                new Expr.Literal(type, Evaluators.constant(Casts.cast(start, type))),
                Casts.cast(evaluate(spec.get("fold"), byName(layout)), type),
                layout,
                Casts.cast(evaluate(combine, byName(pair)), type),
                pair,
                spec.get("isNullUnlessAggregated").flag(true));
        boolean takesNulls = spec.get("shouldAggregateNullInputs").flag(true);
        Expr known = Exprs.and(Exprs.map(values, value -> new Expr.Not(new Expr.IsNull(value))));
        return (takesNulls ? site : site.where(known)).of(function, values.toArray(Expr[]::new));
    }

    private static Map<String, Expr> byName(List<Column> columns) {
        Map<String, Expr> named = new HashMap<>();
        for (Column column : columns) named.put(column.name(), column);
        return named;
    }

    private static Expr evaluate(Spec text, Map<String, Expr> columns) {
        Formula formula = Formula.expression(text);
        return text.checked(() -> formula.binder().bind(name -> columns.getOrDefault(name, Literals.NULL)));
    }

    @Override
    public String name() {
        return "fold";
    }

    @Override
    public Type type() {
        return initial.type();
    }

    /// The value, and whether any row went into it.
    @Override
    public List<Type> stateTypes() {
        return List.of(type(), Type.BOOLEAN);
    }

    @Override
    public boolean hasSmallState() {
        return false;
    }

    @Override
    public Accumulator newAccumulator(MemoryBudget budget) {
        Evaluator folder = Evaluators.compile(fold, foldLayout);
        Evaluator combiner = Evaluators.compile(combine, combineLayout);
        Selection oneRow = new Selection();
        return new Accumulator() {
            private @Nullable Object[] values = {};
            private boolean[] seen = {};

            @Override
            public void reserve(int groupCount) {
                values = budget.grow(values, groupCount);
                seen = budget.grow(seen, groupCount);
            }

            @Override
            public void add(int[] groups, Batch arguments) {
                for (int row = 0; row < arguments.size(); row++) step(folder, groups[row], arguments, row);
            }

            @Override
            public void merge(int[] groups, Batch states) {
                for (int row = 0; row < states.size(); row++) {
                    if (!Objects.equals(states.column(1).get(row), 1L)) continue;
                    if (seen[groups[row]]) step(combiner, groups[row], states, row);
                    else set(groups[row], states.column(0).get(row));
                }
            }

            private void step(Evaluator how, int group, Batch rows, int row) {
                Batch soFar = Batch.of(1, Vectors.constant(type(), seen[group] ? values[group] : initial.value(), 1));
                set(
                        group,
                        how.evaluate(new SideBySide(soFar, oneRow.of(rows, new int[] {row}, 1)))
                                .get(0));
            }

            private void set(int group, @Nullable Object value) {
                budget.reserve(Vectors.boxedBytes(value) - Vectors.boxedBytes(values[group]));
                values[group] = value;
                seen[group] = true;
            }

            @Override
            public Batch states(int[] groups, int count) {
                List<Boolean> flags = IntStream.of(groups)
                        .limit(count)
                        .mapToObj(group -> seen[group])
                        .toList();
                return Batch.of(count, results(groups, count), Vectors.of(Type.BOOLEAN, flags));
            }

            @Override
            public Vector results(int[] groups, int count) {
                List<@Nullable Object> results = new ArrayList<>();
                for (int i = 0; i < count; i++) {
                    results.add(seen[groups[i]] || nullIfEmpty ? values[groups[i]] : initial.value());
                }
                return Vectors.of(type(), results);
            }
        };
    }
}
