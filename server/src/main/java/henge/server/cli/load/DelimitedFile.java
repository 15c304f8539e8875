package henge.server.cli.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import henge.ingest.format.Cells;
import henge.ingest.format.InputException;
import henge.ingest.format.InputFormat;
import henge.ingest.format.JsonCells;
import henge.ingest.format.RawRows;
import henge.query.druid.Spec;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ObjLongConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/// CSV or TSV whose delimiter and header are found from its first lines.
final class DelimitedFile implements RowFile {
    /// In the order of trust: a comma is the likeliest to be part of a value.
    private static final List<String> DELIMITERS = List.of("\t", ";", "|", ",");

    private static final int SAMPLE_ROWS = 200;
    private static final int MAX_TITLES = 5;

    /// Names for reading a file whose header is not yet known.
    private static final List<String> POSITIONS = IntStream.rangeClosed(1, RawRows.MAX_FIELDS)
            .mapToObj(Integer::toString)
            .toList();

    /// Follows the names that `--columns` gives, to catch a field that they would leave behind.
    private static final String SURPLUS = "\0";

    private final Path path;
    private final Hints hints;
    private final Layout layout;

    /// @param fields up to the last that has a value
    private record Line(long number, List<String> fields) {
        String field(int position) {
            return position < fields.size() ? fields.get(position) : "";
        }
    }

    /// @param body the lines of the sample after the header
    /// @param score how many lines of the sample fit the header
    private record Layout(String delimiter, Line header, List<Line> body, long score) {}

    DelimitedFile(Path path, Hints hints) throws IOException {
        this.path = path;
        this.hints = hints;
        List<String> opening;
        try (BufferedReader text = new BufferedReader(new InputStreamReader(RowFile.text(path, hints), UTF_8))) {
            opening = text.lines()
                    .limit(SAMPLE_ROWS + (long) Objects.requireNonNullElse(hints.skippedLines, 0))
                    .toList();
        }
        if (opening.stream().anyMatch(line -> line.contains("\0"))) {
            throw new IOException(
                    "it holds NUL bytes, so it is not UTF-8 text. If it is UTF-16, use --encoding UTF-16");
        }
        Layout best = null;
        for (String delimiter : hints.delimiter == null ? DELIMITERS : List.of(hints.delimiter.replace("\\t", "\t"))) {
            Layout tried = layout(delimiter, sample(opening, delimiter));
            best = best == null || tried.score() >= best.score() + (tried.score() == 0 ? 0 : 1) ? tried : best;
        }
        layout = requireNonNull(best);
        checkHeader();
    }

    private List<Line> sample(List<String> opening, String delimiter) throws IOException {
        List<Line> lines = new ArrayList<>();
        Map<String, Object> format = Map.of(
                "type",
                "csv",
                "delimiter",
                delimiter,
                "columns",
                POSITIONS,
                "skipHeaderRows",
                Objects.requireNonNullElse(hints.skippedLines, 0));
        // The sample may end inside quotes, which a last line of one quote closes.
        for (String ending : List.of("", "\n\"")) {
            try {
                InputStream text = new ByteArrayInputStream((String.join("\n", opening) + ending).getBytes(UTF_8));
                InputFormat.from(Spec.of(format)).split(text, _ -> true, part -> addLines(part.get(), lines));
                break;
            } catch (InputException e) {
                lines.clear();
            }
        }
        return lines;
    }

    private static void addLines(RawRows rows, List<Line> lines) {
        for (int row = 0; row < rows.size(); row++) {
            List<String> fields = new ArrayList<>();
            for (Cells cells : rows.fields().values()) {
                fields.add(cells.kind(row) == Cells.TEXT ? cells.text(row).strip() : "");
            }
            while (!fields.isEmpty() && fields.getLast().isEmpty()) {
                fields.removeLast();
            }
            lines.add(new Line(rows.line(row), fields));
        }
    }

    /// The header is the first line that is as wide as most lines are, and is mostly filled. Titles are narrower.
    private Layout layout(String delimiter, List<Line> lines) {
        Map<Integer, Long> widths = lines.stream()
                .collect(Collectors.groupingBy(line -> line.fields().size(), Collectors.counting()));
        int usual = widths.entrySet().stream()
                .max(Map.Entry.<Integer, Long>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
                .map(Map.Entry::getKey)
                .orElse(0);
        boolean told = hints.skippedLines != null || !hints.columns.isEmpty();
        Line header = lines.stream()
                .filter(line -> told
                        || (line.fields().size() >= usual
                                && 2
                                                * line.fields().stream()
                                                        .filter(field -> !field.isEmpty())
                                                        .count()
                                        >= usual + (usual > 2 ? 0 : 1)))
                .findFirst()
                .orElse(lines.isEmpty() ? new Line(1, List.of()) : lines.getFirst());
        int width = header.fields().size();
        long fitting = lines.stream()
                .filter(line ->
                        line.number() >= header.number() && line.fields().size() <= width)
                .count();
        List<Line> body = lines.stream()
                .filter(line ->
                        line.number() > header.number() && !line.fields().equals(header.fields()))
                .toList();
        return new Layout(delimiter, header, body, width > 1 ? fitting : 0);
    }

    /// To take a row for the header would lose it.
    private void checkHeader() throws IOException {
        if (hints.skippedLines != null || !hints.columns.isEmpty()) {
            return;
        }
        for (String name : layout.header().fields()) {
            if (!mayBeName(name)) {
                throw new IOException(
                        "line " + layout.header().number() + " has the value \"" + name
                                + "\", so it does not look like a header."
                                + " Name the columns with --columns A,B,C, or say how many lines come before the header with --skip-lines");
            }
        }
        checkForLaterHeader();
    }

    private static boolean mayBeName(String field) {
        return !isNumberOrDate(field) || field.matches("(19|20)\\d\\d");
    }

    private static boolean isNumberOrDate(String field) {
        return field.matches("[-+]?\\d[\\d.,]*")
                || Stream.of(DecimalMark.values()).anyMatch(mark -> mark.read(field) != null)
                || DateText.isDate(field);
    }

    /// A title as wide as the table is taken for the header. The real one is then a line of nothing but words, over a
    /// column of numbers or dates. So is a line of units, or a first row that says `unknown`.
    private void checkForLaterHeader() throws IOException {
        List<Line> body = layout.body();
        for (int index = 0; index < Math.min(body.size(), MAX_TITLES); index++) {
            Line line = body.get(index);
            if (!line.fields().stream().allMatch(DelimitedFile::mayBeName)) {
                return;
            }
            for (int position = 0; position < line.fields().size(); position++) {
                if (headsNumbersOrDates(line.field(position), position, body.subList(index + 1, body.size()))) {
                    throw new IOException("line " + line.number() + " has \"" + line.field(position)
                            + "\" above numbers or dates, so it may be the header. Use --skip-lines "
                            + (line.number() - 1)
                            + " if it is, or --skip-lines " + skippedLines() + " if line "
                            + layout.header().number() + " is. A line of units must be removed");
                }
            }
        }
    }

    private static boolean headsNumbersOrDates(String field, int position, List<Line> below) {
        List<String> values = below.stream()
                .map(line -> line.field(position))
                .filter(value -> !TypeSurvey.isMissingNumber(value))
                .toList();
        return !isNumberOrDate(field)
                && !TypeSurvey.isMissingNumber(field)
                && !values.isEmpty()
                && values.stream().allMatch(DelimitedFile::isNumberOrDate);
    }

    private long skippedLines() {
        if (hints.skippedLines != null) {
            return hints.skippedLines;
        }
        return hints.columns.isEmpty() ? layout.header().number() - 1 : 0;
    }

    @Override
    public Optional<String> delimiter() {
        return Optional.of(layout.delimiter());
    }

    @Override
    public String format() {
        String kind = layout.delimiter().equals("\t") ? "TSV" : "CSV split at '" + layout.delimiter() + "'";
        return kind + (skippedLines() == 0 ? "" : ", from line " + (skippedLines() + 1));
    }

    @Override
    public void read(ObjLongConsumer<ObjectNode> rows) throws IOException {
        Map<String, Object> format = new HashMap<>(Map.of(
                "type",
                "csv",
                "delimiter",
                layout.delimiter(),
                "skipHeaderRows",
                skippedLines(),
                "findColumnsFromHeader",
                hints.columns.isEmpty(),
                "columns",
                Stream.concat(hints.columns.stream(), Stream.of(SURPLUS)).toList()));
        Optional.ofNullable(hints.listDelimiter).ifPresent(delimiter -> format.put("listDelimiter", delimiter));
        long[] linesBefore = {0};
        try (InputStream text = RowFile.text(path, hints)) {
            InputFormat.from(Spec.of(format)).split(text, _ -> true, part -> {
                RawRows block = part.get();
                handOut(block, linesBefore[0], rows);
                linesBefore[0] += block.lineCount();
            });
        }
    }

    private static void handOut(RawRows block, long linesBefore, ObjLongConsumer<ObjectNode> rows) {
        block.badRows().stream().findFirst().ifPresent(bad -> {
            // The only row that the parser would keep is one that is too wide, and its advice is for a spec.
            String reason = bad.kept()
                    ? "the row has more fields than the header, "
                            + Ascii.truncate(block.fields().keySet().toString(), 200, "...")
                            + ". Check its quotes, or use --delimiter or --skip-lines"
                    : bad.reason();
            throw new InputException("line " + bad.after(linesBefore).line() + ": " + reason);
        });
        for (int index = 0; index < block.size(); index++) {
            ObjectNode row = JsonNodeFactory.instance.objectNode();
            for (Map.Entry<String, Cells> field : block.fields().entrySet()) {
                row.set(field.getKey(), JsonCells.toTree(field.getValue(), index));
            }
            JsonNode surplus = row.remove(SURPLUS);
            if (surplus != null && !surplus.isNull()) {
                throw new InputException(
                        "line " + (linesBefore + block.line(index)) + " has more fields than --columns names");
            }
            if (!repeatsHeader(row)) {
                rows.accept(row, linesBefore + block.line(index));
            }
        }
    }

    /// Files that were joined end to end have their header more than once.
    private static boolean repeatsHeader(ObjectNode row) {
        return row.size() > 1
                && row.propertyStream()
                        .allMatch(field -> field.getValue().isString()
                                && field.getValue()
                                        .stringValue()
                                        .replace("\uFEFF", "")
                                        .strip()
                                        .equals(field.getKey()));
    }
}
