package henge.server.broker;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import henge.ingest.catalog.Origin;
import henge.ingest.catalog.SegmentInfo;
import henge.ingest.catalog.Snapshot;
import henge.ingest.shape.ColumnTypes;
import henge.query.druid.ColumnFacts;
import henge.query.druid.NativeTypes;
import henge.query.druid.Spec;
import henge.query.plan.Exprs;
import henge.query.plan.Table;
import henge.query.time.Interval;
import henge.query.time.Timestamps;
import henge.segment.Field;
import henge.segment.vector.Type;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/// The native `segmentMetadata` query. It asks about segments, which no plan knows of, so it is answered here.
final class SegmentMetadata {
    private enum Analysis {
        CARDINALITY,
        SIZE,
        INTERVAL,
        AGGREGATORS,
        MINMAX,
        TIMESTAMPSPEC,
        QUERYGRANULARITY,
        ROLLUP
    }

    private enum Merging {
        STRICT,
        LENIENT,
        EARLIEST,
        LATEST
    }

    private record Findings(ColumnFacts facts, long size) {
        Findings merge(Findings other) {
            return new Findings(facts.merge(other.facts), size + other.size);
        }
    }

    /// With no intervals, the query looks this far back from the end of the last segment.
    private static final long DEFAULT_HISTORY = 7 * Timestamps.MICROS_PER_DAY;

    private final List<String> tables;
    private final List<Interval> intervals;
    private final Predicate<String> included;
    private final Set<Analysis> asked;
    private final boolean merge;
    private final Merging merging;

    SegmentMetadata(Spec query) {
        query.allowOnly(
                "queryType",
                "dataSource",
                "intervals",
                "toInclude",
                "merge",
                "context",
                "analysisTypes",
                "lenientAggregatorMerge",
                "aggregatorMergeStrategy",
                "usingDefaultInterval",
                "granularity",
                "descending");
        tables = tables(query.get("dataSource").required());
        intervals = intervals(query.get("intervals"));
        included = included(query.get("toInclude"));
        asked = query.get("analysisTypes")
                .optional(list -> Set.copyOf(Exprs.map(list.elements(), type -> type.choice(Analysis.SIZE))))
                .orElse(Set.of(Analysis.CARDINALITY, Analysis.INTERVAL, Analysis.MINMAX));
        merge = query.get("merge").flag(false);
        merging = query.get("aggregatorMergeStrategy")
                .choice(query.get("lenientAggregatorMerge").flag(false) ? Merging.LENIENT : Merging.STRICT);
    }

    private static List<String> tables(Spec source) {
        if (source.json().isString()) {
            return List.of(source.text());
        }
        return switch (source.get("type").text()) {
            case "table" -> List.of(source.get("name").text());
            case "union" ->
                source.get("dataSources").elements().stream()
                        .flatMap(each -> tables(each).stream())
                        .toList();
            default -> throw source.get("type").unsupported("table", "union");
        };
    }

    private static List<Interval> intervals(Spec spec) {
        if (spec.json().isObject()) {
            return intervals(spec.get("intervals").required());
        }
        return Exprs.map(
                spec.json().isString() ? List.of(spec) : spec.elements(), each -> each.parsed(Interval::parse));
    }

    private static Predicate<String> included(Spec spec) {
        return switch (spec.get("type").text("all")) {
            case "all" -> _ -> true;
            case "none" -> _ -> false;
            case "list" -> spec.get("columns").texts()::contains;
            default -> throw spec.get("type").unsupported("all", "none", "list");
        };
    }

    List<String> tables() {
        return tables;
    }

    List<ObjectNode> answer(Snapshot snapshot, ColumnProbe probe) {
        List<SegmentInfo> chosen = tables.stream()
                .flatMap(table -> choose(snapshot.segments(table)))
                .toList();
        Map<String, Table> parts = new HashMap<>();
        chosen.forEach(segment -> parts.put(
                segment.file(), snapshot.part(segment.table(), it -> it.file().equals(segment.file()))));

        BiFunction<SegmentInfo, Field, Findings> examine =
                (segment, field) -> examine(requireNonNull(parts.get(segment.file())), field, probe);
        List<List<SegmentInfo>> groups = merge && !chosen.isEmpty() ? List.of(chosen) : Exprs.map(chosen, List::of);
        return Exprs.map(groups, group -> describe(group, examine));
    }

    private Findings examine(Table segment, Field field, ColumnProbe probe) {
        return new Findings(
                probe.examine(segment, field, asked.contains(Analysis.MINMAX), asked.contains(Analysis.CARDINALITY)),
                asked.contains(Analysis.SIZE) ? probe.size(segment, field) : 0);
    }

    private Stream<SegmentInfo> choose(List<SegmentInfo> segments) {
        long end = segments.stream()
                .mapToLong(segment -> segment.chunk().end())
                .max()
                .orElse(0);
        List<Interval> wanted = intervals.isEmpty() ? List.of(new Interval(end - DEFAULT_HISTORY, end)) : intervals;
        return segments.stream().filter(segment -> wanted.stream().anyMatch(segment.chunk()::overlaps));
    }

    private ObjectNode describe(List<SegmentInfo> segments, BiFunction<SegmentInfo, Field, Findings> examine) {
        Map<String, Type> types = new LinkedHashMap<>();
        Map<String, Findings> findings = new HashMap<>();
        for (SegmentInfo segment : segments) {
            segment.fields().stream()
                    .filter(field -> included.test(field.name()))
                    .forEach(field -> {
                        types.merge(field.name(), field.type(), ColumnTypes::widen);
                        findings.merge(field.name(), examine.apply(segment, field), Findings::merge);
                    });
        }
        ObjectNode result = JsonNodeFactory.instance
                .objectNode()
                .put("id", merge ? "merged" : segments.getFirst().id());
        result.putPOJO("intervals", asked.contains(Analysis.INTERVAL) ? joinedChunks(segments) : null);
        ObjectNode columns = result.putObject("columns");
        types.forEach((name, type) ->
                describe(new Field(name, type), requireNonNull(findings.get(name)), columns.putObject(name)));
        return result.put(
                        "size",
                        findings.values().stream().mapToLong(Findings::size).sum())
                .put(
                        "numRows",
                        segments.stream().mapToLong(SegmentInfo::liveRows).sum())
                .putPOJO("aggregators", asked.contains(Analysis.AGGREGATORS) ? aggregators(segments) : null)
                .putNull("timestampSpec")
                .putPOJO("queryGranularity", shared(Analysis.QUERYGRANULARITY, segments, Origin::queryGranularity))
                .putPOJO("rollup", shared(Analysis.ROLLUP, segments, Origin::rollup));
    }

    private void describe(Field field, Findings found, ObjectNode column) {
        String signature = NativeTypes.name(field.type());
        boolean bounds = isString(field) && asked.contains(Analysis.MINMAX);
        column.put("typeSignature", signature)
                .put("type", field.type().isArray() ? "ARRAY" : signature.replaceFirst("^COMPLEX<(.*)>$", "$1"))
                .put("hasMultipleValues", field.type().isMulti())
                .put("hasNulls", found.facts().hasNulls())
                .put("size", found.size())
                .put(
                        "cardinality",
                        isString(field)
                                ? Long.valueOf(
                                        asked.contains(Analysis.CARDINALITY)
                                                ? found.facts().cardinality()
                                                : 0)
                                : null)
                // Null is the least value.
                .put(
                        "minValue",
                        bounds && !found.facts().hasNulls() ? found.facts().min() : null)
                .put("maxValue", bounds ? found.facts().max() : null)
                .putNull("errorMessage");
    }

    static boolean isString(Field field) {
        return field.type().equals(Type.VARCHAR) || field.type().isMulti();
    }

    private static List<String> joinedChunks(List<SegmentInfo> segments) {
        RangeSet<Long> times = TreeRangeSet.create();
        segments.forEach(segment -> times.add(
                Range.closedOpen(segment.chunk().start(), segment.chunk().end())));
        return times.asRanges().stream()
                .map(range -> new Interval(range.lowerEndpoint(), range.upperEndpoint()).toString())
                .toList();
    }

    /// What all the segments agree on, if it was asked for.
    private @Nullable Object shared(Analysis analysis, List<SegmentInfo> segments, Function<Origin, Object> property) {
        List<Object> values = segments.stream()
                .map(SegmentInfo::origin)
                .map(property)
                .distinct()
                .toList();
        return asked.contains(analysis) && values.size() == 1 ? values.getFirst() : null;
    }

    private @Nullable Map<String, JsonNode> aggregators(List<SegmentInfo> segments) {
        Map<String, JsonNode> merged = new TreeMap<>();
        JsonNode conflict = JsonNodeFactory.instance.nullNode();
        BiFunction<JsonNode, JsonNode, JsonNode> settle = (earlier, later) -> switch (merging) {
            case EARLIEST -> earlier;
            case LATEST -> later;
            case STRICT, LENIENT -> earlier.equals(later) ? earlier : conflict;
        };
        segments.forEach(
                segment -> segment.origin().aggregators().forEach((name, each) -> merged.merge(name, each, settle)));
        return merged.isEmpty() || (merging == Merging.STRICT && merged.containsValue(conflict)) ? null : merged;
    }
}
