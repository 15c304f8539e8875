package henge.query.function.library;

import static henge.segment.vector.Type.Kind.HLL_SKETCH;
import static henge.segment.vector.Type.Kind.HYPER_UNIQUE;
import static henge.segment.vector.Type.Kind.QUANTILES_SKETCH;
import static henge.segment.vector.Type.Kind.THETA_SKETCH;
import static org.apache.datasketches.quantilescommon.QuantileSearchCriteria.INCLUSIVE;

import com.google.common.primitives.Doubles;
import henge.query.QueryException;
import henge.query.function.As;
import henge.query.function.Builtin;
import henge.query.function.Casts;
import henge.query.function.Default;
import henge.query.function.Literals;
import henge.query.function.Rest;
import henge.query.function.Scalar;
import henge.query.function.sketch.Family;
import henge.query.function.sketch.Hll;
import henge.query.function.sketch.Quantiles;
import henge.query.function.sketch.Theta;
import henge.query.plan.Expr;
import henge.query.plan.Exprs;
import henge.segment.vector.FlatVector;
import henge.segment.vector.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.apache.datasketches.hll.HllSketch;
import org.apache.datasketches.quantiles.QuantilesDoublesSketch;
import org.apache.datasketches.theta.ThetaSketch;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/// What can be read from a sketch, and made of several.
final class SketchFunctions {
    private static final int MAX_BINS = 10_000;

    private SketchFunctions() {}

    @Scalar(
            name = {"decode_base64_complex", "complex_decode_base64"},
            doc =
                    "The sketch that Base64 text holds. `type` is `HLLSketch`, `thetaSketch` or `quantilesDoublesSketch`.")
    static Expr decode(Expr type, Expr text) {
        String name = Literals.text(type, "The type").replaceFirst("^COMPLEX<(.*)>$", "$1");
        Type sketch = switch (name) {
            case "HLLSketch", "HLLSketchBuild", "HLLSketchMerge" -> Type.HLL_SKETCH;
            case "thetaSketch", "thetaSketchBuild", "thetaSketchMerge" -> Type.THETA_SKETCH;
            case "quantilesDoublesSketch" -> Type.QUANTILES_SKETCH;
            default ->
                throw QueryException.invalid(
                        "'" + name + "' cannot be decoded; use HLLSketch, thetaSketch or quantilesDoublesSketch");
        };
        return Casts.cast(Casts.cast(text, Type.VARCHAR), sketch);
    }

    @Scalar(name = "hll_sketch_estimate", doc = "The number of distinct values in an HLL sketch. 0 for null.")
    static double hllEstimate(@As(HLL_SKETCH) @Nullable String sketch, @Default("false") boolean round) {
        double estimate = sketch == null ? 0 : Hll.read(sketch).getEstimate();
        return round ? Math.rint(estimate) : estimate;
    }

    @Scalar(name = "hyper_unique_estimate", doc = "The number of distinct values in a `hyperUnique` metric.")
    static double hyperUniqueEstimate(@As(HYPER_UNIQUE) @Nullable String sketch) {
        return hllEstimate(sketch, false);
    }

    @Scalar(name = "hll_sketch_estimate_with_error_bounds", doc = "The estimate, and its lower and upper bounds.")
    static List<Double> hllBounds(@As(HLL_SKETCH) String sketch, @Default("1") long deviations) {
        HllSketch hll = Hll.read(sketch);
        int width = checkDeviations(deviations);
        return List.of(hll.getEstimate(), hll.getLowerBound(width), hll.getUpperBound(width));
    }

    @Scalar(name = "hll_sketch_to_string", doc = "A description of an HLL sketch.")
    static String hllSummary(@As(HLL_SKETCH) String sketch) {
        return Hll.read(sketch).toString();
    }

    @Scalar(name = "hll_sketch_union", doc = "The union of HLL sketches. They may follow an lgK and a type.")
    static Expr hllUnion(@Rest List<Expr> arguments) {
        boolean isSized = arguments.size() > 2 && arguments.getFirst().type().equals(Type.BIGINT);
        Hll family = isSized ? SketchAggregates.hll(arguments.get(0), arguments.get(1), false) : Hll.DEFAULT;
        return combine("hll_sketch_union", family, arguments.subList(isSized ? 2 : 0, arguments.size()), family::union);
    }

    @Scalar(name = "theta_sketch_estimate", doc = "The number of distinct values in a theta sketch. 0 for null.")
    static double thetaEstimate(@As(THETA_SKETCH) @Nullable String sketch) {
        return sketch == null ? 0 : Theta.read(sketch).getEstimate();
    }

    @Scalar(name = "theta_sketch_estimate_with_error_bounds", doc = "The estimate and its bounds, as JSON.")
    static JsonNode thetaBounds(@As(THETA_SKETCH) String sketch, long deviations) {
        ThetaSketch theta = Theta.read(sketch);
        int width = checkDeviations(deviations);
        return JsonMapper.shared()
                .createObjectNode()
                .put("estimate", theta.getEstimate())
                .put("highBound", theta.getUpperBound(width))
                .put("lowBound", theta.getLowerBound(width))
                .put("numStdDev", width);
    }

    @Scalar(name = "theta_sketch_to_string", doc = "A description of a theta sketch.")
    static String thetaSummary(@As(THETA_SKETCH) String sketch) {
        return Theta.read(sketch).toString();
    }

    @Scalar(name = "theta_sketch_union", doc = "The union of theta sketches. They may follow a size.")
    static Expr thetaUnion(@Rest List<Expr> arguments) {
        return combineThetas("theta_sketch_union", arguments, Theta::union);
    }

    @Scalar(name = "theta_sketch_intersect", doc = "The intersection of theta sketches. They may follow a size.")
    static Expr thetaIntersection(@Rest List<Expr> arguments) {
        return combineThetas("theta_sketch_intersect", arguments, Theta::intersect);
    }

    @Scalar(name = "theta_sketch_not", doc = "The first theta sketch less the others. They may follow a size.")
    static Expr thetaDifference(@Rest List<Expr> arguments) {
        return combineThetas("theta_sketch_not", arguments, Theta::subtract);
    }

    @Scalar(name = "ds_get_quantile", doc = "The value at a fraction, from 0 to 1, of a quantiles sketch.")
    static double quantile(@As(QUANTILES_SKETCH) String sketch, double fraction) {
        return quantiles(sketch, List.of(fraction)).getFirst();
    }

    @Scalar(name = "ds_get_quantiles", doc = "The values at several fractions. NaN if the sketch is empty.")
    static List<Double> quantiles(@As(QUANTILES_SKETCH) String sketch, @Rest List<Double> fractions) {
        double[] ranks = numbers(fractions);
        if (!Arrays.stream(ranks).allMatch(rank -> rank >= 0 && rank <= 1)) {
            throw new IllegalArgumentException("A fraction must be from 0 to 1");
        }
        return measure(sketch, ranks.length, values -> values.getQuantiles(ranks, INCLUSIVE));
    }

    @Scalar(name = "ds_cdf", doc = "The fraction of the values up to each point, and then 1.")
    static List<Double> distribution(@As(QUANTILES_SKETCH) String sketch, @Rest List<Double> points) {
        double[] splits = ascending(points);
        return measure(sketch, splits.length + 1, values -> values.getCDF(splits, INCLUSIVE));
    }

    @Scalar(name = "ds_histogram", doc = "How many of the values lie in each bin between the points.")
    static List<Double> histogram(@As(QUANTILES_SKETCH) String sketch, @Rest List<Double> points) {
        double[] splits = ascending(points);
        return measure(
                sketch,
                splits.length + 1,
                values -> Arrays.stream(values.getPMF(splits, INCLUSIVE))
                        .map(share -> share * values.getN())
                        .toArray());
    }

    @Scalar(
            name = "ds_even_histogram",
            doc = "DS_HISTOGRAM in bins of one width, from the least value to the greatest.")
    static List<Double> evenHistogram(@As(QUANTILES_SKETCH) String sketch, long bins) {
        if (bins < 2 || bins > MAX_BINS) throw new IllegalArgumentException("The bins must number 2 to " + MAX_BINS);
        QuantilesDoublesSketch values = Quantiles.read(sketch);
        double least = values.isEmpty() ? 0 : values.getMinItem();
        double range = values.isEmpty() ? 0 : values.getMaxItem() - least;
        double width = range > 0 ? range / bins : 1;
        return histogram(
                sketch,
                LongStream.range(1, bins).mapToObj(bin -> least + bin * width).toList());
    }

    @Scalar(name = "ds_rank", doc = "The fraction of the values up to this one.")
    static double rank(@As(QUANTILES_SKETCH) String sketch, double value) {
        return distribution(sketch, List.of(value)).getFirst();
    }

    @Scalar(name = "ds_count", doc = "How many values went into a quantiles sketch. 0 for null.")
    static long count(@As(QUANTILES_SKETCH) @Nullable String sketch) {
        return sketch == null ? 0 : Quantiles.read(sketch).getN();
    }

    @Scalar(name = "ds_quantile_summary", doc = "A description of a quantiles sketch.")
    static String quantilesSummary(@As(QUANTILES_SKETCH) String sketch) {
        return Quantiles.read(sketch).toString();
    }

    private static List<Double> measure(String sketch, int results, Function<QuantilesDoublesSketch, double[]> how) {
        QuantilesDoublesSketch values = Quantiles.read(sketch);
        return values.isEmpty() ? Collections.nCopies(results, Double.NaN) : Doubles.asList(how.apply(values));
    }

    private static double[] numbers(List<Double> values) {
        if (values.stream().anyMatch(Objects::isNull)) throw new IllegalArgumentException("A point cannot be null");
        return Doubles.toArray(values);
    }

    private static double[] ascending(List<Double> points) {
        double[] splits = numbers(points);
        for (int i = 0; i < splits.length; i++) {
            if (!Double.isFinite(splits[i]) || (i > 0 && splits[i] <= splits[i - 1])) {
                throw new IllegalArgumentException("The points must be finite, and each above the one before");
            }
        }
        return splits;
    }

    private static int checkDeviations(long deviations) {
        if (deviations < 1 || deviations > 3) throw new IllegalArgumentException("The deviations must be 1, 2 or 3");
        return (int) deviations;
    }

    private static Expr combineThetas(
            String name, List<Expr> arguments, BiFunction<Theta, List<@Nullable String>, String> operation) {
        boolean isSized = !arguments.isEmpty() && arguments.getFirst().type().equals(Type.BIGINT);
        Theta family = isSized ? SketchAggregates.theta(arguments.getFirst()) : Theta.DEFAULT;
        List<Expr> sketches = arguments.subList(isSized ? 1 : 0, arguments.size());
        return combine(name, family, sketches, row -> operation.apply(family, row));
    }

    private static Expr combine(
            String name, Family family, List<Expr> sketches, Function<List<@Nullable String>, String> operation) {
        if (sketches.isEmpty()) throw QueryException.invalid(name.toUpperCase(Locale.ROOT) + " needs a sketch");
        Builtin.RowFunction row = (columns, at, out) -> {
            List<@Nullable String> values = new ArrayList<>();
            for (FlatVector column : columns) values.add((String) column.get(at));
            try {
                out.append(operation.apply(values));
            } catch (IllegalArgumentException bad) {
                throw QueryException.invalid(String.valueOf(bad.getMessage()));
            }
        };
        return new Builtin(name, family.type(), family, () -> Builtin.eachRow(family.type(), row))
                .call(Exprs.map(sketches, sketch -> Casts.cast(sketch, family.type())));
    }
}
