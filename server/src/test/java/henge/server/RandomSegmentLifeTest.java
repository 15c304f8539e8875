package henge.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// Runs random histories of one table against a model that knows rows, and nothing of segments. `-Dhistories=N` runs
/// more of them.
class RandomSegmentLifeTest {
    private static final String TABLE = "/druid/coordinator/v1/datasources/t";
    private static final int STEPS = 60;
    private static final int DAYS = 4;

    /// Days from the start of 1970, up to but not including `end`.
    private record Days(int start, int end) {
        boolean has(Row row) {
            return start <= row.day() && row.day() < end;
        }

        @Override
        public String toString() {
            return LocalDate.ofEpochDay(start) + "/" + LocalDate.ofEpochDay(end);
        }
    }

    /// @param replaced the time in which its coming removed the rows of earlier steps
    private record Row(int step, int day, Days replaced) {
        boolean replaces(Row other) {
            return other.step < step && replaced.has(other);
        }
    }

    private final List<Row> written = new ArrayList<>();
    private final Set<Row> expected = new HashSet<>();
    private final List<String> history = new ArrayList<>();

    /// Rows that were marked unused, and whose segments have not been killed since.
    private final Set<Row> dropped = new HashSet<>();

    private Path home;
    private TestServer server;
    private Random random;

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("histories", 6));
    }

    @BeforeEach
    void start(@TempDir Path temporary) throws IOException {
        home = temporary;
        server = TestServer.start(home);
    }

    @AfterEach
    void stop() throws IOException {
        server.close();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void noRowIsLostOrDoubledOrShownWithItsReplacement(int seed) throws IOException {
        random = new Random(seed);
        while (history.size() < STEPS) {
            switch (random.nextInt(20)) {
                case 0, 1, 2, 3 -> write(false, false);
                case 4 -> write(true, false);
                case 5, 6 -> write(true, true);
                case 7, 8, 9, 10 -> compact();
                case 11, 12, 13 -> markUnused();
                case 14, 15, 16, 17 -> markUsed();
                case 18 -> kill();
                default -> restart();
            }
            assertThat(shown()).as("after %s", history).containsExactlyInAnyOrderElementsOf(expected);
        }
    }

    /// Chunks are of one day or of two, so that some are replaced in part.
    private void write(boolean replaces, boolean dropExisting) {
        int width = 1 + random.nextInt(2);
        Days time = someDays(width);
        int first = random.nextInt(time.start(), time.end());
        List<String> lines = new ArrayList<>();
        List<Row> rows = new ArrayList<>();
        for (int day = first; day < time.end() && (day == first || random.nextBoolean()); day++) {
            Days chunk = new Days(day / width * width, day / width * width + width);
            rows.add(new Row(history.size(), day, dropExisting ? time : replaces ? chunk : new Days(0, 0)));
            lines.add("{ts: '%s', id: %d}".formatted(LocalDate.ofEpochDay(day), written.size() + lines.size()));
        }
        history.add("write in chunks of " + width + " " + rows);
        server.ingest(new TaskSpec("t")
                .rows(lines.toArray(String[]::new))
                .io("appendToExisting: " + !replaces + ", dropExisting: " + dropExisting)
                .schema("granularitySpec: {intervals: ['" + time + "'], " + chunksOf(width) + "}"));
        rows.forEach(row -> expected.removeIf(row::replaces));
        expected.addAll(rows);
        written.addAll(rows);
    }

    private void compact() {
        Days time = someDays(1);
        String chunks = random.nextBoolean() ? "" : chunksOf(1 + random.nextInt(2));
        if (expected.stream().anyMatch(time::has)) {
            history.add("compact " + time + " " + chunks);
            run("type: 'compact', interval: '" + time + "', granularitySpec: {" + chunks + "}");
        }
    }

    private void markUnused() {
        Days time = someDays(1);
        mark("markUnused", time, usedVersions());
        List<Row> shown = shown();
        List<Row> gone = expected.stream().filter(row -> !shown.contains(row)).toList();
        assertThat(gone).as("after %s", history).allMatch(time::has);
        gone.forEach(expected::remove);
        dropped.addAll(gone);
    }

    private void markUsed() {
        boolean all = random.nextInt(3) == 0;
        mark("markUsed", all ? new Days(0, DAYS) : someDays(1), all ? List.of() : unusedVersions());
        List<Row> shown = shown();
        assertThat(shown).as("after %s", history).noneMatch(isReplacedAmong(shown));
        if (all) {
            assertThat(dropped).as("after %s", history).allMatch(row -> shown.contains(row) || isContested(row));
        }
        // To bring back part of a compaction hides all that it read, until the rest is brought back too.
        expected.removeIf(row -> !shown.contains(row) && (!all || isContested(row)));
        expected.addAll(shown);
    }

    private static Predicate<Row> isReplacedAmong(List<Row> rows) {
        return row -> rows.stream().anyMatch(other -> other.replaces(row));
    }

    /// Whether a replacement, or the undoing of one, may rightly keep the row out.
    private boolean isContested(Row row) {
        return written.stream().anyMatch(other -> other.replaces(row) || row.replaces(other));
    }

    private void kill() {
        Days time = someDays(1);
        history.add("kill " + time);
        run("type: 'kill', interval: '" + time + "'");
        dropped.removeIf(time::has);
    }

    private void restart() throws IOException {
        history.add("restart");
        server.close();
        server = TestServer.start(home);
    }

    /// Marks the segments of one of the versions, or of any.
    private void mark(String route, Days time, List<String> versions) {
        int chosen = random.nextInt(versions.size() + 1);
        history.add(route + " " + time + " version " + chosen + " of " + versions.size());
        String only = chosen == versions.size() ? "" : ", versions: ['" + versions.get(chosen) + "']";
        String body = TaskSpec.json("{interval: '" + time + "'" + only + "}").toString();
        server.call("POST", TABLE + "/" + route, body).ok();
    }

    private List<String> usedVersions() {
        return server.rows("SELECT DISTINCT version FROM sys.segments ORDER BY 1");
    }

    private List<String> unusedVersions() {
        return server.get("/druid/coordinator/v1/metadata/datasources/t/unusedSegments")
                .ok()
                .valueStream()
                .map(segment -> segment.at("/dataSegment/version").asString())
                .distinct()
                .sorted()
                .toList();
    }

    private List<Row> shown() {
        return usedVersions().isEmpty()
                ? List.of()
                : server.rows("SELECT id FROM t").stream()
                        .map(id -> written.get(Integer.parseInt(id)))
                        .toList();
    }

    private void run(String fields) {
        server.ingest(TaskSpec.json("{dataSource: 't', " + fields + "}"));
    }

    private Days someDays(int width) {
        int start = random.nextInt(DAYS / width);
        return new Days(start * width, random.nextInt(start + 1, DAYS / width + 1) * width);
    }

    private static String chunksOf(int days) {
        return "segmentGranularity: {type: 'duration', duration: " + days * 86_400_000 + "}";
    }
}
