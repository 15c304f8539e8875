package henge.server.cli;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import henge.query.time.Interval;
import henge.query.time.Timestamps;
import henge.server.Server;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BooleanSupplier;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/// Rehearses a load and some thousands of queries, so that the JVM has compiled their code before users need it.
///
/// Until it has, a small query takes milliseconds and not a tenth of one. The rehearsal has a throwaway server of its
/// own, so nothing of it shows in the real one, and it waits whenever the real one has work.
final class WarmUp {
    private static final int ROUNDS = 400;
    private static final System.Logger LOG = System.getLogger(WarmUp.class.getName());
    private static final long MEMORY_BYTES = 256 << 20;
    private static final int DAYS = 4;
    private static final int ROWS_PER_DAY = 20_000;
    private static final long START = Timestamps.parse("2024-01-01");

    /// Most rounds read minutes, since it is the fixed costs that need the repetition. A few read every row.
    private static final int ROUNDS_PER_FULL_SCAN = 100;

    /// A server that has been busy for so long has warmed itself.
    private static final Duration PATIENCE = Duration.ofMinutes(10);

    private final Path directory;
    private final BooleanSupplier idle;
    private final Instant deadline = Instant.now().plus(PATIENCE);
    private final Random random = new Random(1);

    WarmUp(Path directory, BooleanSupplier idle) {
        this.directory = directory;
        this.idle = idle;
    }

    void start() {
        Thread.ofPlatform().name("warm-up").daemon().start(() -> {
            try {
                run(ROUNDS);
            } catch (IOException | InterruptedException e) {
                LOG.log(System.Logger.Level.WARNING, "The warm-up stopped early: " + e);
            }
        });
    }

    /// Returns how many queries it ran.
    int run(int rounds) throws IOException, InterruptedException {
        Scratchpad.delete(directory);
        awaitIdle();
        List<Rehearsal> queries = queries();
        InetSocketAddress anyPort = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
        int run = 0;
        try (Scratchpad scratchpad = new Scratchpad(new Server.Settings(directory, List.of(), anyPort, MEMORY_BYTES))) {
            for (int day = 0; day < DAYS && awaitIdle(); day++) {
                scratchpad.ingest("warm-up/events.json", rows(day));
            }
            for (; run < rounds * queries.size() && awaitIdle(); run++) {
                boolean fullScan = run / queries.size() % ROUNDS_PER_FULL_SCAN == 0;
                try (InputStream result =
                        queries.get(run % queries.size()).ask(scratchpad.client(), period(fullScan))) {
                    result.transferTo(OutputStream.nullOutputStream());
                }
            }
            PostgresRehearsal postgres = new PostgresRehearsal(scratchpad.connect());
            for (int round = 0; round < rounds && awaitIdle(); round++) run += postgres.round(round);
        }
        return run;
    }

    private interface Rehearsal {
        InputStream ask(Client client, Interval period) throws IOException;
    }

    private List<Rehearsal> queries() throws IOException {
        List<Rehearsal> queries = new ArrayList<>();
        for (String sql :
                Statements.of(Scratchpad.resource("warm-up/queries.sql")).all()) {
            queries.add((client, period) -> client.stream(
                    sql.replace("$period", condition(period)), random.nextBoolean() ? "array" : "object"));
        }
        for (JsonNode query : JsonMapper.shared().readTree(Scratchpad.resource("warm-up/queries.json"))) {
            queries.add((client, period) -> client.nativeQuery(query.asObject()
                    .set("intervals", JsonNodeFactory.instance.arrayNode().add(period.toString()))));
        }
        return queries;
    }

    /// Returns false if it is time to give up.
    @CanIgnoreReturnValue
    private boolean awaitIdle() throws InterruptedException {
        while (!idle.getAsBoolean() && Instant.now().isBefore(deadline)) {
            Thread.sleep(Duration.ofMillis(250));
        }
        return Instant.now().isBefore(deadline);
    }

    private Interval period(boolean whole) {
        long from = whole
                ? START
                : START + random.nextInt(1, DAYS) * Timestamps.MICROS_PER_DAY - 5 * Timestamps.MICROS_PER_MINUTE;
        long to = from
                + (whole ? DAYS * Timestamps.MICROS_PER_DAY : random.nextInt(1, 15) * Timestamps.MICROS_PER_MINUTE);
        return new Interval(from, to);
    }

    private static String condition(Interval period) {
        return "__time >= TIMESTAMP '" + Timestamps.format(period.start()) + "' AND __time < TIMESTAMP '"
                + Timestamps.format(period.end()) + "'";
    }

    /// Has each kind of column: few values and many, unique ones, nulls, lists that repeat and lists that do not.
    private String rows(int day) {
        StringBuilder rows = new StringBuilder();
        for (int index = 0; index < ROWS_PER_DAY; index++) {
            long time = START + day * Timestamps.MICROS_PER_DAY + random.nextLong(Timestamps.MICROS_PER_DAY);
            ObjectNode row = JsonNodeFactory.instance
                    .objectNode()
                    .put("time", Timestamps.format(time - time % 1000))
                    .put("id", Long.toHexString(random.nextLong()))
                    .put("kind", value("kind", 5))
                    .put("source", random.nextBoolean() ? null : value("source", 20))
                    .put("place", value("place", 1_000))
                    .put("visitor", value("visitor", 50_000))
                    .put("amount", random.nextInt(100_000) / 100.0)
                    .put("size", random.nextInt(20));
            fill(row.putArray("steps"), "step", 12);
            fill(row.putArray("labels"), "label", 3_000);
            rows.append(JsonMapper.shared().writeValueAsString(row)).append('\n');
        }
        return rows.toString();
    }

    private void fill(ArrayNode list, String prefix, int choices) {
        for (int left = random.nextInt(5); left > 0; left--) {
            list.add(value(prefix, choices));
        }
    }

    /// Low numbers are the more common, as in real data.
    private String value(String prefix, int choices) {
        return prefix + "-" + random.nextInt(1 + random.nextInt(choices));
    }
}
