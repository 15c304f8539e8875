package henge.ingest.shape;

import henge.ingest.format.Block;
import henge.ingest.format.Cells;
import henge.ingest.format.JsonCells;
import henge.query.time.Timestamps;
import henge.segment.vector.Type;
import henge.segment.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Turns typed values back into cells, so that a computed value is stored by the very rules that a parsed one is.
public final class ComputedCells {
    private ComputedCells() {}

    public static Cells of(Type type, Vector values) {
        Cells cells = new Cells(new Block(), values.size());
        for (int row = 0; row < values.size(); row++) {
            set(cells, row, type, values.get(row));
        }
        return cells;
    }

    /// @param value boxed as [Vector#get] does it
    static void set(Cells cells, int cell, Type type, @Nullable Object value) {
        if (value == null) {
            cells.set(cell, Cells.NULL, 0, 0);
            return;
        }
        if (type.isState()) {
            cells.holdStates(type);
        }
        switch (type.kind()) {
            case NULL, BOOLEAN, BIGINT -> cells.set(cell, (Long) value);
            case TIMESTAMP, DATE, LOCAL_TIMESTAMP, LOCAL_DATE -> cells.set(cell, Timestamps.toMillis((Long) value));
            case FLOAT, DOUBLE, DECIMAL -> cells.set(cell, Cells.REAL, value.toString());

            case JSON -> JsonCells.parse((String) value, cells, cell);
            case ARRAY, MULTI -> setList(cells, cell, type, (List<?>) value);
            default -> cells.set(cell, Cells.TEXT, (String) value);
        }
    }

    private static void setList(Cells cells, int cell, Type type, List<?> values) {
        if (type.isMulti() && values.size() == 1) {
            set(cells, cell, type.elementType(), values.getFirst());
            return;
        }
        Cells elements = cells.elements();
        int first = elements.size();
        for (Object value : values) {
            set(elements, elements.size(), type.elementType(), value);
        }
        cells.set(cell, Cells.LIST, first, elements.size());
    }
}
