package henge.query.druid.query;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import henge.query.druid.Spec;
import henge.query.plan.Assignment;
import henge.query.plan.Column;
import henge.query.plan.Expr;
import henge.query.plan.Exprs;
import henge.query.plan.Plan;
import henge.query.plan.Tables;
import henge.segment.Slice;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/// A native query, translated.
///
/// @param plan gives a column for each of `names`, after a first that holds the timestamp unless `shape` is a scan's
/// @param timesInMillis whether timestamps are written as numbers, and not in ISO form
public record NativeQuery(Plan plan, List<String> names, Shape shape, boolean timesInMillis) {
    private static final Map<String, BiFunction<Spec, Tables, Translation>> TYPES = ImmutableMap.of(
            "timeseries", Timeseries::translate,
            "topN", TopN::translate,
            "groupBy", GroupBy::translate,
            "scan", ScanQuery::translate,
            "search", Search::translate,
            "timeBoundary", Boundaries::timeBoundary,
            "dataSourceMetadata", Boundaries::latestTime);

    /// How rows become the JSON of a reply.
    public sealed interface Shape {}

    /// `{timestamp, result: {...}}` for each row.
    public record Results(ZoneId zone) implements Shape {}

    /// `{version, timestamp, event: {...}}` for each row.
    public record Events(ZoneId zone) implements Shape {}

    /// An array for each row, which starts with the timestamp in milliseconds if `timed`.
    public record Arrays(boolean timed) implements Shape {}

    /// `{timestamp, result: [...]}` for each run of rows with one timestamp.
    ///
    /// @param buckets timestamps, ascending, that appear even if they have no rows
    public record Lists(ZoneId zone, List<Long> buckets) implements Shape {}

    /// One batch of all the rows, as objects or, if `compact`, as arrays.
    public record Batches(boolean compact) implements Shape {}

    /// A query's rows in order, with the time as their `__time`. It may be another query's data source.
    record Translation(Relation rows, Shape shape) {}

    public static NativeQuery translate(Spec spec, Tables tables) {
        Spec bySegment = spec.get("context").get("bySegment");
        if (bySegment.flag(false)) throw bySegment.unsupported(false);
        Translation translation = read(spec, tables);
        Map<String, Expr> columns = new LinkedHashMap<>(translation.rows().columns());
        List<Expr> values = new ArrayList<>();
        if (translation.shape() instanceof Batches)
            columns.replaceAll((name, _) -> translation.rows().column(name));
        else values.add(requireNonNull(columns.remove(Slice.TIME)));
        values.addAll(columns.values());
        List<Assignment> output = Exprs.map(values, value -> new Assignment(new Column("value", value.type()), value));
        return new NativeQuery(
                new Plan.Project(translation.rows().plan(), output),
                List.copyOf(columns.keySet()),
                translation.shape(),
                wantsMillis(spec));
    }

    static boolean wantsMillis(Spec spec) {
        return spec.get("context").get("serializeDateTimeAsLong").flag(false);
    }

    static Translation read(Spec spec, Tables tables) {
        return spec.required().get("queryType").oneOf(TYPES, "").apply(spec, tables);
    }
}
