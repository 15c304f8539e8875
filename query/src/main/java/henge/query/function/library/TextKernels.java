package henge.query.function.library;

import henge.query.function.Builtin;
import henge.query.plan.Kernel;
import henge.segment.simd.Bytewise;
import henge.segment.vector.FlatVector;
import henge.segment.vector.LongVector;
import henge.segment.vector.Scratch;
import henge.segment.vector.TextBuilder;
import henge.segment.vector.TextVector;
import henge.segment.vector.Type;
import java.util.Locale;

/// Text functions that are common enough, on columns without a dictionary, to work on a whole batch's bytes.
final class TextKernels {
    private static final int CASE_BIT = 'a' ^ 'A';
    private static final int LETTERS = 26;

    private TextKernels() {}

    /// `(text)`: its length in UTF-16 units. A character of four bytes is two.
    static Kernel length() {
        Scratch scratch = new Scratch();
        return (arguments, size) -> {
            TextVector texts = (TextVector) arguments[0].flatten(scratch.child(0));
            long[] lengths = scratch.longs(size);
            for (int row = 0; row < size; row++) lengths[row] = texts.length(row);
            if (!isAscii(texts)) {
                byte[] bytes = texts.bytes();
                for (int row = 0; row < size; row++) {
                    for (int at = texts.offsets()[row]; at < texts.offsets()[row + 1]; at++) {
                        lengths[row] += continuesCharacter(bytes[at]) ? -1 : (bytes[at] & 0xF8) == 0xF0 ? 1 : 0;
                    }
                }
            }
            return new LongVector(lengths, texts.nulls(), size);
        };
    }

    /// `(text)`: in capitals, or else in small letters. Beyond ASCII a letter's other case may have another length.
    static Kernel changeCase(boolean toUpper) {
        Scratch scratch = new Scratch();
        int firstLetter = toUpper ? 'a' : 'A';
        Kernel general = Builtin.eachRow(Type.VARCHAR, (columns, row, out) -> {
            String text = (String) columns[0].get(row);
            out.append(text == null ? null : toUpper ? text.toUpperCase(Locale.ROOT) : text.toLowerCase(Locale.ROOT));
        });
        return (arguments, size) -> {
            TextVector texts = (TextVector) arguments[0].flatten(scratch.child(0));
            if (!isAscii(texts)) return general.apply(arguments, size);
            int end = texts.offsets()[size];
            byte[] out = scratch.bytes(end);
            Bytewise.flipBetween(
                    texts.bytes(), end, (byte) firstLetter, (byte) (firstLetter + LETTERS - 1), (byte) CASE_BIT, out);
            return new TextVector(out, texts.offsets(), texts.nulls(), size);
        };
    }

    /// `(text, ...)`: joined, or null if any is null.
    static Kernel concat() {
        return Builtin.eachRow(Type.VARCHAR, (parts, row, out) -> {
            for (FlatVector part : parts) {
                if (part.isNull(row)) {
                    out.appendNull();
                    return;
                }
            }
            for (FlatVector part : parts) write((TextVector) part, row, (TextBuilder) out);
            ((TextBuilder) out).endValue();
        });
    }

    static void write(TextVector text, int row, TextBuilder out) {
        out.write(text.bytes(), text.offsets()[row], text.length(row));
    }

    static boolean continuesCharacter(byte utf8) {
        return (utf8 & 0xC0) == 0x80;
    }

    private static boolean isAscii(TextVector texts) {
        return Bytewise.isAscii(texts.bytes(), texts.offsets()[texts.size()]);
    }
}
