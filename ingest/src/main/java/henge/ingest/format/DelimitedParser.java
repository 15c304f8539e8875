package henge.ingest.format;

import com.google.common.base.Ascii;
import com.google.common.base.Utf8;
import henge.segment.vector.Words;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// Parses a block of CSV or TSV into cells.
///
/// Quoting follows RFC 4180: a quote is special only at the start of a field, and a backslash never is. An empty field
/// is null and `""` is empty text. A record of blank fields is a blank line, as spreadsheets write one.
final class DelimitedParser {
    private final Delimited format;
    private final Block block;
    private final byte[] bytes;
    private final int length;
    /// The fields of the record at hand.
    private final Cells record;

    private int at;
    private int linesRead;
    private @Nullable String syntaxError;

    DelimitedParser(Delimited format, Block block) {
        this.format = format;
        this.block = block;
        bytes = block.bytes();
        length = block.length();
        record = new Cells(block, 16);
    }

    /// Returns how many lines were skipped, which is fewer if the block ends first.
    int skipLines(int count) {
        while (linesRead < count && at < length) {
            while (!isLineBreak(bytes[at])) {
                at++;
            }
            passLineBreak();
        }
        return linesRead;
    }

    /// The names in the first record that is not blank; none if the block has no such record.
    List<String> readHeader() {
        while (at < length) {
            readRecord(true);
            if (syntaxError != null) {
                throw new InputException("the header cannot be read: " + syntaxError);
            }
            if (hasValueFrom(0)) {
                return headerNames();
            }
        }
        return List.of();
    }

    private List<String> headerNames() {
        int count = record.size();
        while (record.kind(count - 1) == Cells.NULL) {
            count--;
        }
        Set<String> names = new LinkedHashSet<>();
        for (int field = 0; field < count; field++) {
            String name =
                    record.kind(field) == Cells.NULL ? "" : record.text(field).strip();
            if (!names.add(name.isEmpty() ? "column_" + (field + 1) : name)) {
                throw new InputException("the header names the column [" + name + "] twice");
            }
        }
        return List.copyOf(names);
    }

    RawRows parse(List<String> names, Predicate<String> wanted) {
        RawRows rows = new RawRows(block, length / (8 * names.size() + 16) + 1);
        @Nullable Cells[] columns = new Cells[names.size()];
        Arrays.setAll(columns, field -> rows.declare(names.get(field), wanted));
        rows.markHeader();
        boolean suspectEncoding = !Utf8.isWellFormed(bytes, 0, length);
        while (at < length) {
            int start = at;
            int line = linesRead + 1;
            readRecord(suspectEncoding);
            if (syntaxError != null) {
                rows.discard(rows.size(), line, start, at, syntaxError);
            } else if (hasValueFrom(0)) {
                addRow(rows, columns, line, start);
            }
        }
        rows.endBlock(linesRead);
        return rows;
    }

    private void addRow(RawRows rows, @Nullable Cells[] columns, int line, int start) {
        int row = rows.size();
        for (int field = 0; field < columns.length; field++) {
            Cells column = columns[field];
            if (column != null && record.kind(field) != Cells.NULL) {
                format.values().store(record.start(field), record.end(field), column, row);
            }
        }
        rows.endRow(line, start, at);
        if (format.columns().isEmpty() && hasValueFrom(columns.length)) {
            rows.flag(
                    row,
                    "the row has " + record.size() + " fields, but the header has " + columns.length + ": "
                            + Ascii.truncate(rows.fieldNames().toString(), 200, "...")
                            + ". Check the delimiter, the quotes and skipHeaderRows");
        }
    }

    private boolean hasValueFrom(int first) {
        for (int field = first; field < record.size(); field++) {
            for (int position = record.start(field); position < record.end(field); position++) {
                if (block.bytes()[position] != ' ') {
                    return true;
                }
            }
        }
        return false;
    }

    private void readRecord(boolean checkEncoding) {
        int start = at;
        syntaxError = null;
        record.truncate(0);
        readField();
        while (!isLineBreak(bytes[at])) {
            at += format.delimiter().length;
            readField();
        }
        passLineBreak();
        if (checkEncoding && !Utf8.isWellFormed(bytes, start, at - start)) {
            syntaxError = RawRows.NOT_UTF_8;
        }
    }

    private void readField() {
        int start = at;
        if (format.quoting() && bytes[at] == '"') {
            readQuoted();
        } else {
            at = fieldEnd(at);
            record.set(record.size(), at == start ? Cells.NULL : Cells.TEXT, start, at);
        }
    }

    private void readQuoted() {
        int start = at + 1;
        int end = Delimited.closingQuote(bytes, start, length);
        if (end == length) {
            // It has swallowed every later row, so to count it as one bad row would lose them quietly.
            throw new InputException("a quote is never closed: " + block.text(at, fieldEnd(at)));
        }
        boolean doubledQuotes = false;
        for (int position = start; position < end; position++) {
            doubledQuotes |= bytes[position] == '"';
            linesRead += bytes[position] == '\n' ? 1 : 0;
        }
        if (doubledQuotes) {
            record.set(record.size(), Cells.TEXT, block.text(start, end).replace("\"\"", "\""));
        } else {
            record.set(record.size(), Cells.TEXT, start, end);
        }
        at = fieldEnd(end + 1);
        if (at != end + 1) {
            syntaxError = "field " + record.size() + " goes on after its closing quote. Check the delimiter, and"
                    + " write a quote inside quotes as two";
        }
    }

    private int fieldEnd(int start) {
        byte[] delimiter = format.delimiter();
        for (int end = start; ; ) {
            long word = Words.get(bytes, end);
            long stops = Separators.matches(word, delimiter[0])
                    | Separators.matches(word, (byte) '\n')
                    | Separators.matches(word, (byte) '\r');
            end += Separators.firstMatch(stops);
            if (stops == 0) {
                continue;
            }
            if (delimiter.length == 1 || isLineBreak(bytes[end]) || Separators.isAt(bytes, end, delimiter)) {
                return end;
            }
            end++;
        }
    }

    private void passLineBreak() {
        at += bytes[at] == '\r' && bytes[at + 1] == '\n' ? 2 : 1;
        linesRead++;
    }

    private static boolean isLineBreak(byte character) {
        return character == '\n' || character == '\r';
    }
}
