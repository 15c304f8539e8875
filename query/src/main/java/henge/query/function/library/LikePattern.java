package henge.query.function.library;

import static henge.query.function.library.TextKernels.continuesCharacter;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;
import henge.query.QueryException;
import henge.query.plan.Kernel;
import henge.segment.simd.Bytewise;
import henge.segment.vector.ConstantVector;
import henge.segment.vector.LongVector;
import henge.segment.vector.Scratch;
import henge.segment.vector.TextVector;
import henge.segment.vector.Vector;
import henge.segment.vector.Vectors;
import java.io.ByteArrayOutputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/// A LIKE pattern that matches UTF-8 bytes where they lie.
///
/// The pattern is cut at each `%` into pieces. The first must start the text and the last must end it. Each of the
/// others is taken at the first place where it fits, which is never worse than a later one, so nothing backtracks.
final class LikePattern {
    /// Stands for `_` in a piece. UTF-8 never uses this byte.
    private static final byte ANY_CHARACTER = (byte) 0xFF;

    private static final int NO_MATCH = -1;
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private final byte[][] pieces;

    /// Of each piece, the bytes before its first `_`.
    private final byte[][] heads;

    /// The longest head that may stand anywhere in a text: a row without it cannot match.
    private final byte[] needle;

    private LikePattern(List<byte[]> cut) {
        pieces = cut.toArray(byte[][]::new);
        heads = new byte[pieces.length][];
        byte[] longest = {};
        for (int i = 0; i < pieces.length; i++) {
            int wildcard = Bytes.indexOf(pieces[i], ANY_CHARACTER);
            heads[i] = wildcard < 0 ? pieces[i] : Arrays.copyOf(pieces[i], wildcard);
            if (i > 0 && i < pieces.length - 1 && heads[i].length > longest.length) longest = heads[i];
        }
        needle = longest;
    }

    /// @param escape one character, or empty for none
    static LikePattern parse(String pattern, String escape) {
        if (escape.codePointCount(0, escape.length()) > 1) {
            throw QueryException.invalid("The escape of LIKE must be one character, and '" + escape + "' is not");
        }
        List<byte[]> pieces = new ArrayList<>();
        ByteArrayOutputStream piece = new ByteArrayOutputStream();
        boolean escaped = false;
        for (int character : pattern.codePoints().toArray()) {
            if (!escaped && escape.indexOf(character) == 0) {
                escaped = true;
                continue;
            }
            if (!escaped && character == '%') {
                pieces.add(piece.toByteArray());
                piece.reset();
            } else if (!escaped && character == '_') {
                piece.write(ANY_CHARACTER);
            } else {
                piece.writeBytes(Character.toString(character).getBytes(UTF_8));
            }
            escaped = false;
        }
        pieces.add(piece.toByteArray());
        return new LikePattern(pieces);
    }

    /// `(text, pattern)`.
    static Kernel kernel(String escape) {
        return new Kernel() {
            private final Scratch scratch = new Scratch();
            private String source = "";
            private LikePattern pattern = parse(source, escape);

            @Override
            public Vector apply(Vector[] arguments, int size) {
                TextVector texts = (TextVector) arguments[0].flatten(scratch.child(0));
                long[] out = scratch.longs(size);
                if (arguments[1] instanceof ConstantVector constant && constant.get(0) instanceof String text) {
                    prepared(text).matchAll(texts, out);
                    return new LongVector(out, texts.nulls(), size);
                }
                TextVector patterns = (TextVector) arguments[1].flatten(scratch.child(1));
                for (int row = 0; row < size; row++) {
                    String text = patterns.get(row);
                    out[row] = text != null && prepared(text).matches(texts, row) ? 1 : 0;
                }
                return new LongVector(out, Vectors.eitherNull(texts.nulls(), patterns.nulls(), size, scratch), size);
            }

            private LikePattern prepared(String text) {
                if (!text.equals(source)) {
                    pattern = parse(text, escape);
                    source = text;
                }
                return pattern;
            }
        };
    }

    /// The longest run of bytes that every matching text contains.
    byte[] longestLiteral() {
        return Collections.max(Arrays.asList(heads), Comparator.comparingInt(head -> head.length));
    }

    /// With a needle, one search runs through the bytes of all rows, and only the rows that it stops in are tested.
    void matchAll(TextVector texts, long[] out) {
        int size = texts.size();
        if (needle.length == 0) {
            matchEnds(texts, out);
            return;
        }
        int[] offsets = texts.offsets();
        Arrays.fill(out, 0, size, 0);
        for (int row = 0; row < size; row++) {
            int hit = Bytewise.indexOf(texts.bytes(), offsets[row], offsets[size], needle);
            if (hit < 0) return;
            while (offsets[row + 1] <= hit) row++;
            out[row] = matches(texts, row) ? 1 : 0;
        }
    }

    /// One word at the start of each row, or else at its end, rules out most rows with no loop over bytes.
    private void matchEnds(TextVector texts, long[] out) {
        int last = pieces.length - 1;
        boolean atEnd = heads[0].length < heads[last].length && heads[last].length == pieces[last].length;
        byte[] known = heads[atEnd ? last : 0];
        long wanted = (long) WORDS.get(Arrays.copyOf(known, Long.BYTES), 0);
        long mask = known.length >= Long.BYTES ? -1 : (1L << (known.length * Byte.SIZE)) - 1;
        byte[] bytes = texts.bytes();
        int[] offsets = texts.offsets();
        for (int row = 0; row < texts.size(); row++) {
            int at = atEnd ? offsets[row + 1] - known.length : offsets[row];
            boolean differs =
                    at >= 0 && at <= bytes.length - Long.BYTES && ((long) WORDS.get(bytes, at) & mask) != wanted;
            out[row] = !differs && matches(texts, row) ? 1 : 0;
        }
    }

    private boolean matches(TextVector texts, int row) {
        byte[] text = texts.bytes();
        int end = texts.offsets()[row + 1];
        int at = matchForward(pieces[0], text, texts.offsets()[row], end);
        if (at == NO_MATCH || pieces.length == 1) return at == end;
        end = matchBackward(pieces[pieces.length - 1], text, at, end);
        if (end == NO_MATCH) return false;
        for (int i = 1; i < pieces.length - 1 && at != NO_MATCH; i++) at = find(i, text, at, end);
        return at != NO_MATCH;
    }

    /// Where the first occurrence of a piece ends.
    private int find(int piece, byte[] text, int from, int end) {
        for (int at = from; (at = Bytewise.indexOf(text, at, end, heads[piece])) >= 0; at++) {
            if (at < end && continuesCharacter(text[at])) continue;
            int matched = matchForward(pieces[piece], text, at, end);
            if (matched != NO_MATCH) return matched;
        }
        return NO_MATCH;
    }

    /// Where the piece ends if it starts at `from`.
    private static int matchForward(byte[] piece, byte[] text, int from, int end) {
        int at = from;
        for (byte wanted : piece) {
            if (at == end || (text[at++] != wanted && wanted != ANY_CHARACTER)) return NO_MATCH;
            while (wanted == ANY_CHARACTER && at < end && continuesCharacter(text[at])) at++;
        }
        return at;
    }

    /// Where the piece starts if it ends at `end`.
    private static int matchBackward(byte[] piece, byte[] text, int from, int end) {
        int at = end;
        for (int i = piece.length - 1; i >= 0; i--) {
            if (at == from || (text[--at] != piece[i] && piece[i] != ANY_CHARACTER)) return NO_MATCH;
            while (piece[i] == ANY_CHARACTER && at > from && continuesCharacter(text[at])) at--;
        }
        return at;
    }
}
