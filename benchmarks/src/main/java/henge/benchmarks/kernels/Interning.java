package henge.benchmarks.kernels;

import static java.util.Objects.requireNonNull;

import henge.segment.MemoryBudget;
import henge.segment.column.Rows;
import henge.segment.column.StoredColumn;
import henge.segment.intern.Coder;
import henge.segment.intern.Interner;
import henge.segment.vector.Batch;
import henge.segment.vector.Scratch;
import henge.segment.vector.Type;
import henge.segment.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/// Hashing values into a fresh table of the distinct ones.
@State(Scope.Thread)
public class Interning {
    @Param({"visitor", "city", "id"})
    public String column = "";

    private Type type = Type.NULL;
    private final List<Vector> batches = new ArrayList<>();

    @Setup
    public void read(SampleTable table) {
        StoredColumn stored = requireNonNull(table.segment.column(column));
        type = stored.type();
        for (int first = 0; first < SampleTable.ROWS; first += Batch.ROWS) {
            batches.add(
                    stored.read(Rows.range(first, Batch.ROWS), new Scratch()).flatten(new Scratch()));
        }
    }

    @Benchmark
    @OperationsPerInvocation(SampleTable.ROWS)
    public int intern() {
        Interner distinct = Interner.of(type, MemoryBudget.unlimited());
        batches.forEach(Coder.adding(distinct)::encode);
        return distinct.size();
    }
}
