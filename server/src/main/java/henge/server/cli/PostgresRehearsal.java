package henge.server.cli;

import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
/// The warm-up's work on the PostgreSQL port: upserts into the shop example, and a dashboard's queries of its views.

final class PostgresRehearsal {
    private static final String UPSERT = "INSERT INTO purchases VALUES ";
    private static final int BATCH_ROWS = 100;
    private static final int IDS = 5_000;
    /// Each write waits for the disk.
    private static final int ROUNDS_PER_WRITE = 4;

    private final PostgresClient client;
    private final Random random = new Random(1);
    private final List<String> queries =
            Statements.of(Scratchpad.resource("warm-up/postgres.sql")).all();

    PostgresRehearsal(PostgresClient client) throws IOException {
        this.client = client;
        client.query(Scratchpad.resource("examples/shop/schema.sql"));
    }

    /// Returns how many queries it ran.
    int round(int number) throws IOException {
        if (number % ROUNDS_PER_WRITE == 0) upsert();
        for (String sql : queries) {
            int days = random.nextInt(1, 8);
            client.query(sql.replace("$1", Integer.toString(days)));
            client.execute(sql.replace("$1", "$1::int"), List.of(sql.contains("$1") ? List.of(days) : List.of()));
        }
        return 2 * queries.size();
    }

    private void upsert() throws IOException {
        client.query("BEGIN");
        client.execute(
                UPSERT + "($1, $2, $3, $4)",
                Stream.generate(this::purchase).limit(BATCH_ROWS).toList());
        client.query(UPSERT
                + Stream.generate(
                                () -> "(%s, %s, %s, '%s')".formatted(purchase().toArray()))
                        .limit(BATCH_ROWS)
                        .collect(Collectors.joining(", ")));
        client.query("COMMIT");
    }

    private List<Object> purchase() {
        Instant time = Instant.now().minusSeconds(random.nextInt(3 * 86_400));
        return List.of(random.nextInt(IDS), random.nextInt(500), BigDecimal.valueOf(random.nextInt(100_000), 2), time);
    }
}
