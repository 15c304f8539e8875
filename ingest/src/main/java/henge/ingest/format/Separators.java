package henge.ingest.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import henge.query.druid.Spec;
import java.util.Arrays;

/// The few bytes that stand between fields, or between the values of a list.
final class Separators {
    /// Even in the widest characters, so many fit in a block's padding.
    private static final int MAX_LENGTH = 8;

    private static final long ONES = 0x0101010101010101L;

    private Separators() {}

    static byte[] from(Spec field, String fallback) {
        String text = field.optional(Spec::name).orElse(fallback);
        if (text.length() > MAX_LENGTH || text.contains("\n") || text.contains("\r")) {
            throw field.invalid("must be at most " + MAX_LENGTH + " characters, with no line break");
        }
        return text.getBytes(UTF_8);
    }

    /// Sets the high bit of each byte of `word` that is `wanted`. It may mark later bytes wrongly, but never one before
    /// the first.
    static long matches(long word, byte wanted) {
        long differences = word ^ (ONES * Byte.toUnsignedInt(wanted));
        return (differences - ONES) & ~differences & (ONES << 7);
    }

    /// Which byte of a word is the first that [#matches] marked, or 8 if it marked none.
    static int firstMatch(long matches) {
        return Long.numberOfTrailingZeros(matches) >>> 3;
    }

    static boolean isAt(byte[] bytes, int at, byte[] separator) {
        return bytes[at] == separator[0]
                && (separator.length == 1
                        || Arrays.equals(bytes, at, at + separator.length, separator, 0, separator.length));
    }
}
