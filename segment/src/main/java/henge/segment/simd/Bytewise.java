package henge.segment.simd;

import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/// Searches and changes the bytes of text.
public final class Bytewise {
    private static final VectorSpecies<Byte> BYTES = ByteVector.SPECIES_PREFERRED;

    private Bytewise() {}

    public static boolean isAscii(byte[] bytes, int count) {
        ByteVector all = ByteVector.zero(BYTES);
        int at = 0;
        for (; at < BYTES.loopBound(count); at += BYTES.length()) all = all.or(ByteVector.fromArray(BYTES, bytes, at));
        int bits = all.reduceLanes(VectorOperators.OR);
        for (; at < count; at++) bits |= bytes[at];
        return bits >= 0;
    }

    /// Copies bytes, with `flip` toggled in each that lies in `[low, high]`.
    public static void flipBetween(byte[] bytes, int count, byte low, byte high, byte flip, byte[] out) {
        int at = 0;
        for (; at < BYTES.loopBound(count); at += BYTES.length()) {
            ByteVector given = ByteVector.fromArray(BYTES, bytes, at);
            given.lanewise(VectorOperators.XOR, flip, given.sub(low).compare(VectorOperators.ULE, (byte) (high - low)))
                    .intoArray(out, at);
        }
        for (; at < count; at++)
            out[at] = (byte) (bytes[at] >= low && bytes[at] <= high ? bytes[at] ^ flip : bytes[at]);
    }

    /// Where `needle` first lies wholly within `haystack[from, to)`, or -1.
    public static int indexOf(byte[] haystack, int from, int to, byte[] needle) {
        if (needle.length == 0) return from <= to ? from : -1;
        int last = needle.length - 1;
        int at = from;
        for (; at + last + BYTES.length() <= to; at += BYTES.length()) {
            // Three bytes of the needle rule out nearly every position.
            long candidates = ByteVector.fromArray(BYTES, haystack, at)
                    .eq(needle[0])
                    .and(ByteVector.fromArray(BYTES, haystack, at + last / 2).eq(needle[last / 2]))
                    .and(ByteVector.fromArray(BYTES, haystack, at + last).eq(needle[last]))
                    .toLong();
            for (; candidates != 0; candidates &= candidates - 1) {
                int start = at + Long.numberOfTrailingZeros(candidates);
                if (startsWith(haystack, start, needle)) return start;
            }
        }
        for (; at + last < to; at++) if (startsWith(haystack, at, needle)) return at;
        return -1;
    }

    private static boolean startsWith(byte[] haystack, int start, byte[] needle) {
        for (int i = 0; i < needle.length; i++) if (haystack[start + i] != needle[i]) return false;
        return true;
    }
}
