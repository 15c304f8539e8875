package henge.server.cli;

import henge.server.Server;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "demo",
        description = "Loads the examples into a throwaway server, and asks questions about them. "
                + "On a terminal the server then keeps running.")
final class DemoCommand implements Callable<Integer> {
    private static final String EXAMPLE = "examples/restaurant/";
    private static final List<String> SPECS = List.of("visits.json", "daily.json");

    /// Those of live tables and views, which are in PostgreSQL's dialect.
    private static final List<String> LIVE_EXAMPLES = List.of("examples/shop/", "examples/outlets/");

    @Option(names = "--port", description = "The HTTP port; 0 for any free one.")
    private int port;

    private final PrintWriter out;

    DemoCommand(PrintWriter out) {
        this.out = out;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Server.Settings settings = new Server.Settings(
                Files.createTempDirectory("henge-demo"),
                List.of(Path.of("").toAbsolutePath()),
                new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
        try (Scratchpad scratchpad = new Scratchpad(settings)) {
            // The specs name their input file, but the demo may be run from anywhere, so it sends the rows inline.
            for (String spec : SPECS) {
                String table = scratchpad.ingest(EXAMPLE + spec, Scratchpad.resource(EXAMPLE + "orders.jsonl"));
                out.println("Loaded the table " + table + " with " + EXAMPLE + spec);
            }
            out.println();
            ask(scratchpad.client());
            for (String example : LIVE_EXAMPLES) show(example, scratchpad.connect());
            if (Main.isOnTerminal()) {
                out.println("The console is at " + scratchpad.uri());
                out.println("The server runs until Ctrl-C. Ask it more with: ./henge sql --url " + scratchpad.uri());
                out.println("Or with: " + ServeCommand.psql(scratchpad.postgresAddress()));
                ServeCommand.runUntilStopped(scratchpad);
            }
        }
        return 0;
    }

    private void ask(Client client) throws IOException {
        for (String sql : questions(EXAMPLE)) {
            printQuestion(sql);
            TextTable.print(client.query(sql), out);
            out.println();
        }
    }

    private void show(String example, PostgresClient client) throws IOException {
        client.query(Scratchpad.resource(example + "schema.sql"));
        client.query(Scratchpad.resource(example + "generate.sql"));
        out.println("Made the table and the views of " + example + "schema.sql, over the PostgreSQL port");
        out.println();
        for (String sql : questions(example)) {
            printQuestion(sql);
            PostgresClient.Answer answer = client.query(sql);
            if (answer.table().isEmpty()) out.println(answer.tag());
            else TextTable.print(answer.table(), out);
            out.println();
        }
    }

    private static List<String> questions(String example) throws IOException {
        return Statements.of(Scratchpad.resource(example + "questions.sql")).all();
    }

    /// The comment above a statement is its question.
    private void printQuestion(String sql) {
        sql.lines().forEach(line -> out.println(line.startsWith("-- ") ? line.substring(3) : "    " + line));
        out.println();
    }
}
