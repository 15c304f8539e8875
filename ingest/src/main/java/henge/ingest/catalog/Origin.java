package henge.ingest.catalog;

import henge.query.druid.AggregatorSpec;
import henge.query.druid.Spec;
import henge.query.time.Granularity;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/// How a segment's rows were made, which compaction must know in order to merge them further.
///
/// @param queryGranularity as a spec writes it
/// @param aggregators by the name of its column, the aggregator that merges each metric's stored values
/// @param sealed true if its rows came through the tail, and absent if a task wrote them
public record Origin(
        boolean rollup,
        JsonNode queryGranularity,
        Map<String, JsonNode> aggregators,
        @Nullable Boolean sealed) {
    /// Rows that were stored as they came.
    public static final Origin PLAIN =
            new Origin(false, JsonNodeFactory.instance.objectNode().put("type", "none"), Map.of());

    public Origin(boolean rollup, JsonNode queryGranularity, Map<String, JsonNode> aggregators) {
        this(rollup, queryGranularity, aggregators, null);
    }

    public boolean cameThroughTail() {
        return sealed != null;
    }

    /// For rows from the tail that stand beside rows of this origin. Their times are as they were written.
    public Origin forTail() {
        return new Origin(rollup, PLAIN.queryGranularity, aggregators, true);
    }

    /// Reads parts of a spec that have already been found valid.
    public static Origin of(boolean rollup, Spec queryGranularity, Spec metrics) {
        Map<String, JsonNode> aggregators = new TreeMap<>();
        for (Spec metric : metrics.elements()) {
            String name = AggregatorSpec.from(metric).name();
            aggregators.put(name, merging(name, metric.json()));
        }
        return new Origin(rollup, canonical(queryGranularity), aggregators);
    }

    /// Spells a granularity as Druid reports it, so that equal ones compare equal.
    private static JsonNode canonical(Spec granularity) {
        if (!granularity.json().isString()) {
            return granularity.isPresent() ? granularity.json() : PLAIN.queryGranularity;
        }
        String name = granularity.text().toLowerCase(Locale.ROOT);
        return Granularity.PERIODS.containsKey(name)
                ? JsonNodeFactory.instance.stringNode(name.toUpperCase(Locale.ROOT))
                : JsonNodeFactory.instance.objectNode().put("type", name);
    }

    private static JsonNode merging(String name, JsonNode metric) {
        String type = metric.path("type").asString();
        if (type.equals("filtered")) {
            return merging(name, metric.path("aggregator"));
        }
        String mergingType = switch (type) {
            case "count" -> "longSum";
            case "HLLSketchBuild" -> "HLLSketchMerge";
            default -> type;
        };
        ObjectNode merging = (ObjectNode) metric.deepCopy();
        merging.remove(List.of("expression", "timeColumn"));
        return merging.put("type", mergingType).put("name", name).put("fieldName", name);
    }
}
