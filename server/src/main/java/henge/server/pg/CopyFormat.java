package henge.server.pg;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Enums;
import henge.query.SqlState;
import henge.query.function.postgres.TextInput;
import henge.segment.vector.Type;
import henge.server.broker.ResultColumn;
import io.netty.buffer.ByteBuf;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/// How the rows of a COPY are spelled.
///
/// @param nullText what stands for null, outside quotes
/// @param escape in CSV, what stands before a quote within quotes
/// @param quotesAll in CSV, whether every value is written in quotes
record CopyFormat(
        Kind kind, char delimiter, String nullText, boolean hasHeader, char quote, char escape, boolean quotesAll) {
    enum Kind {
        TEXT,
        CSV,
        BINARY
    }

    /// What binary rows start with, before their flags and the length of their header's extension.
    static final String SIGNATURE = "PGCOPY\n\377\r\n\0";
    /// In the text format, these are written as a backslash and the letter at the same place in [#LETTERS].
    static final String CONTROLS = "\b\f\n\r\t\013";

    static final String LETTERS = "bfnrtv";

    static CopyFormat of(Map<String, String> given) {
        Map<String, String> options = new HashMap<>(given);
        Kind kind = Enums.getIfPresent(
                        Kind.class, take(options, "format", "text").toUpperCase(Locale.ROOT))
                .orNull();
        if (kind == null) throw SqlState.INVALID_PARAMETER_VALUE.error("COPY's FORMAT is text, csv or binary");
        boolean isCsv = kind == Kind.CSV;
        Map<String, String> ofText = kind == Kind.BINARY ? new HashMap<>() : options;
        Map<String, String> ofCsv = isCsv ? options : new HashMap<>();
        char quote = character(ofCsv, "quote", '"');
        CopyFormat format = new CopyFormat(
                kind,
                character(ofText, "delimiter", isCsv ? ',' : '\t'),
                take(ofText, "null", isCsv ? "" : "\\N"),
                new TextInput(Type.BOOLEAN, ZoneOffset.UTC)
                        .read(take(ofText, "header", "false"))
                        .equals(1L),
                quote,
                character(ofCsv, "escape", quote),
                ofCsv.remove("force_quote", "*"));
        options.remove("freeze");
        if (options.getOrDefault("encoding", "").matches("(?i)utf-?8")) options.remove("encoding");
        if (!options.isEmpty())
            throw SqlState.FEATURE_NOT_SUPPORTED.error("COPY in the format " + kind + " cannot take " + options);
        if (format.delimiter == (isCsv ? quote : '\\'))
            throw SqlState.INVALID_PARAMETER_VALUE.error("COPY's DELIMITER cannot be " + format.delimiter);
        return format;
    }

    private static String take(Map<String, String> options, String name, String usual) {
        return requireNonNullElse(options.remove(name), usual);
    }

    private static char character(Map<String, String> options, String name, char usual) {
        String value = take(options, name, String.valueOf(usual));
        if (value.length() == 1 && value.charAt(0) < 0x80 && "\r\n".indexOf(value.charAt(0)) < 0)
            return value.charAt(0);
        throw SqlState.INVALID_PARAMETER_VALUE.error(
                "COPY's " + name + " must be one ASCII character, and no line break");
    }

    boolean isBinary() {
        return kind == Kind.BINARY;
    }

    void writeHeader(Replies replies, List<ResultColumn> columns) {
        if (!isBinary() && !hasHeader) return;
        ByteBuf out = replies.begin('d');
        if (isBinary()) out.writeBytes(SIGNATURE.getBytes(ISO_8859_1)).writeLong(0);
        else writeLine(out, columns.size(), i -> columns.get(i).name());
        replies.end();
    }

    void writeTrailer(Replies replies) {
        if (isBinary()) {
            replies.begin('d').writeShort(-1);
            replies.end();
        }
        replies.empty('c');
    }

    void writeLine(ByteBuf out, int width, IntFunction<@Nullable String> cells) {
        StringBuilder line = new StringBuilder();
        for (int i = 0; i < width; i++) {
            if (i > 0) line.append(delimiter);
            if (!(cells.apply(i) instanceof String cell)) line.append(nullText);
            else if (kind == Kind.CSV) appendCsv(cell, line);
            else appendText(cell, line);
        }
        out.writeCharSequence(line.append('\n'), UTF_8);
    }

    private void appendText(String cell, StringBuilder line) {
        for (int i = 0; i < cell.length(); i++) {
            char next = cell.charAt(i);
            int control = next < ' ' ? CONTROLS.indexOf(next) : -1;
            if (control >= 0 || next == '\\' || next == delimiter) line.append('\\');
            line.append(control >= 0 ? LETTERS.charAt(control) : next);
        }
    }

    private void appendCsv(String cell, StringBuilder line) {
        boolean isPlain = !quotesAll
                && !cell.equals(nullText)
                && !cell.equals("\\.")
                && cell.chars().noneMatch(it -> it == delimiter || it == quote || it == '\n' || it == '\r');
        if (isPlain) {
            line.append(cell);
            return;
        }
        line.append(quote);
        cell.chars().forEach(it -> (it == quote || it == escape ? line.append(escape) : line).append((char) it));
        line.append(quote);
    }
}
