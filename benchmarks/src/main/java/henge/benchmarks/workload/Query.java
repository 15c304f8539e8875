package henge.benchmarks.workload;

import java.util.List;
import java.util.Map;

/// One question, in each dialect.
///
/// @param texts by dialect: `druid`, `duckdb`, `clickhouse` or `native`. `peers` serves DuckDB and ClickHouse
///     where they
///     have no text of their own, and `sql` all three.
/// @param nativeColumns the fields of a native result that match the SQL's columns
public record Query(String family, String name, Map<String, String> texts, List<String> nativeColumns) {
    public static final String NATIVE = "native";

    public String id() {
        return family + "/" + name;
    }

    public boolean hasNativeText() {
        return texts.containsKey(NATIVE);
    }

    String text(String dialect) {
        List<String> choices = dialect.equals("druid") ? List.of(dialect, "sql") : List.of(dialect, "peers", "sql");
        return choices.stream()
                .filter(texts::containsKey)
                .findFirst()
                .map(texts::get)
                .orElseThrow(() -> new IllegalArgumentException(id() + " has no text for " + dialect));
    }
}
