package henge.query.aggregate;

import static java.util.Objects.requireNonNull;

import henge.query.plan.Exprs;
import henge.segment.MemoryBudget;
import henge.segment.intern.Partitioner;
import henge.segment.vector.Batch;
import henge.segment.vector.Buckets;
import henge.segment.vector.Scratch;
import henge.segment.vector.Selection;
import henge.segment.vector.Type;
import henge.segment.vector.Vector;
import henge.segment.vector.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// One thread's rows and partial states, held back and ordered by partition. They are collected in chunks, and a chunk
/// is sorted when it is full, while it is still in the processor's cache.
final class HeldRows implements Stage {
    static final int PARTITIONS = 128;

    /// Stands for a column that is not held, and that nobody will ask for.
    private static final Vector UNUSED = Vectors.constant(Type.NULL, null, 0);

    private final int chunkRows;
    private final int stateCount;
    private final MemoryBudget budget;
    private final Map<Payload, Collector> collectors;
    private final List<Chunk> chunks = new ArrayList<>();
    private final Scratch scratch = new Scratch();
    private @Nullable Payload latest;

    private record Chunk(Payload kind, Batch keys, Batch payload, int[] starts) {}

    /// @param inputs the columns of a payload of rows, with null for those that need not be held
    /// @param states the columns of a payload of states
    HeldRows(
            List<Numbering> keys,
            List<@Nullable Numbering> inputs,
            List<Numbering> states,
            int chunkRows,
            MemoryBudget budget) {
        this.chunkRows = chunkRows;
        this.budget = budget;
        stateCount = states.size();
        collectors = Map.of(Payload.ROWS, new Collector(keys, inputs), Payload.STATES, new Collector(keys, states));
    }

    @Override
    public void add(Batch keys, Batch payload, Payload kind) {
        Collector collector = requireNonNull(collectors.get(kind));
        // Sealing at each change of kind keeps a group's rows in their order.
        if (kind != latest || collector.size + keys.size() > chunkRows) seal();
        latest = kind;
        collector.append(keys, payload);
    }

    /// Makes all that has been added readable.
    void seal() {
        if (latest != null) chunks.add(requireNonNull(collectors.get(latest)).seal(latest));
        latest = null;
    }

    long bytes() {
        return budget.used();
    }

    /// About what the groups of the sealed rows would take in their place.
    double bytesAsStates(double groupsPerRow) {
        long bytes = 0;
        for (Chunk chunk : chunks) {
            int size = chunk.keys.size();
            bytes += (long) Long.BYTES * stateCount * size;
            for (int key = 0; key < chunk.keys.width(); key++) bytes += Vectors.bytes(chunk.keys.column(key), 0, size);
        }
        return bytes * groupsPerRow;
    }

    void close() {
        budget.close();
    }

    long count(int partition) {
        long count = 0;
        for (Chunk chunk : chunks) count += chunk.starts[partition + 1] - chunk.starts[partition];
        return count;
    }

    /// For any thread.
    void passTo(Stage next, int partition) {
        Selection keys = new Selection();
        Selection payload = new Selection();
        Scratch positions = new Scratch();
        for (Chunk chunk : chunks) {
            for (int from = chunk.starts[partition], end = chunk.starts[partition + 1];
                    from < end;
                    from += Batch.ROWS) {
                int count = Math.min(Batch.ROWS, end - from);
                int[] rows = Vectors.sequence(from, count, positions);
                next.add(keys.of(chunk.keys, rows, count), payload.of(chunk.payload, rows, count), chunk.kind);
            }
        }
    }

    private final class Collector {
        private final List<HeldColumn> keys;
        private final List<@Nullable HeldColumn> payload = new ArrayList<>();
        private int size;

        Collector(List<Numbering> keyColumns, List<? extends @Nullable Numbering> payloadColumns) {
            keys = Exprs.map(keyColumns, key -> HeldColumn.of(key, budget));
            for (Numbering column : payloadColumns) payload.add(column == null ? null : HeldColumn.of(column, budget));
        }

        void append(Batch keyValues, Batch payloadValues) {
            for (int i = 0; i < keys.size(); i++) keys.get(i).append(keyValues.column(i));
            for (int i = 0; i < payload.size(); i++) {
                if (payload.get(i) instanceof HeldColumn column) column.append(payloadValues.column(i));
            }
            size += keyValues.size();
        }

        Chunk seal(Payload kind) {
            Batch keyValues = Batch.of(size, keys.stream().map(HeldColumn::view).toArray(Vector[]::new));
            Buckets partitions = Buckets.of(Partitioner.assign(keyValues, PARTITIONS, scratch), size, PARTITIONS);
            Chunk chunk = new Chunk(
                    kind, moveOut(keys, partitions.rows()), moveOut(payload, partitions.rows()), partitions.starts());
            size = 0;
            return chunk;
        }

        private Batch moveOut(List<? extends @Nullable HeldColumn> columns, int[] order) {
            Vector[] sorted = new Vector[columns.size()];
            Arrays.fill(sorted, UNUSED);
            for (int i = 0; i < sorted.length; i++) {
                if (!(columns.get(i) instanceof HeldColumn column)) continue;
                budget.reserve(Vectors.bytes(column.view(), 0, size));
                sorted[i] = column.view().take(order, size, new Scratch());
                column.clear();
            }
            return Batch.of(size, sorted);
        }
    }
}
