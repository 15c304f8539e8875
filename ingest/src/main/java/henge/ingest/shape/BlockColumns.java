package henge.ingest.shape;

import henge.ingest.format.Cells;
import henge.ingest.format.RawRows;
import henge.ingest.spec.Dimension;
import henge.query.druid.AggregatorSpec;
import henge.segment.Field;
import henge.segment.Slice;
import henge.segment.vector.FlatVector;
import henge.segment.vector.ListVector;
import henge.segment.vector.LongVector;
import henge.segment.vector.Type;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/// Builds a block's frame, column by column, for rows in a given order.
final class BlockColumns {
    private final RawRows block;
    private final int[] rows;
    private final boolean exactNumbers;
    private final List<Field> fields = new ArrayList<>();
    private final List<FlatVector> columns = new ArrayList<>();
    private final Map<String, Type> seenTypes = new HashMap<>();
    /// A list that feeds several dimensions, each with its own handling, is read once.
    private final Map<Cells, ListVector> lists = new HashMap<>();

    /// @param exactNumbers as in [henge.ingest.spec.DataSchema]
    BlockColumns(RawRows block, int[] rows, boolean exactNumbers) {
        this.exactNumbers = exactNumbers;
        this.block = block;
        this.rows = rows;
    }

    Frame frame() {
        return new Frame(fields, columns, rows.length);
    }

    Map<String, Type> seenTypes() {
        return seenTypes;
    }

    void addTime(long[] times) {
        add(Slice.TIME, Type.TIMESTAMP, new LongVector(times, null, times.length));
    }

    /// @param discovered whether the spec left it unnamed, in which case nested values in a string are passed over
    void addDimension(Dimension dimension, Cells cells, boolean discovered) {
        String name = dimension.name();
        Type type = dimension.type().orElse(Type.JSON);
        if (dimension.type().isEmpty()) {
            seenTypes.put(name, ColumnTypes.of(cells, rows));
        }
        if (!type.equals(Type.VARCHAR)) {
            add(name, type, Coercion.to(type, cells, rows, complaints(name, cells), exactNumbers));
            return;
        }
        FlatVector strings =
                discovered ? unnestedStrings(dimension, cells) : strings(dimension, cells, complaints(name, cells));
        add(name, strings instanceof ListVector ? Type.MULTI_VARCHAR : Type.VARCHAR, strings);
    }

    void addMetric(AggregatorSpec metric, Cells cells) {
        add(
                metric.name(),
                metric.type(),
                Coercion.to(metric.type(), cells, rows, complaints(metric.name(), cells), exactNumbers));
    }

    /// A cell with anything nested in it is null as a whole.
    private FlatVector unnestedStrings(Dimension dimension, Cells cells) {
        BitSet nested = new BitSet();
        FlatVector strings = strings(dimension, cells, (row, _) -> nested.set(row));
        if (nested.isEmpty() || !cells.mayHoldLists()) {
            return strings;
        }
        return strings(
                dimension,
                cells.only(IntStream.of(rows).filter(row -> !nested.get(row)).toArray()),
                Coercion.Complaints.IGNORE);
    }

    private FlatVector strings(Dimension dimension, Cells cells, Coercion.Complaints complaints) {
        if (!cells.mayHoldLists()) {
            return Coercion.to(Type.VARCHAR, cells, rows, complaints);
        }
        ListVector asGiven = lists.computeIfAbsent(
                cells, _ -> (ListVector) Coercion.to(Type.MULTI_VARCHAR, cells, rows, complaints));
        return MultiValues.normalize(asGiven, dimension.multiValues());
    }

    private Coercion.Complaints complaints(String column, Cells cells) {
        return (row, problem) ->
                block.flag(row, "the value " + cells.describe(row) + " for [" + column + "] " + problem);
    }

    private void add(String name, Type type, FlatVector column) {
        fields.add(new Field(name, type));
        columns.add(column);
    }
}
