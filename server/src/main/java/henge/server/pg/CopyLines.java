package henge.server.pg;

import static java.nio.charset.StandardCharsets.UTF_8;

import henge.query.SqlState;
import java.util.Arrays;

/// Cuts the text or CSV of a COPY into lines and fields, wherever its messages end. Escapes are undone in place.
final class CopyLines {
    /// Takes the fields of a line in turn.
    interface Fields {
        /// @param from -1 for a null
        void add(int index, byte[] bytes, int from, int to);
    }

    private final CopyFormat format;
    private final boolean isCsv;
    private final byte[] nullText;
    /// How far the next line has been searched for its end, and whether that place is within quotes.
    private int searched;

    private boolean isQuoted;
    private boolean hasLineFeeds;
    private int read;
    private int written;

    CopyLines(CopyFormat format) {
        this.format = format;
        isCsv = format.kind() == CopyFormat.Kind.CSV;
        nullText = format.nullText().getBytes(UTF_8);
    }

    /// The length of the next line with its ending, or -1 if it has not all come.
    int lineLength(InputBuffer input) {
        byte[] bytes = input.array();
        int end = input.start() + input.size();
        int at = input.start() + searched;
        for (; at < end; at++) {
            byte next = bytes[at];
            if (next == '\r' && !isQuoted && at + 1 == end) break;
            if (!isQuoted && (next == '\n' || (next == '\r' && bytes[at + 1] != '\n'))) {
                checkEnding(next);
                searched = 0;
                return at + 1 - input.start();
            }
            if (isCsv && next == format.quote()) isQuoted = !isQuoted;
            else if (isCsv ? isQuoted && next == format.escape() : next == '\\') at++;
        }
        searched = at - input.start();
        return -1;
    }

    /// A carriage return ends a line only in a file that has no line feeds. Elsewhere it may be part of a value.
    private void checkEnding(byte ending) {
        hasLineFeeds |= ending == '\n';
        if (ending == '\r' && hasLineFeeds) {
            throw SqlState.BAD_COPY_FORMAT.error("A line has a carriage return within it. Quote or escape that value");
        }
    }

    boolean isWithinQuotes() {
        return isQuoted;
    }

    /// Returns how many fields the line has.
    int split(byte[] bytes, int from, int to, Fields fields) {
        int count = 0;
        for (read = from; read <= to; read++, count++) {
            int start = read;
            int afterNull = start + nullText.length;
            if (afterNull <= to
                    && (afterNull == to || bytes[afterNull] == format.delimiter())
                    && Arrays.equals(bytes, start, afterNull, nullText, 0, nullText.length)) {
                fields.add(count, bytes, -1, -1);
                read = afterNull;
                continue;
            }
            written = start;
            if (isCsv) readCsv(bytes, to);
            else readText(bytes, to);
            fields.add(count, bytes, start, written);
        }
        return count;
    }

    private void readCsv(byte[] bytes, int end) {
        for (boolean quoted = false; read < end && (quoted || bytes[read] != format.delimiter()); read++) {
            boolean escapes = quoted
                    && bytes[read] == format.escape()
                    && read + 1 < end
                    && (bytes[read + 1] == format.quote() || bytes[read + 1] == format.escape());
            if (escapes) bytes[written++] = bytes[++read];
            else if (bytes[read] == format.quote()) quoted = !quoted;
            else bytes[written++] = bytes[read];
        }
    }

    private void readText(byte[] bytes, int end) {
        while (read < end && bytes[read] != format.delimiter()) {
            byte next = bytes[read++];
            byte value = next == '\\' && read < end ? escaped(bytes, end) : next;
            bytes[written++] = value;
        }
    }

    private byte escaped(byte[] bytes, int end) {
        if (Character.digit(bytes[read], 8) >= 0) return code(bytes, Math.min(end, read + 3), 8);
        byte next = bytes[read++];
        if (next == 'x' && read < end && Character.digit(bytes[read], 16) >= 0)
            return code(bytes, Math.min(end, read + 2), 16);
        int letter = CopyFormat.LETTERS.indexOf(next);
        return letter < 0 ? next : (byte) CopyFormat.CONTROLS.charAt(letter);
    }

    private byte code(byte[] bytes, int end, int radix) {
        int code = 0;
        while (read < end && Character.digit(bytes[read], radix) >= 0)
            code = radix * code + Character.digit(bytes[read++], radix);
        return (byte) code;
    }
}
