package henge.ingest.task;

import com.google.common.collect.Maps;
import henge.ingest.build.Bench;
import henge.ingest.build.LoadException;
import henge.ingest.build.QueryLoad;
import henge.ingest.catalog.NewSegment;
import henge.ingest.catalog.Origin;
import henge.ingest.catalog.SegmentInfo;
import henge.ingest.spec.Dimension;
import henge.ingest.spec.DimensionsSpec;
import henge.ingest.spec.GranularitySpec;
import henge.query.druid.AggregatorSpec;
import henge.query.druid.Filters;
import henge.query.druid.Formula;
import henge.query.druid.Granularities;
import henge.query.druid.Spec;
import henge.query.function.Casts;
import henge.query.function.CheckedCast;
import henge.query.function.Literals;
import henge.query.function.Spelling;
import henge.query.plan.Column;
import henge.query.plan.Expr;
import henge.query.plan.Exprs;
import henge.query.plan.Plan;
import henge.query.plan.Table;
import henge.query.time.Granularity;
import henge.segment.Field;
import henge.segment.Slice;
import henge.segment.vector.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/// The columns and rows that a compaction writes. Whatever its spec does not mention stays as the segments have it.
final class Reshaping {
    /// The context flag that keeps every row apart, even in segments that were rolled up, and leaves them marked so.
    static final String KEEP_ROWS = "keepRows";

    private final Spec task;
    private final Spec dimensionsSpec;
    private final boolean keepRows;
    private final Spec granularity;
    private final Optional<Granularity> precision;
    private final Optional<Boolean> rollup;
    private final Optional<Formula> filter;
    private final DimensionsSpec dimensions;
    private final Optional<List<AggregatorSpec>> metrics;

    Reshaping(Spec task) {
        this.task = task;
        // Druid still reads the older name, when the newer is absent.
        dimensionsSpec = task.get(task.get("dimensionsSpec").isPresent() ? "dimensionsSpec" : "dimensions");
        keepRows = task.get("context").get(KEEP_ROWS).flag(false);
        granularity = task.get("granularitySpec").get("queryGranularity");
        precision = granularity.optional(Granularities::from);
        rollup = task.get("granularitySpec").get("rollup").optional(flag -> flag.flag(false));
        task.get("transformSpec").allowOnly("filter");
        filter = task.get("transformSpec").get("filter").optional(Filters::from);
        dimensions = DimensionsSpec.from(dimensionsSpec);
        metrics = task.get("metricsSpec").optional(list -> Exprs.map(list.elements(), AggregatorSpec::metricFrom));
    }

    boolean losesDetail() {
        return precision.isPresent() || filter.isPresent() || metrics.isPresent() || dimensionsSpec.isPresent();
    }

    /// A misspelt name would put nulls in the place of a column.
    void checkNames(Set<String> tableColumns) {
        List<String> names = new ArrayList<>(Exprs.map(dimensions.declared(), Dimension::name));
        metrics.orElse(List.of()).forEach(metric -> metric.inputs().forEach(input -> names.addAll(input.columns())));
        for (String name : names) {
            if (!tableColumns.contains(name)) {
                throw new LoadException("The table has no column [" + name + "]" + Spelling.hint(name, tableColumns));
            }
        }
    }

    /// @param table the rows of the `inputs`
    List<NewSegment> write(Table table, List<SegmentInfo> inputs, Granularity chunks, Bench bench) throws IOException {
        Plan.Scan scan = Plan.Scan.of(table);
        Map<String, Column> columns = Maps.uniqueIndex(scan.columns(), Column::name);
        Function<String, Expr> lenient = name -> columns.containsKey(name) ? columns.get(name) : Literals.NULL;
        Plan rows = filter.isEmpty()
                ? scan
                : new Plan.Filter(scan, filter.get().binder().bind(lenient));
        QueryLoad load = new QueryLoad(rows, scan.columns().getFirst());
        Map<String, JsonNode> stored = storedAggregators(inputs);
        Origin origin = origin(inputs, stored);
        Set<String> metricNames = new HashSet<>(stored.keySet());
        metricNames.addAll(origin.aggregators().keySet());
        addDimensions(load, scan.columns(), metricNames, origin, lenient);
        addMetrics(load, stored, lenient);
        List<NewSegment> written = load.run(
                new GranularitySpec(chunks, precision.orElse(Granularity.NONE), List.of()),
                origin.rollup() && !keepRows,
                origin,
                bench);
        for (String name : filter.map(Formula::columns).orElse(List.of())) {
            if (written.isEmpty() && !columns.containsKey(name)) {
                throw new LoadException("The filter left no row, so nothing was compacted. It reads the column [" + name
                        + "], which the segments do not have" + Spelling.hint(name, columns.keySet()));
            }
        }
        return written;
    }

    private Origin origin(List<SegmentInfo> inputs, Map<String, JsonNode> stored) {
        boolean rolledUp = inputs.stream().allMatch(segment -> segment.origin().rollup());
        Optional<String> demoted = demotedMetric(inputs, stored);
        if (demoted.isPresent() && rollup.orElse(false)) {
            throw new LoadException("The segments disagree on the aggregator of [" + demoted.get()
                    + "], so they cannot be rolled up. Give it one in metricsSpec");
        }
        Origin asked = Origin.of(rollup.orElse(rolledUp && demoted.isEmpty()), granularity, task.get("metricsSpec"));
        List<JsonNode> precisions = inputs.stream()
                .map(segment -> segment.origin().queryGranularity())
                .distinct()
                .toList();
        return new Origin(
                asked.rollup(),
                precision.isEmpty() && precisions.size() == 1 ? precisions.getFirst() : asked.queryGranularity(),
                metrics.isPresent() ? asked.aggregators() : stored);
    }

    /// A metric that becomes a dimension. Rows that are equal in it must still count once each.
    private Optional<String> demotedMetric(List<SegmentInfo> inputs, Map<String, JsonNode> stored) {
        List<String> asked = Exprs.map(metrics.orElse(List.of()), AggregatorSpec::name);
        return inputs.stream()
                .flatMap(segment -> segment.origin().aggregators().keySet().stream())
                .filter(name -> !stored.containsKey(name) && !asked.contains(name))
                .findFirst();
    }

    /// A column on which the segments disagree is left out, so that it becomes a dimension and no values are mixed.
    private static Map<String, JsonNode> storedAggregators(List<SegmentInfo> inputs) {
        Map<String, JsonNode> agreed = new TreeMap<>();
        inputs.forEach(segment -> agreed.putAll(segment.origin().aggregators()));
        for (SegmentInfo segment : inputs) {
            for (Field field : segment.fields()) {
                if (!Objects.equals(
                        agreed.get(field.name()), segment.origin().aggregators().get(field.name()))) {
                    agreed.remove(field.name());
                }
            }
        }
        return agreed;
    }

    private void addDimensions(
            QueryLoad load,
            List<Column> columns,
            Set<String> metricNames,
            Origin origin,
            Function<String, Expr> values) {
        Set<String> taken = new HashSet<>(metricNames);
        taken.add(Slice.TIME);
        taken.addAll(dimensions.exclusions());
        for (Dimension dimension : dimensions.declared()) {
            if (origin.aggregators().containsKey(dimension.name())) {
                throw new LoadException(
                        "The column [" + dimension.name() + "] cannot be both a dimension and a metric");
            }
            Expr value = values.apply(dimension.name());
            Type type = dimension.type().orElse(value.type());
            boolean keepsLists = type.equals(Type.VARCHAR) && value.type().isMulti();
            load.addDimension(
                    dimension.name(),
                    keepsLists ? value : retyped(value, type),
                    dimension.multiValues(),
                    dimension.indexed());
            taken.add(dimension.name());
        }
        for (Column column : columns) {
            if (dimensions.discovery() != DimensionsSpec.Discovery.NONE && !taken.contains(column.name())) {
                load.addDimension(column.name(), column, Dimension.MultiValueHandling.ARRAY, true);
            }
        }
    }

    private void addMetrics(QueryLoad load, Map<String, JsonNode> stored, Function<String, Expr> values) {
        if (metrics.isEmpty()) {
            stored.forEach(
                    (name, merging) -> load.addMetric(AggregatorSpec.metricFrom(Spec.of(merging)), values.apply(name)));
            return;
        }
        metrics.get().stream()
                .sorted(Comparator.comparing(AggregatorSpec::name))
                .forEach(metric -> load.addMetric(metric, valueOf(metric, values)));
    }

    private static Expr valueOf(AggregatorSpec metric, Function<String, Expr> values) {
        if (metric.filter().isPresent()) {
            throw new LoadException(
                    "The metric [" + metric.name() + "] is filtered, which compaction does not support");
        }
        if (metric.inputs().isEmpty()) {
            return new Expr.Literal(Type.BIGINT, 1L);
        }
        Optional<Expr> read = metric.inputs().getFirst().asColumn().map(values);
        if (read.isPresent() && List.of(Type.BIGINT, Type.FLOAT, Type.DOUBLE).contains(metric.type())) {
            return retyped(read.get(), metric.type());
        }
        // A stored sketch is kept as it is, without being built anew.
        return read.filter(column -> column.type().equals(metric.type()))
                .orElseGet(() -> metric.input().orElseThrow().binder().bind(values));
    }

    /// The result takes the place of the only copy, so it must be exact.
    private static Expr retyped(Expr value, Type type) {
        Expr converted = Casts.cast(value, type);
        if (value instanceof Column column && converted.type().isMulti() && !type.isMulti()) {
            throw new LoadException("The column [" + column.name() + "] is multi-value, so it cannot be " + type);
        }
        return CheckedCast.of(value, converted, true);
    }
}
