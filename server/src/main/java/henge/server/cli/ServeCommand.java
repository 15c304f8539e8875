package henge.server.cli;

import static java.util.Objects.requireNonNullElse;

import henge.server.Server;
import java.io.Closeable;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Option;

@Command(name = "serve", description = "Runs a server until it is stopped.")
final class ServeCommand implements Callable<Integer> {
    private static final int USUAL_POSTGRES_PORT = 8832;

    @Option(names = "--data-dir", paramLabel = "DIR", description = "Where the tables are kept.")
    private Path dataDirectory = Path.of("henge-data");

    @Option(
            names = "--import-dir",
            paramLabel = "DIR",
            description = "Where specs may read files. May be repeated. Default: the working directory.",
            showDefaultValue = Visibility.NEVER)
    private List<Path> importDirectories = new ArrayList<>();

    @Option(
            names = "--allow-address",
            paramLabel = "HOST",
            description = "A private host, address or network that http and s3 sources may reach. May be repeated.",
            showDefaultValue = Visibility.NEVER)
    private List<String> allowedAddresses = new ArrayList<>();

    @Option(names = "--host", description = "The loopback address to listen on.")
    private String host = "127.0.0.1";

    @Option(names = "--port", description = "The HTTP port; 0 for any free one.")
    private int port = 8888;

    @Option(
            names = "--pg-port",
            paramLabel = "<port>",
            description =
                    "The port for PostgreSQL clients; 0 for any free one. Default: 8832, or any free one if --port is 0.",
            showDefaultValue = Visibility.NEVER)
    private @Nullable Integer postgresPort;

    @Option(
            names = "--no-warm-up",
            description = "Do not use idle time after the start to make the first queries fast.")
    private boolean cold;

    private final PrintWriter out;

    ServeCommand(PrintWriter out) {
        this.out = out;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        int pgPort = requireNonNullElse(postgresPort, port == 0 ? 0 : USUAL_POSTGRES_PORT);
        for (int given : List.of(port, pgPort)) {
            if (given < 0 || given > 65_535)
                throw new IOException("The port must be from 0 to 65535, and " + given + " is not");
        }
        List<Path> imports = importDirectories.isEmpty() ? List.of(Path.of("").toAbsolutePath()) : importDirectories;
        Server server = new Server(new Server.Settings(
                dataDirectory,
                imports,
                new InetSocketAddress(host, port),
                Runtime.getRuntime().maxMemory(),
                allowedAddresses,
                pgPort));
        out.println("Henge is listening on " + server.uri() + ", with its data in " + dataDirectory);
        out.println("PostgreSQL clients connect with: " + psql(server.postgresAddress()));
        if (!cold) {
            new WarmUp(dataDirectory.resolve("warm-up"), server::isIdle).start();
        }
        runUntilStopped(server::close);
        return 0;
    }

    static String psql(InetSocketAddress address) {
        return "psql -h " + address.getHostString() + " -p " + address.getPort();
    }

    /// Never returns. On SIGTERM or Ctrl-C it closes the server, and the process ends.
    static void runUntilStopped(Closeable server) throws InterruptedException {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            try {
                server.close();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }));
        Thread.currentThread().join();
    }
}
