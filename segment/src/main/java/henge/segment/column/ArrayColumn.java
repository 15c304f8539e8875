package henge.segment.column;

import henge.segment.vector.ListVector;
import henge.segment.vector.Scratch;
import henge.segment.vector.Type;
import henge.segment.vector.Vector;
import java.io.IOException;
import java.util.stream.IntStream;

/// Arrays: where each starts, and all their elements as one column of the element type.
final class ArrayColumn implements StoredColumn {
    private final Type type;
    private final PackedInts nulls;
    private final Offsets offsets;
    private final StoredColumn elements;

    ArrayColumn(Type type, Input in) {
        this.type = type;
        nulls = new PackedInts(in);
        offsets = Offsets.read(in);
        elements = Columns.read(type.elementType(), offsets.start(offsets.size()), in);
    }

    static void write(Output out, Type type, ListVector arrays) throws IOException {
        PackedInts.writeNulls(out, arrays);
        Offsets.write(out, arrays.offsets(), arrays.size());
        int[] elements = IntStream.range(0, arrays.offsets()[arrays.size()]).toArray();
        Columns.write(out, type.elementType(), arrays.elements(), elements, false);
    }

    @Override
    public Type type() {
        return type;
    }

    @Override
    public Vector read(Rows rows, Scratch scratch) {
        Offsets.Spans spans = offsets.spans(rows, scratch);
        Vector values = elements.read(spans.elements(scratch), scratch.child(2));
        return new ListVector(spans.offsets(), values, nulls.readNulls(rows, scratch.child(1)), rows.count());
    }
}
