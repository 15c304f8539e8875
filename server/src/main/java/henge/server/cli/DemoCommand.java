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
        description = "Loads a restaurant's orders into a throwaway server, and asks questions about them. "
                + "On a terminal the server then keeps running.")
final class DemoCommand implements Callable<Integer> {
    private static final String EXAMPLE = "examples/restaurant/";
    private static final List<String> SPECS = List.of("visits.json", "daily.json");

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
            if (Main.isOnTerminal()) {
                out.println("The console is at " + scratchpad.uri());
                out.println("The server runs until Ctrl-C. Ask it more with: ./henge sql --url " + scratchpad.uri());
                ServeCommand.runUntilStopped(scratchpad);
            }
        }
        return 0;
    }

    /// The comment above each statement is its question.
    private void ask(Client client) throws IOException {
        for (String sql :
                Statements.of(Scratchpad.resource(EXAMPLE + "questions.sql")).all()) {
            sql.lines().forEach(line -> out.println(line.startsWith("-- ") ? line.substring(3) : "    " + line));
            out.println();
            TextTable.print(client.query(sql), out);
            out.println();
        }
    }
}
