package henge.benchmarks.contender;

import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.json.JsonMapper;

/// What a query gave, and how long that took.
public record Answer(double millis, List<List<@Nullable Object>> rows) {
    /// Reads a JSON array of rows, each an array.
    static Answer ofJson(double millis, byte[] json) {
        return new Answer(millis, JsonMapper.shared().readValue(json, new TypeReference<>() {}));
    }

    public static double millisSince(long startNanos) {
        return (System.nanoTime() - startNanos) / 1e6;
    }
}
