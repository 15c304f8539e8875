package henge.query.sql.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import henge.query.function.Builtin;
import henge.query.function.Decimals;
import henge.query.function.postgres.TextInput;
import henge.segment.vector.Batch;
import henge.segment.vector.FlatVector;
import henge.segment.vector.ScaledVector;
import henge.segment.vector.TextBuilder;
import henge.segment.vector.Type;
import henge.segment.vector.Vector;
import henge.segment.vector.VectorBuilder;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;

/// One pass over the rows of [LiteralRows]. Whatever it does not know, it gives up on, and leaves to the grammar.
final class LiteralScanner {
    private static final int MAX_COLUMNS = 10_000;

    /// One column, whose first value that is not null settles how all are written.
    private static final class Cells {
        Type type = Type.NULL;
        VectorBuilder values = Builtin.newBuilder(Type.NULL);
        byte[] cast = {};
        boolean hasFraction;
    }

    private final byte[] text;
    private final boolean takesCasts;
    private final List<Cells> columns = new ArrayList<>();
    private int at;
    private int rows;

    LiteralScanner(byte[] text, boolean takesCasts) {
        this.text = text;
        this.takesCasts = takesCasts;
    }

    boolean readRows() {
        do {
            if (!accept('(') || !readRow() || !accept(')')) return false;
            rows++;
        } while (accept(','));
        return true;
    }

    private boolean readRow() {
        int count = 0;
        do {
            if (rows == 0 && count < MAX_COLUMNS) columns.add(new Cells());
            if (count == columns.size() || !readCell(columns.get(count++))) return false;
        } while (accept(','));
        return count == columns.size();
    }

    private boolean readCell(Cells column) {
        skipSpaces();
        int start = at;
        skipLetters();
        int end = at;
        if (end == start) return accept('\'') ? readText(column, start, end) : readNumber(column);
        if (isWord(start, "null")) {
            column.values.appendNull();
            return true;
        }
        boolean isTrue = isWord(start, "true");
        if (isTrue || isWord(start, "false")) {
            if (!settle(column, Type.BOOLEAN, start, start)) return false;
            column.values.append(isTrue);
            return true;
        }
        boolean isTyped = isWord(start, "timestamp") || isWord(start, "timestamptz") || isWord(start, "date");
        return isTyped && accept('\'') && readText(column, start, end);
    }

    /// The name of a type may have stood before it, from `start` up to `end`.
    private boolean readText(Cells column, int start, int end) {
        int first = at;
        while (at < text.length && (text[at] != '\'' || (at + 1 < text.length && text[at + 1] == '\'')))
            at += text[at] == '\'' ? 2 : 1;
        if (at == text.length) return false;
        int last = at++;
        boolean isCast = takesCasts && start == end && at + 2 < text.length && text[at] == ':' && text[at + 1] == ':';
        if (isCast) {
            at += 2;
            skipLetters();
            if (at == last + 3) return false;
        }
        if (!settle(column, Type.VARCHAR, isCast ? last + 3 : start, isCast ? at : end)) return false;
        TextBuilder out = (TextBuilder) column.values;
        int copied = first;
        for (int i = first; i < last; i++) {
            if (text[i] != '\'') continue;
            out.write(text, copied, ++i - copied);
            copied = i + 1;
        }
        out.add(text, copied, last - copied);
        return true;
    }

    private boolean readNumber(Cells column) {
        int start = at;
        for (; at < text.length && (text[at] == '-' || text[at] == '.' || (text[at] >= '0' && text[at] <= '9')); at++) {
            column.hasFraction |= text[at] == '.';
        }
        if (!settle(column, Type.DECIMAL, start, start)) return false;
        if (TextInput.appendDigits(text, start, at, column.values)) return true;
        BigDecimal number = Decimals.tryParse(new String(text, start, at - start, UTF_8));
        if (number != null) column.values.append(number);
        return number != null;
    }

    /// Whether a value of this type, cast by the name from `start` up to `end`, is like the others of its column.
    private boolean settle(Cells column, Type type, int start, int end) {
        if (column.type.kind() != Type.Kind.NULL) {
            return column.type.kind() == type.kind()
                    && Arrays.equals(column.cast, 0, column.cast.length, text, start, end);
        }
        column.type = type;
        column.cast = Arrays.copyOfRange(text, start, end);
        column.values = Builtin.newBuilder(type);
        while (column.values.size() < rows) column.values.appendNull();
        return true;
    }

    private boolean isWord(int start, String word) {
        boolean same = at - start == word.length();
        for (int i = 0; same && i < word.length(); i++) same = (text[start + i] | ' ') == word.charAt(i);
        return same;
    }

    private void skipLetters() {
        while (at < text.length && (text[at] | ' ') >= 'a' && (text[at] | ' ') <= 'z') at++;
    }

    private void skipSpaces() {
        while (at < text.length && (text[at] == ' ' || text[at] == '\n' || text[at] == '\t' || text[at] == '\r')) at++;
    }

    private boolean accept(char expected) {
        skipSpaces();
        boolean found = at < text.length && text[at] == expected;
        if (found) at++;
        return found;
    }

    String rest() {
        return new String(text, at, text.length - at, UTF_8);
    }

    String template() {
        StringJoiner row = new StringJoiner(",", "(", ") ");
        for (int i = 0; i < columns.size(); i++) {
            byte[] cast = columns.get(i).cast;
            row.add("$" + (i + 1) + (cast.length == 0 ? "" : "::" + new String(cast, UTF_8)));
        }
        return row.toString();
    }

    List<Type> types() {
        return Tokens.each(columns, column -> isWhole(column) ? Type.BIGINT : column.type);
    }

    Batch rows() {
        Vector[] vectors = new Vector[columns.size()];
        for (int i = 0; i < vectors.length; i++) {
            FlatVector values = columns.get(i).values.build();
            vectors[i] = isWhole(columns.get(i)) ? ((ScaledVector) values).asLongs() : values;
        }
        return Batch.of(rows, vectors);
    }

    private static boolean isWhole(Cells column) {
        return !column.hasFraction && column.values.build() instanceof ScaledVector;
    }
}
