package henge.server.cli.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import henge.ingest.format.InputException;
import java.nio.charset.Charset;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Option;

/// The flags that settle what a file leaves open.
public final class Hints {
    @Option(names = "--time-column", paramLabel = "NAME", description = "The column that becomes __time.")
    @Nullable
    String timeColumn;

    @Option(names = "--no-time", description = "Give every row the time 1970-01-01.")
    boolean noTime;

    @Option(
            names = "--time-format",
            paramLabel = "PATTERN",
            description = "A Joda pattern, for times that are not recognized.")
    @Nullable
    String timeFormat;

    @Option(names = "--time-zone", paramLabel = "ZONE", description = "The zone of times that state none.")
    ZoneId zone = ZoneId.of("UTC");

    @Option(
            names = "--date-order",
            paramLabel = "dmy|mdy",
            description = "Whether 01/02/2024 has its day or its month first.")
    DateText.@Nullable Order dateOrder;

    @Option(names = "--decimal", paramLabel = "point|comma", description = "The decimal mark.")
    @Nullable
    DecimalMark decimal;

    @Option(
            names = "--text",
            paramLabel = "NAME",
            description = "A column to keep as text, just as it is written. May be repeated.",
            showDefaultValue = Visibility.NEVER)
    List<String> textColumns = new ArrayList<>();

    @Option(
            names = "--exclude",
            paramLabel = "NAME",
            description = "A column to leave out. May be repeated.",
            showDefaultValue = Visibility.NEVER)
    List<String> excluded = new ArrayList<>();

    @Option(names = "--delimiter", paramLabel = "TEXT", description = "What stands between fields.")
    @Nullable
    String delimiter;

    @Option(
            names = "--list-delimiter",
            paramLabel = "TEXT",
            description = "What stands between the values of a multi-value field.")
    @Nullable
    String listDelimiter;

    @Option(names = "--skip-lines", paramLabel = "N", description = "How many lines come before the header.")
    @Nullable
    Integer skippedLines;

    @Option(
            names = "--columns",
            paramLabel = "NAME",
            split = ",",
            description = "The names, if the file has no header.",
            showDefaultValue = Visibility.NEVER)
    List<String> columns = new ArrayList<>();

    @Option(
            names = "--rows",
            paramLabel = "FIELD",
            description = "The array that holds the rows in a JSON object, or . if the object is the row.")
    @Nullable
    String rowsField;

    @Option(names = "--encoding", paramLabel = "NAME", description = "The encoding of text.")
    Charset encoding = UTF_8;

    /// A flag that names no column would do nothing, and is surely a slip.
    void checkNames(Collection<String> known) {
        for (String name : Stream.of(Stream.ofNullable(timeColumn), textColumns.stream(), excluded.stream())
                .flatMap(names -> names)
                .toList()) {
            if (!known.contains(name)) {
                throw new InputException(
                        "There is no column [" + name + "] among " + Ascii.truncate(known.toString(), 300, "..."));
            }
        }
    }
}
