package henge.server.pg;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import henge.query.SqlState;
import java.util.Arrays;

/// A place in the body of a client's message, or in a binary value. To read past its end is the client's mistake.
final class Message {
    private final byte[] bytes;
    private final int end;
    private int at;

    Message(byte[] bytes, int from, int to) {
        this.bytes = bytes;
        this.at = from;
        this.end = to;
    }

    byte[] array() {
        return bytes;
    }

    int position() {
        return at;
    }

    int remaining() {
        return end - at;
    }

    /// The rest, in an array that nothing will overwrite.
    Message copy() {
        return new Message(Arrays.copyOfRange(bytes, at, end), 0, remaining());
    }

    /// Passes over some bytes, and returns where they start.
    @CanIgnoreReturnValue
    int skip(int count) {
        if (count < 0 || count > remaining())
            throw SqlState.PROTOCOL_VIOLATION.error("A message or a value ends too soon");
        at += count;
        return at - count;
    }

    Message take(int count) {
        return new Message(bytes, skip(count), at);
    }

    /// A signed number of so many bytes, the highest first.
    long number(int count) {
        int from = skip(count);
        long number = bytes[from];
        for (int i = 1; i < count; i++) number = number << Byte.SIZE | (bytes[from + i] & 0xFF);
        return number;
    }

    int int32() {
        return (int) number(Integer.BYTES);
    }

    int count16() {
        return (int) number(Short.BYTES) & 0xFFFF;
    }

    char character() {
        return (char) (number(1) & 0xFF);
    }

    /// Text that a zero byte ends.
    String string() {
        int length = 0;
        while (at + length < end && bytes[at + length] != 0) length++;
        int from = skip(length + 1);
        checkText(bytes, from, from + length);
        return length == 0 ? "" : new String(bytes, from, length, UTF_8);
    }

    static void checkText(byte[] bytes, int from, int to) {
        if (!Utf8.isWellFormed(bytes, from, to - from)) throw SqlState.INVALID_ENCODING.error("This text is not UTF-8");
    }

    /// A list of formats: whether each is binary.
    boolean[] formats() {
        boolean[] binary = new boolean[count16()];
        for (int i = 0; i < binary.length; i++) {
            int code = count16();
            if (code > 1) throw SqlState.PROTOCOL_VIOLATION.error("There is no format " + code);
            binary[i] = code == 1;
        }
        return binary;
    }

    /// No format means text, and one is for all values.
    static boolean isBinary(boolean[] formats, int position) {
        return formats.length > 0 && formats[formats.length == 1 ? 0 : position];
    }
}
