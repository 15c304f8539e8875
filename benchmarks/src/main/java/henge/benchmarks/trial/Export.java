package henge.benchmarks.trial;

import henge.benchmarks.contender.Answer;
import henge.benchmarks.contender.DruidApi;
import henge.benchmarks.workload.Query;
import java.io.IOException;
import java.io.InputStream;

/// Reads a result of a row for each row of the table, to its last byte.
public record Export(double seconds, long bytes) {
    private static final int BUFFER_BYTES = 1 << 16;

    /// The rows are counted, and not compared: their order is free.
    public static Export measure(DruidApi server, Query query, long expectedRows, Judge judge) throws IOException {
        long start = System.nanoTime();
        long bytes = 0;
        long lines = 0;
        try (InputStream result = server.stream(query)) {
            byte[] buffer = new byte[BUFFER_BYTES];
            for (int count = result.read(buffer); count >= 0; count = result.read(buffer)) {
                bytes += count;
                for (int at = 0; at < count; at++) lines += buffer[at] == '\n' ? 1 : 0;
            }
        }
        // A blank line ends a whole result.
        if (lines == expectedRows + 1) return new Export(Answer.millisSince(start) / 1000, bytes);
        judge.object(server, query, "expected " + expectedRows + " rows, got " + (lines - 1));
        return new Export(Double.NaN, bytes);
    }
}
