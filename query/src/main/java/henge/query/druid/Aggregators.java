package henge.query.druid;

import henge.query.QueryException;
import henge.query.aggregate.Aggregates;
import henge.query.druid.AggregatorSpec.Metric;
import henge.query.druid.AggregatorSpec.Operation;
import henge.query.expression.NativeExpressions;
import henge.query.function.Casts;
import henge.query.function.CheckedCast;
import henge.query.function.Lists;
import henge.query.function.Literals;
import henge.query.function.accumulate.FirstLast;
import henge.query.function.library.Aggregation;
import henge.query.function.library.Functions;
import henge.query.function.library.TimedValues;
import henge.query.plan.AggregateCall;
import henge.query.plan.AggregateFunction;
import henge.query.plan.Expr;
import henge.query.plan.Exprs;
import henge.segment.Slice;
import henge.segment.vector.Type;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/// Reads Druid's aggregators.
final class Aggregators {
    private static final List<String> VALUE_TYPES = List.of("long", "double", "float", "string");
    private static final Map<String, Function<Spec, AggregatorSpec>> READERS = readers();

    private Aggregators() {}

    private static Map<String, Function<Spec, AggregatorSpec>> readers() {
        Map<String, Function<Spec, AggregatorSpec>> readers = new LinkedHashMap<>();
        readers.put("count", Aggregators::count);
        readers.put("filtered", Aggregators::filtered);
        for (String prefix : VALUE_TYPES) {
            Type type = NativeExpressions.type(prefix);
            for (String how : prefix.equals("string") ? List.<String>of() : List.of("Sum", "Min", "Max")) {
                readers.put(prefix + how, spec -> numeric(spec, new Numeric(how.toLowerCase(Locale.ROOT), type)));
            }
            readers.put(prefix + "First", spec -> timed(spec, false, type));
            readers.put(prefix + "Last", spec -> timed(spec, true, type));
            readers.put(prefix + "Any", spec -> any(spec, type));
        }
        readers.put("singleValue", Aggregators::singleValue);
        readers.put("doubleMean", Aggregators::mean);
        readers.put("variance", Aggregators::variance);
        readers.put("cardinality", Aggregators::cardinality);
        readers.put("expression", FoldAggregate::read);
        for (String type : SketchMetric.TYPES) readers.put(type, SketchMetric::read);
        return readers;
    }

    static AggregatorSpec read(Spec spec) {
        return spec.required()
                .get("type")
                .oneOf(READERS, "Use an expression aggregator")
                .apply(spec);
    }

    /// An aggregator of the one column that `fieldName` names.
    static AggregatorSpec ofField(Spec spec, Operation operation, String... settings) {
        spec.allowOnly(List.of("type", "name", "fieldName"), settings);
        return of(spec, operation, Formula.column(spec.get("fieldName").name()));
    }

    static AggregatorSpec of(Spec spec, Operation operation, Formula... inputs) {
        return new AggregatorSpec(spec.get("name").name(), operation, List.of(inputs), Optional.empty());
    }

    private static Operation named(String function, Type input) {
        return (inputs, site) -> Functions.aggregate(function, List.of(Casts.cast(inputs.getFirst(), input)), site);
    }

    private static AggregatorSpec count(Spec spec) {
        // Specs in Druid's own tutorials give a count a field, which means nothing.
        spec.allowOnly("type", "name", "fieldName");
        return of(spec, new Numeric("count", Type.BIGINT));
    }

    private static AggregatorSpec numeric(Spec spec, Numeric operation) {
        spec.allowOnly("type", "name", "fieldName", "expression");
        Spec field = spec.get("fieldName");
        Spec expression = spec.get("expression");
        if (field.isPresent() == expression.isPresent()) {
            throw spec.invalid("needs either fieldName or expression, and not both");
        }
        return of(spec, operation, field.isPresent() ? Formula.column(field.name()) : Formula.expression(expression));
    }

    private static AggregatorSpec filtered(Spec spec) {
        spec.allowOnly("type", "name", "filter", "aggregator");
        AggregatorSpec inner = read(spec.get("aggregator"));
        List<Formula> filters = Stream.concat(Stream.of(Filters.from(spec.get("filter"))), inner.filter().stream())
                .toList();
        return new AggregatorSpec(
                spec.get("name").optional(Spec::name).orElse(inner.name()),
                inner.operation(),
                inner.inputs(),
                Optional.of(Formula.combine(filters, Exprs::and)));
    }

    private static AggregatorSpec timed(Spec spec, boolean last, Type type) {
        spec.allowOnly("type", "name", "fieldName", "timeColumn", "maxStringBytes");
        return of(
                spec,
                new Timed(last, type, size(spec)),
                Formula.column(spec.get("fieldName").name()),
                Formula.column(spec.get("timeColumn").text(Slice.TIME)));
    }

    private static AggregatorSpec any(Spec spec, Type type) {
        Expr bytes = size(spec);
        boolean wholeCell = spec.get("aggregateMultipleValues").flag(true);
        Operation any = (inputs, site) -> {
            Expr cell = inputs.getFirst();
            Expr value = wholeCell || !cell.type().isMulti() ? cell : Functions.call("mv_offset", cell, Literals.of(0));
            return Functions.aggregate("any_value", List.of(oneValue(value, type), bytes), site);
        };
        return ofField(spec, any, "maxStringBytes", "aggregateMultipleValues");
    }

    /// A list of several elements counts as the text `[a, b]`.
    private static Expr oneValue(Expr value, Type type) {
        if (value.type().element() == null) return Casts.cast(value, type);
        Expr texts = Casts.cast(value, Type.array(Type.VARCHAR));
        String formula = "if(array_length(x) > 1, concat('[', array_to_string(x, ', '), ']'), array_offset(x, 0))";
        return Casts.cast(NativeExpressions.bind(formula, _ -> texts), type);
    }

    private static AggregatorSpec singleValue(Spec spec) {
        return ofField(spec, named("single_value", NativeTypes.from(spec.get("columnType"))), "columnType");
    }

    /// Unlike in Druid, text is cut only if a size is given.
    private static Expr size(Spec spec) {
        return Literals.of(spec.get("maxStringBytes").count(Integer.MAX_VALUE));
    }

    /// The mean of no values is 0.
    private static AggregatorSpec mean(Spec spec) {
        Operation average = named("avg", Type.DOUBLE);
        return ofField(
                spec,
                (inputs, site) -> new Expr.Coalesce(List.of(average.aggregate(inputs, site), Literals.ofDouble(0))));
    }

    private static AggregatorSpec variance(Spec spec) {
        boolean ofPopulation = spec.get("estimator").text("").equalsIgnoreCase("population");
        return ofField(spec, named(ofPopulation ? "var_pop" : "var_samp", Type.DOUBLE), "estimator", "inputType");
    }

    /// Exact, where Druid's is an estimate.
    private static AggregatorSpec cardinality(Spec spec) {
        spec.allowOnly("type", "name", "fields", "fieldNames", "byRow", "round");
        Spec fields = spec.get(spec.get("fieldNames").isPresent() ? "fieldNames" : "fields");
        List<Formula> inputs = Exprs.map(
                fields.required().elements(), field -> DimensionSpec.from(field).value());
        if (inputs.isEmpty()) throw fields.invalid("must name at least one column");
        boolean byRow = spec.get("byRow").flag(false);
        Type result = spec.get("round").flag(false) ? Type.BIGINT : Type.DOUBLE;
        Operation count = (values, site) -> Casts.cast(
                Functions.aggregate("approx_count_distinct", List.of(byRow ? row(values) : pooled(values)), site),
                result);
        return of(spec, count, inputs.toArray(Formula[]::new));
    }

    private static Expr row(List<Expr> values) {
        return Lists.of(Exprs.map(values, value -> Casts.cast(value, Type.JSON)), Type.JSON, ZoneOffset.UTC);
    }

    /// One cell that holds the values of all the columns.
    private static Expr pooled(List<Expr> values) {
        if (values.size() == 1) return values.getFirst();
        Type texts = Type.array(Type.VARCHAR);
        Expr none = new Expr.Literal(texts, List.of());
        return Lists.asCell(values.stream()
                .<Expr>map(value -> new Expr.Coalesce(List.of(Casts.cast(Lists.asList(value), texts), none)))
                .reduce((first, second) -> Functions.call("array_concat", first, second))
                .orElseThrow());
    }

    /// A count, or a sum, minimum or maximum of values that are first converted to `type`.
    private record Numeric(String function, Type type) implements Metric {
        @Override
        public Expr aggregate(List<Expr> inputs, Aggregation site) {
            return Casts.cast(Functions.aggregate(function, Exprs.map(inputs, this::convert), site), type);
        }

        private Expr convert(Expr input) {
            return Casts.cast(input.type().isArray() ? Lists.asCell(input) : input, type);
        }

        @Override
        public Expr ofOneRow(List<Expr> inputs) {
            return inputs.getFirst();
        }

        @Override
        public AggregateCall merge(Expr stored) {
            AggregateFunction merger = switch (function) {
                case "min" -> Aggregates.min(type);
                case "max" -> Aggregates.max(type);
                default -> Aggregates.sum(type);
            };
            return AggregateCall.of(merger, stored);
        }
    }

    /// The first or last value. As a metric it is stored with its time, so that it can be merged again.
    private record Timed(boolean last, Type valueType, Expr bytes) implements Metric {
        @Override
        public Expr aggregate(List<Expr> inputs, Aggregation site) {
            Expr value = inputs.getFirst();
            List<Expr> arguments = List.of(
                    TimedValues.isTimed(value.type()) ? value : oneValue(value, valueType), time(inputs), bytes);
            return Casts.cast(Functions.aggregate(last ? "latest_by" : "earliest_by", arguments, site), valueType);
        }

        private static Expr time(List<Expr> inputs) {
            return Casts.cast(Casts.cast(inputs.get(1), Type.BIGINT), Type.TIMESTAMP);
        }

        @Override
        public Type type() {
            return TimedValues.type(valueType);
        }

        @Override
        public Expr ofOneRow(List<Expr> inputs) {
            Expr value = inputs.getFirst();
            if (value.type().equals(type())) return value;
            if (TimedValues.isTimed(value.type())) {
                throw QueryException.invalid(
                        "A stored first or last value keeps its type: " + value.type() + " cannot be " + type());
            }
            Expr one = oneValue(value, valueType);
            return TimedValues.of(
                    valueType.equals(Type.VARCHAR) ? one : CheckedCast.of(value, one, false), time(inputs));
        }

        @Override
        public AggregateCall merge(Expr stored) {
            return AggregateCall.of(new FirstLast(last, type()), stored, TimedValues.time(stored));
        }
    }
}
