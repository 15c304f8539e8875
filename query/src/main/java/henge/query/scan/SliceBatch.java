package henge.query.scan;

import static java.util.Objects.requireNonNull;

import henge.query.eval.Evaluator;
import henge.query.eval.Evaluators;
import henge.query.function.Casts;
import henge.query.plan.Assignment;
import henge.query.plan.Column;
import henge.query.plan.Expr;
import henge.segment.Slice;
import henge.segment.column.Rows;
import henge.segment.column.StoredColumn;
import henge.segment.vector.Batch;
import henge.segment.vector.ConstantVector;
import henge.segment.vector.FlatVector;
import henge.segment.vector.LazyBatch;
import henge.segment.vector.Scratch;
import henge.segment.vector.Vector;
import henge.segment.vector.Vectors;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Some rows of a slice, as the table's columns and then its time buckets. A column that the slice lacks is null, and
/// one that it holds in a narrower type is converted.
final class SliceBatch extends LazyBatch {
    private final List<Column> columns;
    private final TimeBuckets[] buckets;
    private final @Nullable ColumnReader[] readers;
    private final Map<List<Object>, Evaluator> conversions = new HashMap<>();
    private @Nullable Morsel morsel;
    private int runLength;
    private Rows rows = Rows.range(0, 0);

    interface ColumnReader {
        Vector read(Rows rows, Scratch scratch);
    }

    SliceBatch(List<Column> columns, List<Assignment> floors) {
        this.columns = columns;
        buckets = new TimeBuckets[floors.size()];
        Arrays.setAll(
                buckets, i -> new TimeBuckets((Expr.TimeFloor) floors.get(i).value()));
        readers = new ColumnReader[columns.size() + buckets.length];
    }

    void open(Morsel next) {
        Arrays.fill(readers, null);
        morsel = next;
    }

    /// Says how many rows of the morsel are about to be read.
    void expect(int selected) {
        runLength = selected;
    }

    SliceBatch at(Rows next) {
        rows = next;
        reset(next.count(), readers.length);
        return this;
    }

    /// A column as it is stored, or null if the slice lacks it.
    @Nullable
    StoredColumn stored(Column column) {
        return slice().column(column.name());
    }

    Slice slice() {
        return requireNonNull(morsel).slice();
    }

    @Override
    public int runLength() {
        return runLength;
    }

    @Override
    protected Vector load(int index, Scratch scratch) {
        return reader(index).read(rows, scratch);
    }

    @Override
    protected Vector load(int index, int[] positions, int count, Scratch into) {
        return reader(index).read(rows.select(positions, count, into), into.child(0));
    }

    private ColumnReader reader(int index) {
        ColumnReader reader = readers[index];
        if (reader == null) {
            reader = index < columns.size() ? newReader(columns.get(index)) : newBucketReader(index - columns.size());
            readers[index] = reader;
        }
        return reader;
    }

    private ColumnReader newBucketReader(int index) {
        TimeBuckets bucket = buckets[index];
        return bucket.reader(requireNonNull(morsel), runLength, () -> reader(columns.indexOf(bucket.time())));
    }

    private ColumnReader newReader(Column column) {
        StoredColumn stored = stored(column);
        if (stored == null) {
            FlatVector absent = Vectors.constant(column.type(), null, 1).value();
            return (wanted, _) -> new ConstantVector(absent, wanted.count());
        }
        if (stored.type().equals(column.type())) return stored::read;
        return converted(stored::read, conversions.computeIfAbsent(List.of(column, stored.type()), _ -> {
            Column narrow = new Column(column.name(), stored.type());
            return Evaluators.compile(Casts.cast(narrow, column.type()), List.of(narrow));
        }));
    }

    static ColumnReader converted(ColumnReader reader, Evaluator conversion) {
        return (wanted, scratch) -> {
            Vector values = reader.read(wanted, scratch.child(0));
            return Vectors.copy(conversion.evaluate(Batch.of(wanted.count(), values)), scratch.child(1));
        };
    }
}
