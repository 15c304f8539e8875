package henge.ingest.shape;

import henge.query.plan.Exprs;
import henge.segment.Field;
import henge.segment.vector.DoubleVector;
import henge.segment.vector.FlatVector;
import henge.segment.vector.ListVector;
import henge.segment.vector.LongVector;
import henge.segment.vector.ObjectVector;
import henge.segment.vector.ScaledVector;
import henge.segment.vector.TextVector;
import henge.segment.vector.Type;
import henge.segment.vector.Vector;
import henge.segment.vector.Vectors;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// A frame's arrays as bytes, copied in bulk. The one economy is that offsets become one-byte lengths where they can,
/// since most values are no longer than an offset or two. The catalog stores tails in this form: see
/// `docs/segment-format.md`.
public final class FrameCodec {
    private static final int MAX_SHORT_LENGTH = 0xFF;

    /// In the place of a scale.
    private static final byte DECIMALS_AS_TEXT = -1;

    private FrameCodec() {}

    public static ByteBuffer encode(Frame frame) {
        long size = frame.columns().stream().mapToLong(FrameCodec::maxBytes).sum();
        ByteBuffer out = ByteBuffer.allocate(Math.toIntExact(size)).order(ByteOrder.LITTLE_ENDIAN);
        frame.columns().forEach(column -> put(column, out));
        return out.flip();
    }

    public static Frame decode(List<Field> fields, int rows, ByteBuffer in) {
        in.order(ByteOrder.LITTLE_ENDIAN);
        return new Frame(fields, Exprs.map(fields, field -> get(field.type(), rows, in)), rows);
    }

    private static long maxBytes(Vector vector) {
        long flagsAndNulls = 2L + vector.size();
        long offsets = Integer.BYTES * (vector.size() + 1L);
        return flagsAndNulls
                + switch (vector) {
                    case TextVector text -> offsets + text.offsets()[text.size()];
                    case ListVector list -> offsets + maxBytes(list.elements());
                    case ScaledVector _ -> 2 + (Long.BYTES + 1L) * vector.size();
                    case ObjectVector decimals -> 1 + maxBytes(asText(decimals));
                    default -> (long) Long.BYTES * vector.size();
                };
    }

    private static void put(FlatVector vector, ByteBuffer out) {
        int size = vector.size();
        putNulls(vector.nulls(), size, out);
        switch (vector) {
            case LongVector longs ->
                advance(out, size * Long.BYTES).asLongBuffer().put(longs.values(), 0, size);
            case DoubleVector doubles ->
                advance(out, size * Double.BYTES).asDoubleBuffer().put(doubles.values(), 0, size);
            case TextVector text -> {
                putOffsets(text.offsets(), size, out);
                out.put(text.bytes(), 0, text.offsets()[size]);
            }
            case ListVector list -> {
                putOffsets(list.offsets(), size, out);
                put((FlatVector) list.elements(), out);
            }
            case ScaledVector decimals -> {
                out.put((byte) decimals.scale()).put((byte) (decimals.scales() == null ? 0 : 1));
                if (decimals.scales() != null) out.put(decimals.scales(), 0, size);
                advance(out, size * Long.BYTES).asLongBuffer().put(decimals.unscaled(), 0, size);
            }
            case ObjectVector decimals -> put(asText(decimals), out.put(DECIMALS_AS_TEXT));
        }
    }

    private static FlatVector asText(ObjectVector decimals) {
        return Vectors.of(Type.VARCHAR, Exprs.map(Vectors.toList(decimals), number -> Objects.toString(number, null)));
    }

    private static FlatVector getDecimals(boolean @Nullable [] nulls, int size, ByteBuffer in) {
        int scale = in.get();
        if (scale == DECIMALS_AS_TEXT) {
            return Vectors.of(
                    Type.DECIMAL,
                    Exprs.map(
                            Vectors.toList(get(Type.VARCHAR, size, in)),
                            text -> text == null ? null : new BigDecimal((String) text)));
        }
        byte[] scales = in.get() == 0 ? null : new byte[size];
        if (scales != null) in.get(scales);
        return new ScaledVector(getLongs(size, in), scale, scales, nulls, size);
    }

    private static long[] getLongs(int size, ByteBuffer in) {
        long[] values = new long[size];
        advance(in, size * Long.BYTES).asLongBuffer().get(values);
        return values;
    }

    private static FlatVector get(Type type, int size, ByteBuffer in) {
        boolean[] nulls = getNulls(size, in);
        if (type.layout() == Type.Layout.LONG) {
            return new LongVector(getLongs(size, in), nulls, size);
        }
        if (type.layout() == Type.Layout.OBJECT) {
            return getDecimals(nulls, size, in);
        }
        if (type.layout() == Type.Layout.DOUBLE) {
            double[] values = new double[size];
            advance(in, size * Double.BYTES).asDoubleBuffer().get(values);
            return new DoubleVector(values, nulls, size);
        }
        int[] offsets = getOffsets(size, in);
        if (type.layout() == Type.Layout.LIST) {
            return new ListVector(offsets, get(type.elementType(), offsets[size], in), nulls, size);
        }
        byte[] bytes = new byte[offsets[size]];
        in.get(bytes);
        return new TextVector(bytes, offsets, nulls, size);
    }

    private static void putNulls(boolean @Nullable [] nulls, int size, ByteBuffer out) {
        out.put((byte) (nulls == null ? 0 : 1));
        for (int row = 0; nulls != null && row < size; row++) {
            out.put((byte) (nulls[row] ? 1 : 0));
        }
    }

    private static boolean @Nullable [] getNulls(int size, ByteBuffer in) {
        if (in.get() == 0) {
            return null;
        }
        boolean[] nulls = new boolean[size];
        for (int row = 0; row < size; row++) {
            nulls[row] = in.get() != 0;
        }
        return nulls;
    }

    private static void putOffsets(int[] offsets, int size, ByteBuffer out) {
        byte[] lengths = new byte[size];
        int allBits = 0;
        for (int row = 0; row < size; row++) {
            int length = offsets[row + 1] - offsets[row];
            lengths[row] = (byte) length;
            allBits |= length;
        }
        if (allBits <= MAX_SHORT_LENGTH) {
            out.put((byte) Byte.BYTES).put(lengths);
        } else {
            out.put((byte) Integer.BYTES);
            advance(out, (size + 1) * Integer.BYTES).asIntBuffer().put(offsets, 0, size + 1);
        }
    }

    private static int[] getOffsets(int size, ByteBuffer in) {
        int[] offsets = new int[size + 1];
        if (in.get() == Integer.BYTES) {
            advance(in, (size + 1) * Integer.BYTES).asIntBuffer().get(offsets);
            return offsets;
        }
        byte[] lengths = new byte[size];
        in.get(lengths);
        int end = 0;
        for (int row = 0; row < size; row++) {
            end += Byte.toUnsignedInt(lengths[row]);
            offsets[row + 1] = end;
        }
        return offsets;
    }

    /// The next so many bytes, which the buffer moves past.
    private static ByteBuffer advance(ByteBuffer buffer, int bytes) {
        int start = buffer.position();
        return buffer.position(start + bytes).slice(start, bytes).order(buffer.order());
    }
}
