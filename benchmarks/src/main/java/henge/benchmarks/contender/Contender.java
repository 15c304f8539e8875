package henge.benchmarks.contender;

import static java.util.Objects.requireNonNull;

import henge.benchmarks.workload.Format;
import henge.benchmarks.workload.Query;
import henge.benchmarks.workload.Workload;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/// A system that holds one workload's tables.
public interface Contender extends Asked, Closeable {
    /// Replaces the tables with what is in the files of that format, and returns the seconds until they could
    /// be queried.
    double load(Format format) throws IOException;

    long bytesOnDisk() throws IOException;

    /// The number of rows in each table, or nothing if one is missing.
    default List<Long> rowCounts(Workload workload) {
        List<Long> counts = new ArrayList<>();
        try {
            for (String table : workload.tables()) {
                Query count = new Query("check", table, Map.of("sql", "SELECT COUNT(*) FROM $" + table), List.of());
                counts.add(
                        ((Number) requireNonNull(run(count, 0).rows().getFirst().getFirst())).longValue());
            }
            return counts;
        } catch (IOException _) {
            return List.of();
        }
    }
}
