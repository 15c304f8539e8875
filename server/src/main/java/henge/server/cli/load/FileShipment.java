package henge.server.cli.load;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import henge.ingest.format.InputException;
import henge.ingest.format.RawRows;
import henge.query.druid.SpecException;
import henge.query.time.Timestamps;
import henge.segment.Slice;
import henge.server.cli.load.TypeSurvey.Choice;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/// Files, surveyed together as one table.
public final class FileShipment implements Shipment {
    private final Hints hints;
    private final Map<Path, RowFile> files = new LinkedHashMap<>();
    private final Map<String, Survey> surveys = new LinkedHashMap<>();
    private final Map<String, Choice> columns = new LinkedHashMap<>();
    private final @Nullable TimeSurvey time;
    private final DateText.Order order;
    private long rowCount;

    private record Survey(TypeSurvey type, TimeSurvey time) {}

    private interface Step {
        void run() throws IOException;
    }

    /// @param progress is told how many rows have been surveyed
    public FileShipment(List<Path> paths, Hints hints, LongConsumer progress) throws IOException {
        this.hints = hints;
        for (Path path : paths) {
            reading(path, () -> files.put(path, RowFile.of(path, hints)));
        }
        forEachRow((row, place) -> {
            survey(row, place);
            progress.accept(++rowCount);
        });
        if (rowCount == 0) {
            throw new InputException("There are no rows to load");
        }
        hints.checkNames(surveys.keySet());
        surveys.keySet().removeAll(hints.excluded);
        time = chooseTime();
        if (time == null && !hints.noTime && (hints.timeFormat != null || hints.dateOrder != null)) {
            throw new InputException("No column holds times as the flags describe them. Name one with --time-column");
        }
        order = time == null ? DateText.Order.DMY : time.order();
        if (time != null && time.values() < rowCount) {
            forEachRow(this::millis);
        }
        chooseTypes();
    }

    private void reading(Path path, Step step) throws IOException {
        try {
            step.run();
        } catch (IOException | UncheckedIOException | InputException | SpecException e) {
            throw new IOException("Cannot load " + path + ": " + reason(e), e);
        }
    }

    private @Nullable String reason(Exception failure) {
        return switch (Throwables.getRootCause(failure)) {
            case CharacterCodingException _ ->
                "it is not " + hints.encoding
                        + " text. Name its encoding, as in --encoding windows-1252 or --encoding UTF-16";
            case EOFException _ -> "it is cut short";
            default -> failure.getMessage();
        };
    }

    private void forEachRow(BiConsumer<ObjectNode, Place> action) throws IOException {
        for (Map.Entry<Path, RowFile> file : files.entrySet()) {
            reading(
                    file.getKey(),
                    () -> file.getValue().read((row, line) -> action.accept(row, new Place(file.getKey(), line))));
        }
    }

    private void survey(ObjectNode row, Place place) {
        Optional<String> delimiter = delimiter(place);
        row.forEachEntry((name, value) -> {
            Survey survey =
                    surveys.computeIfAbsent(name, _ -> new Survey(new TypeSurvey(), new TimeSurvey(name, hints)));
            if (value.isNull()) {
                return;
            }
            survey.time().add(value, place);
            if (delimiter.isPresent() && value.isString()) {
                survey.type().addText(value.stringValue(), delimiter.get(), place);
            } else {
                survey.type().addTyped(value, place);
            }
        });
        if (surveys.size() > RawRows.MAX_FIELDS) {
            throw new InputException("it has more than " + RawRows.MAX_FIELDS + " columns, which is the limit");
        }
    }

    private @Nullable TimeSurvey chooseTime() {
        if (hints.noTime) {
            return null;
        }
        List<TimeSurvey> candidates = surveys.values().stream()
                .map(Survey::time)
                .filter(column -> hints.timeColumn == null
                        ? !hints.textColumns.contains(column.name())
                        : column.name().equals(hints.timeColumn))
                .sorted(Comparator.comparingInt(TimeSurvey::rank))
                .toList();
        // A column that is plainly meant as the time and cannot be read is reported, not passed over.
        Optional<TimeSurvey> chosen = candidates.stream()
                .filter(column -> hints.timeColumn != null
                        || column.isMostlyTimes(rowCount)
                        || (column.rank() < 2 && column.isMeantAsTime(rowCount)))
                .findFirst()
                .or(() -> candidates.stream()
                        .filter(column -> column.isMeantAsTime(rowCount))
                        .findFirst());
        chosen.ifPresent(column -> checkUnrivalled(column, candidates));
        return chosen.orElse(null);
    }

    private void checkUnrivalled(TimeSurvey chosen, List<TimeSurvey> candidates) {
        List<String> equals = candidates.stream()
                .filter(column -> column.rank() == chosen.rank() && column.isMostlyTimes(rowCount))
                .map(TimeSurvey::name)
                .toList();
        if (equals.size() > 1) {
            throw new InputException("Any of " + equals + " may be the table's time. Choose one, as in --time-column '"
                    + equals.getFirst() + "'");
        }
    }

    private void chooseTypes() {
        if (time != null) {
            surveys.remove(time.name());
        }
        Set<DecimalMark> proven = surveys.values().stream()
                .flatMap(survey -> survey.type().provenMark().stream())
                .collect(Collectors.toSet());
        Optional<DecimalMark> usual = proven.size() == 1 ? proven.stream().findFirst() : Optional.empty();
        surveys.forEach((name, survey) -> {
            if (name.isEmpty() || name.equals(Slice.TIME)) {
                throw new InputException(
                        "A column cannot be named [" + name + "]. Leave it out with --exclude '" + name + "'");
            }
            columns.put(
                    name,
                    hints.textColumns.contains(name)
                            ? survey.type().asText()
                            : survey.type().choose(name, hints.decimal, usual));
        });
    }

    /// One word would turn a table's whole column into text, where 9 sorts after 10.
    public void checkKeepsNumbers(Set<String> numberColumns) {
        columns.forEach((name, choice) -> {
            boolean isText = choice.kind() == TypeSurvey.Kind.TEXT || choice.kind() == TypeSurvey.Kind.WORDS;
            if (isText && numberColumns.contains(name) && !hints.textColumns.contains(name)) {
                throw new InputException("The table has numbers in [" + name + "], and this would make them all text."
                        + " Correct the file, or use --text '" + name + "' or --exclude '" + name + "'");
            }
        });
    }

    private long millis(ObjectNode row, Place place) {
        if (time == null) {
            return 0;
        }
        long micros = row.hasNonNull(time.name())
                ? time.read(TimeSurvey.text(row.get(time.name()))).in(order)
                : Timestamps.INVALID;
        if (micros == Timestamps.INVALID) {
            throw new InputException("line " + place.line() + " has no time in [" + time.name()
                    + "]. Correct it, or use --time-column or --no-time");
        }
        return Timestamps.toMillis(micros);
    }

    private static JsonNode trimmed(JsonNode value) {
        if (value.isArray()) {
            return JsonNodeFactory.instance
                    .arrayNode()
                    .addAll(value.valueStream().map(FileShipment::trimmed).toList());
        }
        return JsonNodeFactory.instance.stringNode(value.stringValue().strip());
    }

    private Optional<String> delimiter(Place place) {
        return requireNonNull(files.get(place.file())).delimiter();
    }

    @Override
    public List<String> notes() {
        List<String> notes = new ArrayList<>();
        files.forEach((path, file) -> notes.add(path + ": " + file.format()));
        notes.add(
                time == null
                        ? "  __time: 1970-01-01, as no column is taken for the time"
                        : "  __time: from " + time.name() + ", "
                                + asStored(time.range().getMin()) + " to "
                                + asStored(time.range().getMax()));
        columns.forEach((name, choice) -> notes.add(
                "  " + name + ": " + choice.kind().label + (choice.remark().isEmpty() ? "" : ", " + choice.remark())));
        return notes;
    }

    private static String asStored(long micros) {
        return Timestamps.format(Timestamps.ofMillis(Timestamps.toMillis(micros)));
    }

    @Override
    public long rowCount() {
        return rowCount;
    }

    @Override
    public List<Map<String, Object>> dimensions() {
        return columns.entrySet().stream()
                .map(column -> column.getValue().kind().dimension(column.getKey()))
                .toList();
    }

    @Override
    public List<JsonNode> metrics() {
        return List.of();
    }

    @Override
    public Duration span() {
        return time == null
                ? Duration.ZERO
                : Duration.ofMillis(
                        Timestamps.toMillis(time.range().getMax() - time.range().getMin()));
    }

    @Override
    public void send(Consumer<ObjectNode> rows) throws IOException {
        forEachRow((row, place) -> {
            ObjectNode plain = row.objectNode().put(Slice.TIME, millis(row, place));
            boolean delimited = delimiter(place).isPresent();
            row.forEachEntry((name, value) -> {
                Choice column = columns.get(name);
                if (column != null && !value.isNull()) {
                    // In CSV, the spaces around a value are layout.
                    boolean trims = delimited && !hints.textColumns.contains(name);
                    plain.set(name, column.convert(trims ? trimmed(value) : value));
                }
            });
            rows.accept(plain);
        });
    }
}
