package henge.benchmarks.contender;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/// Turns the result of a native timeseries, topN, groupBy or scan query into rows.
final class NativeRows {
    private NativeRows() {}

    static List<List<@Nullable Object>> of(JsonNode result, List<String> columns) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (JsonNode entry : result) {
            JsonNode content =
                    entry.has("event") ? entry.get("event") : entry.path(entry.has("events") ? "events" : "result");
            for (JsonNode event : content.isArray() ? content : List.of(content)) {
                List<@Nullable Object> row = new ArrayList<>();
                for (String column : columns) {
                    row.add(JsonMapper.shared()
                            .treeToValue(event.has(column) ? event.get(column) : entry.get(column), Object.class));
                }
                rows.add(row);
            }
        }
        return rows;
    }
}
