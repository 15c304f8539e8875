package henge.benchmarks.kernels;

import static java.util.Objects.requireNonNull;

import henge.segment.column.Rows;
import henge.segment.column.StoredColumn;
import henge.segment.vector.Batch;
import henge.segment.vector.Scratch;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/// From a mapped column to vectors.
@State(Scope.Thread)
public class Decoding {
    @Param({"__time", "quantity", "price", "visitor", "city", "id", "tags"})
    public String column = "";

    private final Scratch scratch = new Scratch();

    @Benchmark
    @OperationsPerInvocation(SampleTable.ROWS)
    public void everyRow(SampleTable table, Blackhole sink) {
        StoredColumn stored = requireNonNull(table.segment.column(column));
        for (int first = 0; first < SampleTable.ROWS; first += Batch.ROWS) {
            sink.consume(stored.read(Rows.range(first, Batch.ROWS), scratch));
        }
    }
}
