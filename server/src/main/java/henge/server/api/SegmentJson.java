package henge.server.api;

import henge.ingest.catalog.SegmentInfo;
import henge.query.time.Timestamps;
import henge.server.broker.SysTables;
import java.util.List;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/// Segments as Druid's coordinator describes them, one by one and in sum.
final class SegmentJson {
    private SegmentJson() {}

    static ObjectNode describe(SegmentInfo segment) {
        ObjectNode json = object().put("dataSource", segment.table())
                .put("interval", segment.chunk().toString())
                .put("version", Timestamps.format(segment.version()))
                .put("dimensions", String.join(",", segment.dimensions()))
                .put("metrics", String.join(",", segment.metrics()));
        json.putObject("shardSpec").put("type", "numbered").put("partitionNum", segment.partition());
        return json.put("size", segment.size()).put("identifier", segment.id());
    }

    /// With the servers that hold it.
    static ObjectNode located(SegmentInfo segment) {
        ObjectNode json = object().set("metadata", describe(segment));
        json.putArray("servers").add(SysTables.SERVER);
        return json;
    }

    static ObjectNode table(String name, List<SegmentInfo> segments) {
        ObjectNode json = object().put("name", name);
        json.putObject("properties");
        ArrayNode all = json.putArray("segments");
        segments.forEach(segment -> all.add(describe(segment)));
        return json;
    }

    static ObjectNode totals(List<SegmentInfo> segments) {
        return object().put(
                        "size", segments.stream().mapToLong(SegmentInfo::size).sum())
                .put("count", segments.size());
    }

    /// Of a table, which has at least one segment.
    static ObjectNode summary(List<SegmentInfo> segments) {
        long start = segments.stream().mapToLong(it -> it.chunk().start()).min().orElseThrow();
        long end = segments.stream().mapToLong(it -> it.chunk().end()).max().orElseThrow();
        ObjectNode totals = totals(segments);
        long size = totals.path("size").asLong();
        ObjectNode json = object();
        json.putObject("tiers")
                .putObject(SysTables.TIER)
                .put("size", size)
                .put("replicatedSize", size)
                .put("segmentCount", segments.size());
        return json.set(
                "segments",
                totals.put("replicatedSize", size)
                        .put("minTime", Timestamps.format(start))
                        .put("maxTime", Timestamps.format(end)));
    }

    private static ObjectNode object() {
        return JsonNodeFactory.instance.objectNode();
    }
}
