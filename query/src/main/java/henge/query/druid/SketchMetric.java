package henge.query.druid;

import henge.query.function.Builtin;
import henge.query.function.Casts;
import henge.query.function.CheckedCast;
import henge.query.function.Lists;
import henge.query.function.Literals;
import henge.query.function.library.Aggregation;
import henge.query.function.library.Functions;
import henge.query.function.sketch.Family;
import henge.query.function.sketch.Hll;
import henge.query.function.sketch.Quantiles;
import henge.query.function.sketch.SketchAggregate;
import henge.query.function.sketch.Sketcher;
import henge.query.function.sketch.Theta;
import henge.query.plan.AggregateCall;
import henge.query.plan.Expr;
import henge.segment.vector.Type;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/// The aggregators that make sketches.
///
/// @param readsSketches whether text in the input is the base64 of sketches that were built elsewhere
/// @param finisher how the sketch is shown
public record SketchMetric(Family family, boolean readsSketches, UnaryOperator<Expr> finisher)
        implements AggregatorSpec.Metric {
    static final List<String> TYPES =
            List.of("hyperUnique", "HLLSketchBuild", "HLLSketchMerge", "thetaSketch", "quantilesDoublesSketch");

    static AggregatorSpec read(Spec spec) {
        String type = spec.get("type").text();
        return switch (type) {
            case "hyperUnique" -> hyperUnique(spec);
            case "thetaSketch" -> theta(spec);
            case "quantilesDoublesSketch" -> quantiles(spec);
            default -> hll(spec, type.equals("HLLSketchMerge"));
        };
    }

    private static AggregatorSpec hyperUnique(Spec spec) {
        if (spec.get("isInputHyperUnique").flag(false)) {
            throw spec.get("isInputHyperUnique").invalid("is not supported: Druid's own form of sketch cannot be read");
        }
        return of(
                spec, Hll.HYPER_UNIQUE, false, estimate(spec, "hyper_unique_estimate"), "isInputHyperUnique", "round");
    }

    private static AggregatorSpec hll(Spec spec, boolean merges) {
        boolean utf8 = spec.get("stringEncoding").text("utf16le").equalsIgnoreCase("utf8");
        UnaryOperator<Expr> estimate = estimate(spec, "hll_sketch_estimate");
        return of(spec, hllFamily(spec, utf8), merges, estimate, "lgK", "tgtHllType", "stringEncoding", "round");
    }

    public static Hll hllFamily(Spec spec, boolean utf8) {
        return spec.checked(() -> Hll.of(
                spec.get("lgK").count(Hll.DEFAULT.lgK()),
                spec.get("tgtHllType").text(Hll.DEFAULT.layout().name()),
                utf8));
    }

    private static AggregatorSpec theta(Spec spec) {
        Theta family = spec.checked(() -> Theta.of(spec.get("size").count(Theta.DEFAULT.size())));
        boolean merges = spec.get("isInputThetaSketch").flag(false);
        return of(spec, family, merges, thetaEstimate(spec), "size", "isInputThetaSketch", "errorBoundsStdDev");
    }

    public static UnaryOperator<Expr> thetaEstimate(Spec spec) {
        Spec deviations = spec.get("errorBoundsStdDev");
        return sketch -> deviations.isPresent()
                ? Functions.call("theta_sketch_estimate_with_error_bounds", sketch, Literals.of(deviations.count(0)))
                : Functions.call("theta_sketch_estimate", sketch);
    }

    private static AggregatorSpec quantiles(Spec spec) {
        Quantiles family = spec.checked(() -> Quantiles.of(spec.get("k").count(Quantiles.DEFAULT.k())));
        return of(spec, family, false, sketch -> Functions.call("ds_count", sketch), "k", "maxStreamLength");
    }

    public static UnaryOperator<Expr> estimate(Spec spec, String estimator) {
        boolean rounds = spec.get("round").flag(false);
        return sketch -> {
            Expr estimate = Functions.call(estimator, sketch);
            return rounds ? Casts.cast(Functions.call("round", estimate), Type.BIGINT) : estimate;
        };
    }

    private static AggregatorSpec of(
            Spec spec, Family family, boolean readsSketches, UnaryOperator<Expr> estimate, String... settings) {
        UnaryOperator<Expr> finisher = spec.get("shouldFinalize").flag(true) ? estimate : UnaryOperator.identity();
        String[] fields =
                Stream.concat(Stream.of("shouldFinalize"), Stream.of(settings)).toArray(String[]::new);
        return Aggregators.ofField(spec, new SketchMetric(family, readsSketches, finisher), fields);
    }

    @Override
    public Expr aggregate(List<Expr> inputs, Aggregation site) {
        Expr value = input(inputs);
        return site.of(new SketchAggregate(family, value.type().isSketch()), value);
    }

    private Expr input(List<Expr> inputs) {
        Expr value = inputs.getFirst();
        if (readsSketches || value.type().isSketch()) return Casts.cast(value, type());
        Expr elements = value.type().isArray() ? Lists.asCell(value) : value;
        return family instanceof Quantiles ? Casts.cast(elements, Type.DOUBLE) : elements;
    }

    @Override
    public Expr finish(Expr value) {
        return finisher.apply(value);
    }

    @Override
    public Type type() {
        return family.type();
    }

    @Override
    public Expr ofOneRow(List<Expr> inputs) {
        Expr value = CheckedCast.of(inputs.getFirst(), input(inputs), false);
        boolean merges = value.type().isSketch();
        Builtin.RowFunction sketch = (columns, row, out) -> {
            Sketcher sketcher = family.newSketcher();
            Object cell = columns[0].get(row);
            for (Object element : cell instanceof List<?> list ? list : Collections.singletonList(cell)) {
                sketcher.take(element, merges);
            }
            out.append(cell == null ? null : sketcher.result());
        };
        return new Builtin("sketch", type(), List.of(family, merges), () -> Builtin.eachRow(type(), sketch))
                .call(value);
    }

    @Override
    public AggregateCall merge(Expr stored) {
        return AggregateCall.of(new SketchAggregate(family, true), stored);
    }
}
