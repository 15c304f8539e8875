package henge.ingest.format;

import henge.query.druid.Spec;
import henge.segment.vector.Words;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;

/// CSV, and TSV, which is the same without quoting.
///
/// @param columns the names that the spec gives; none if each file has a header
record Delimited(byte[] delimiter, boolean quoting, TextValues values, List<String> columns, int skippedLines)
        implements InputFormat {

    static Delimited csv(Spec format) {
        return from(format, ",", true);
    }

    static Delimited tsv(Spec format) {
        return from(format, "\t", false);
    }

    private static Delimited from(Spec format, String usualDelimiter, boolean quoting) {
        format.allowOnly(
                "type",
                "delimiter",
                "listDelimiter",
                "columns",
                "findColumnsFromHeader",
                "hasHeaderRow",
                "skipHeaderRows",
                "tryParseNumbers");
        List<String> columns = format.get("columns").texts();
        boolean header = format.get("findColumnsFromHeader")
                .flag(format.get("hasHeaderRow").flag(false));
        if (!header && columns.isEmpty()) {
            throw format.invalid("needs either columns or \"findColumnsFromHeader\": true");
        }
        if (Set.copyOf(columns).size() < columns.size()) {
            throw format.get("columns").invalid("names a column twice");
        }
        byte[] delimiter = Separators.from(format.get("delimiter"), usualDelimiter);
        TextValues values = TextValues.from(format);
        if (Arrays.equals(delimiter, values.listDelimiter())) {
            throw format.get("listDelimiter").invalid("must differ from the delimiter between fields");
        }
        return new Delimited(
                delimiter,
                quoting,
                values,
                header ? List.of() : columns,
                Math.clamp(format.get("skipHeaderRows").count(0), 0, Integer.MAX_VALUE));
    }

    @Override
    public void split(InputStream file, Predicate<String> wanted, Consumer<Supplier<RawRows>> parts)
            throws IOException {
        BlockReader blocks = new BlockReader(file, this::lastRecordEnd);
        List<String> names = columns;
        int linesToSkip = skippedLines;
        for (Block block = blocks.next(); block != null; block = blocks.next()) {
            DelimitedParser parser = new DelimitedParser(this, block);
            linesToSkip -= parser.skipLines(linesToSkip);
            if (names.isEmpty()) {
                names = parser.readHeader();
            }
            List<String> known = names;
            parts.accept(() -> parser.parse(known, wanted));
        }
    }

    /// A line break inside quotes does not end a record, so this walks the block from its start.
    private int lastRecordEnd(byte[] bytes, int length) {
        int end = 0;
        // The last byte is left alone: a carriage return there may be half of a line break.
        for (int at = nextStop(bytes, 0, length); at < length - 1; at = nextStop(bytes, at + 1, length)) {
            if (bytes[at] == '\n' || (bytes[at] == '\r' && bytes[at + 1] != '\n')) {
                end = at + 1;
            } else if (bytes[at] == '"' && quoting && (at == end || followsDelimiter(bytes, at))) {
                at = closingQuote(bytes, at + 1, length);
            }
        }
        return end;
    }

    /// The next line break or quote, or some position from `length` on.
    private static int nextStop(byte[] bytes, int from, int length) {
        int at = from;
        for (long stops = 0; stops == 0 && at < length; at += Separators.firstMatch(stops)) {
            long word = Words.get(bytes, at);
            stops = Separators.matches(word, (byte) '"')
                    | Separators.matches(word, (byte) '\n')
                    | Separators.matches(word, (byte) '\r');
        }
        return at;
    }

    private boolean followsDelimiter(byte[] bytes, int at) {
        return at >= delimiter.length && Separators.isAt(bytes, at - delimiter.length, delimiter);
    }

    /// The position of the first quote that is not doubled, or `limit` if there is none.
    static int closingQuote(byte[] bytes, int start, int limit) {
        for (int at = start; at < limit; at++) {
            if (bytes[at] == '"') {
                if (bytes[at + 1] != '"') {
                    return at;
                }
                at++;
            }
        }
        return limit;
    }
}
