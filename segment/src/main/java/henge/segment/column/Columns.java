package henge.segment.column;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import henge.segment.vector.FlatVector;
import henge.segment.vector.ListVector;
import henge.segment.vector.Scratch;
import henge.segment.vector.Type;
import henge.segment.vector.Vector;
import java.io.IOException;

/// Picks the layout of a column when it is written, and opens that layout when it is read.
public final class Columns {
    /// Segment files hold these names.
    enum Encoding {
        NUMBER,
        DICTIONARY,
        FLAT_TEXT,
        ARRAY,
        DECIMAL;

        void write(Output out) throws IOException {
            out.writeString(name());
        }
    }

    private Columns() {}

    /// Writes the rows of `values` that `order` lists, in that order.
    ///
    /// @return the type that they are stored as: VARCHAR for a multi-value column in which no cell has several
    ///     values
    @CanIgnoreReturnValue
    public static Type write(Output out, Type type, Vector values, int[] order, boolean indexed) throws IOException {
        if (type.equals(Type.MULTI_VARCHAR)) return new TextEncoder(out, indexed).writeLists(values, order);
        if (type.isMulti()) {
            throw new IllegalArgumentException("A column of type " + type + " cannot be stored");
        }
        if (type.layout() == Type.Layout.TEXT) {
            new TextEncoder(out, indexed).writeStrings(values, order);
        } else if (type.layout() == Type.Layout.OBJECT) {
            Encoding.DECIMAL.write(out);
            DecimalColumn.write(out, inOrder(values, order));
        } else if (type.isArray()) {
            Encoding.ARRAY.write(out);
            ArrayColumn.write(out, type, (ListVector) inOrder(values, order));
        } else {
            Encoding.NUMBER.write(out);
            NumberColumn.write(out, type, inOrder(values, order));
        }
        return type;
    }

    public static StoredColumn read(Type type, int rowCount, Input in) {
        return switch (Encoding.valueOf(in.readString())) {
            case NUMBER -> new NumberColumn(type, in);
            case DICTIONARY -> new DictionaryColumn(type, rowCount, in);
            case FLAT_TEXT -> new FlatTextColumn(type, in);
            case ARRAY -> new ArrayColumn(type, in);
            case DECIMAL -> new DecimalColumn(type, rowCount, in);
        };
    }

    static FlatVector inOrder(Vector values, int[] order) {
        return values.take(order, order.length, new Scratch()).flatten(new Scratch());
    }
}
