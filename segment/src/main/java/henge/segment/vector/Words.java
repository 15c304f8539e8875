package henge.segment.vector;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/// Short strings of bytes, handled eight at a time. The library's routines are built for long ones.
public final class Words {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final int SHORT_BYTES = 3 * Long.BYTES;

    private Words() {}

    public static long get(byte[] bytes, int from) {
        return (long) LONGS.get(bytes, from);
    }

    public static void set(byte[] bytes, int at, long word) {
        LONGS.set(bytes, at, word);
    }

    /// Up to eight bytes as one number, the first lowest.
    public static long get(byte[] bytes, int from, int length) {
        if (length > 0 && from + Long.BYTES <= bytes.length) {
            return get(bytes, from) & (-1L >>> (Long.SIZE - Byte.SIZE * length));
        }
        long word = 0;
        for (int i = 0; i < length; i++) word |= (bytes[from + i] & 0xFFL) << (Byte.SIZE * i);
        return word;
    }

    /// Copies to the end of what `target` holds so far: the bytes after the copy may be overwritten too.
    public static void copy(byte[] source, int from, byte[] target, int at, int length) {
        if (length <= SHORT_BYTES && from + SHORT_BYTES <= source.length && at + SHORT_BYTES <= target.length) {
            for (int i = 0; i < SHORT_BYTES; i += Long.BYTES) set(target, at + i, get(source, from + i));
        } else {
            System.arraycopy(source, from, target, at, length);
        }
    }
}
