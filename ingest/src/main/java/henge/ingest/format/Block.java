package henge.ingest.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import tools.jackson.core.io.NumberOutput;

/// The bytes that cells point into: a stretch of input, then any text that had to be rewritten, such as a string with
/// escapes. Spare bytes always follow the end, so that a scanner may read a whole word at any position.
public final class Block {
    static final int PADDING = 32;

    private static final int MAX_LONG_LENGTH = 20;

    private byte[] bytes;
    private int length;

    public Block() {
        this(new byte[8 * PADDING], 0);
    }

    Block(byte[] bytes, int length) {
        this.bytes = bytes;
        this.length = length;
    }

    /// The current array. Appending may move to a larger one, in which every position keeps its meaning.
    public byte[] bytes() {
        return bytes;
    }

    public int length() {
        return length;
    }

    public void append(byte[] source, int from, int to) {
        System.arraycopy(source, from, room(to - from), length, to - from);
        length += to - from;
    }

    public void append(long number) {
        length = NumberOutput.outputLong(number, room(MAX_LONG_LENGTH), length);
    }

    private byte[] room(int more) {
        int needed = length + more + PADDING;
        if (needed > bytes.length) {
            bytes = Arrays.copyOf(bytes, needed + needed / 2);
        }
        return bytes;
    }

    public void append(String text) {
        byte[] encoded = text.getBytes(UTF_8);
        append(encoded, 0, encoded.length);
    }

    /// The position of the next line feed, in input that ends with one.
    int lineEnd(int start) {
        int at = start;
        while (bytes[at] != '\n') {
            at++;
        }
        return at;
    }

    public String text(int from, int to) {
        return new String(bytes, from, to - from, UTF_8);
    }
}
