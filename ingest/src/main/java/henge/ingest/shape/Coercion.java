package henge.ingest.shape;

import henge.ingest.format.Cells;
import henge.ingest.format.JsonCells;
import henge.ingest.format.Numbers;
import henge.query.druid.NativeTypes;
import henge.segment.MemoryBudget;
import henge.segment.vector.DoubleVector;
import henge.segment.vector.FlatVector;
import henge.segment.vector.ListVector;
import henge.segment.vector.LongVector;
import henge.segment.vector.TextBuilder;
import henge.segment.vector.TextVector;
import henge.segment.vector.Type;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/// Converts chosen cells to a vector of a column's type. A cell that cannot be converted becomes null, and is reported.
public final class Coercion {
    private static final VarHandle WORD = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    /// Text up to this length is copied as three words, which beats a call to copy memory.
    private static final int SHORT_TEXT = 3 * Long.BYTES;

    public interface Complaints {
        Complaints IGNORE = (_, _) -> {};

        /// @param problem what is wrong with the value, such as "is not a number"
        void badValue(int cell, String problem);
    }

    private final Cells cells;
    private final int[] rows;
    private final Complaints complaints;
    private final boolean isExact;
    private boolean @Nullable [] nulls;

    private Coercion(Cells cells, int[] rows, Complaints complaints, boolean isExact) {
        this.isExact = isExact;
        this.cells = cells;
        this.rows = rows;
        this.complaints = complaints;
    }

    public static FlatVector to(Type type, Cells cells, int[] rows, Complaints complaints) {
        return to(type, cells, rows, complaints, false);
    }

    /// @param isExact whether to refuse a number that would lose its fraction or its leading zeros
    static FlatVector to(Type type, Cells cells, int[] rows, Complaints complaints, boolean isExact) {
        Coercion coercion = new Coercion(cells, rows, complaints, isExact);
        if (type.isState()) {
            return coercion.text();
        }
        return switch (type.kind()) {
            case NULL, BIGINT -> coercion.longs();
            case FLOAT, DOUBLE -> coercion.doubles(type.equals(Type.FLOAT));
            case VARCHAR -> coercion.text();
            case JSON -> coercion.json();
            case ARRAY, MULTI -> coercion.lists(type.elementType());
            default -> throw new IllegalArgumentException("No input is read as " + type);
        };
    }

    private LongVector longs() {
        long[] values = new long[rows.length];
        byte[] bytes = cells.block().bytes();
        for (int index = 0; index < rows.length; index++) {
            int cell = rows[index];
            try {
                if (holdsNumber(index)) {
                    values[index] = cells.kind(cell) == Cells.BOOLEAN
                            ? (cells.isTrue(cell) ? 1 : 0)
                            : Numbers.parseLong(bytes, cells.start(cell), cells.end(cell));
                    if (isExact && hasFraction(cell)) refuse(index, "has a fraction. Give the column the type double");
                }
            } catch (NumberFormatException | ArithmeticException e) {
                refuseNumber(index, e);
            }
        }
        return new LongVector(values, nulls, rows.length);
    }

    private DoubleVector doubles(boolean asFloats) {
        double[] values = new double[rows.length];
        byte[] bytes = cells.block().bytes();
        for (int index = 0; index < rows.length; index++) {
            int cell = rows[index];
            try {
                if (holdsNumber(index)) {
                    double value = cells.kind(cell) == Cells.BOOLEAN
                            ? (cells.isTrue(cell) ? 1 : 0)
                            : Numbers.parseDouble(bytes, cells.start(cell), cells.end(cell));
                    values[index] = asFloats ? toFloat(value) : value;
                }
            } catch (NumberFormatException | ArithmeticException e) {
                refuseNumber(index, e);
            }
        }
        return new DoubleVector(values, nulls, rows.length);
    }

    /// @throws ArithmeticException if the value is too large for a float
    public static float toFloat(double value) {
        if (Double.isFinite(value) && Float.isInfinite((float) value)) {
            throw new ArithmeticException(value + " is too large for a float");
        }
        return (float) value;
    }

    /// Whether there is something to read as a number. If not, the row has been made null.
    private boolean holdsNumber(int index) {
        int cell = rows[index];
        byte kind = cells.kind(cell);
        if (kind == Cells.LIST || kind == Cells.OBJECT) {
            refuse(index, "is not a number");
            return false;
        }
        if (kind == Cells.NULL || cells.start(cell) == cells.end(cell)) {
            setNull(index);
            return false;
        }
        if (isExact && hasLeadingZero(cell)) {
            refuse(index, "has a leading zero. Give the column the type string");
            return false;
        }
        return true;
    }

    private boolean hasLeadingZero(int cell) {
        byte[] bytes = cells.block().bytes();
        int start = cells.start(cell);
        return cells.end(cell) - start > 1 && bytes[start] == '0' && Character.isDigit(bytes[start + 1]);
    }

    private boolean hasFraction(int cell) {
        byte kind = cells.kind(cell);
        return kind != Cells.INTEGER
                && kind != Cells.BOOLEAN
                && Numbers.parseDouble(cells.block().bytes(), cells.start(cell), cells.end(cell)) % 1 != 0;
    }

    /// Notes where each value is, then copies them all, so that the result is allocated once and to size.
    private TextVector text() {
        int[] sources = new int[rows.length];
        int[] offsets = new int[rows.length + 1];
        for (int index = 0; index < rows.length; index++) {
            int cell = rows[index];
            byte kind = cells.kind(cell);
            int length;
            if (kind == Cells.TEXT || kind == Cells.INTEGER || kind == Cells.BOOLEAN) {
                sources[index] = cells.start(cell);
                length = cells.end(cell) - sources[index];
            } else {
                sources[index] = cells.block().length();
                appendUnusualText(index, kind);
                length = cells.block().length() - sources[index];
            }
            offsets[index + 1] = offsets[index] + length;
        }
        return new TextVector(gather(cells.block().bytes(), sources, offsets), offsets, nulls, rows.length);
    }

    private void appendUnusualText(int index, byte kind) {
        int cell = rows[index];
        if (kind == Cells.NULL) {
            setNull(index);
        } else if (kind == Cells.REAL) {
            cells.block().append(Double.toString(Double.parseDouble(cells.text(cell))));
        } else {
            refuse(index, "is nested. Give the dimension the type json or auto");
        }
    }

    private static byte[] gather(byte[] source, int[] sources, int[] offsets) {
        byte[] target = new byte[offsets[sources.length] + SHORT_TEXT];
        for (int index = 0; index < sources.length; index++) {
            int from = sources[index];
            int to = offsets[index];
            int length = offsets[index + 1] - to;
            if (length <= SHORT_TEXT) {
                WORD.set(target, to, (long) WORD.get(source, from));
                WORD.set(target, to + 8, (long) WORD.get(source, from + 8));
                WORD.set(target, to + 16, (long) WORD.get(source, from + 16));
            } else {
                System.arraycopy(source, from, target, to, length);
            }
        }
        return target;
    }

    private TextVector json() {
        TextBuilder json = new TextBuilder(MemoryBudget.unlimited());
        for (int cell : rows) {
            try {
                json.append(cells.kind(cell) == Cells.NULL ? null : JsonCells.format(cells, cell));
            } catch (NumberFormatException | ArithmeticException | JacksonException e) {
                json.appendNull();
                complaints.badValue(cell, "holds a number or a name that is too large");
            }
        }
        return json.build();
    }

    /// A value that is not a list becomes a list of one.
    private ListVector lists(Type elementType) {
        Cells elements = cells.elements();
        int[] offsets = new int[rows.length + 1];
        IntArrayList chosen = new IntArrayList(elements.size() + rows.length);
        for (int index = 0; index < rows.length; index++) {
            int cell = rows[index];
            byte kind = cells.kind(cell);
            if (kind == Cells.LIST) {
                for (int element = cells.start(cell); element < cells.end(cell); element++) {
                    chosen.add(element);
                }
            } else if (kind == Cells.NULL) {
                setNull(index);
            } else {
                chosen.add(elements.size());
                elements.set(elements.size(), kind, cells.start(cell), cells.end(cell));
            }
            offsets[index + 1] = chosen.size();
        }
        int[] positions = chosen.toIntArray();
        BitSet bad = new BitSet();
        FlatVector values = to(elementType, elements, positions, (element, _) -> bad.set(element), isExact);
        for (int index = 0; index < rows.length && !bad.isEmpty(); index++) {
            if (Arrays.stream(positions, offsets[index], offsets[index + 1]).anyMatch(bad::get)) {
                complaints.badValue(rows[index], "holds something that is not a " + NativeTypes.name(elementType));
            }
        }
        return new ListVector(offsets, values, nulls, rows.length);
    }

    private void refuseNumber(int index, RuntimeException cause) {
        refuse(index, cause instanceof ArithmeticException ? "is too large for the column's type" : "is not a number");
    }

    private void refuse(int index, String problem) {
        setNull(index);
        complaints.badValue(rows[index], problem);
    }

    private void setNull(int index) {
        if (nulls == null) {
            nulls = new boolean[rows.length];
        }
        nulls[index] = true;
    }
}
