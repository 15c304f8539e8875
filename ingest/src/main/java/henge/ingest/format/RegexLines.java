package henge.ingest.format;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import henge.query.druid.Spec;
import henge.query.function.library.JavaClasses;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/// Lines that a pattern matches whole, with a field for each of its groups.
record RegexLines(Pattern pattern, List<String> columns, TextValues values) implements LineFormat {
    static RegexLines from(Spec format) {
        format.allowOnly("type", "pattern", "columns", "listDelimiter");
        Pattern pattern;
        try {
            pattern =
                    Pattern.compile(JavaClasses.translate(format.get("pattern").name()));
        } catch (PatternSyntaxException e) {
            throw format.get("pattern").invalid("is not valid: " + e.getMessage());
        }
        List<String> named = format.get("columns").texts();
        if (!named.isEmpty() && Set.copyOf(named).size() != pattern.groupCount()) {
            throw format.get("columns")
                    .invalid("needs a different name for each of the " + pattern.groupCount() + " groups");
        }
        List<String> columns = IntStream.range(0, pattern.groupCount())
                .mapToObj(group -> named.isEmpty() ? "column_" + (group + 1) : named.get(group))
                .toList();
        return new RegexLines(pattern, columns, TextValues.from(format));
    }

    @Override
    public RawRows parse(Block block, Predicate<String> wanted) {
        return LineFormat.byLine(block, (rows, line, start, end) -> {
            Matcher groups = pattern.matcher(Arrays.copyOfRange(block.bytes(), start, end));
            if (!groups.matches()) {
                rows.discard(rows.size(), line, start, end, "the line does not match the pattern");
                return;
            }
            for (int group = 1; group <= columns.size(); group++) {
                Cells cells = rows.declare(columns.get(group - 1), wanted);
                if (cells != null && groups.start(group) >= 0) {
                    values.store(start + groups.start(group), start + groups.end(group), cells, rows.size());
                }
            }
            rows.endRow(line, start, end);
        });
    }
}
