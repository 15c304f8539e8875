package henge.server.pg;

import com.google.common.primitives.Ints;
import java.nio.ByteBuffer;

/// Bytes that have arrived and are not yet used. It grows only as they come, whatever length was announced.
final class InputBuffer {
    private static final int USUAL_BYTES = 16 << 10;
    private static final int KEPT_BYTES = 1 << 20;

    private byte[] bytes = new byte[USUAL_BYTES];
    private int start;
    private int end;

    /// Moves what is left to the front, so places in [#array] hold only until this is called.
    void add(ByteBuffer more) {
        int size = size();
        int needed = size + more.remaining();
        boolean shrinks = size == 0 && bytes.length > KEPT_BYTES;
        if (shrinks || more.remaining() > bytes.length - end) {
            byte[] target = shrinks || needed > bytes.length / 2 ? new byte[Math.max(2 * needed, USUAL_BYTES)] : bytes;
            System.arraycopy(bytes, start, target, 0, size);
            bytes = target;
            start = 0;
        }
        more.get(bytes, start + size, needed - size);
        end = start + needed;
    }

    byte[] array() {
        return bytes;
    }

    int start() {
        return start;
    }

    int size() {
        return end - start;
    }

    int intAt(int offset) {
        int at = start + offset;
        return Ints.fromBytes(bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]);
    }

    void skip(int count) {
        start += count;
    }

    Message take(int count) {
        start += count;
        return new Message(bytes, start - count, start);
    }
}
