package henge.server;

import henge.ingest.catalog.Snapshot;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/// A real server in this process, on a free port. Its data is in `data` under a directory, all of which it may import.
public final class TestServer extends Api implements AutoCloseable {
    private final Server server;

    private TestServer(Server server) {
        super(server.uri());
        this.server = server;
    }

    public static TestServer start(Path directory) throws IOException {
        return start(directory, 1L << 30);
    }

    public static TestServer start(Path directory, long memoryBytes, String... allowedAddresses) throws IOException {
        InetSocketAddress anyPort = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
        return new TestServer(new Server(new Server.Settings(
                directory.resolve("data"), List.of(directory), anyPort, memoryBytes, List.of(allowedAddresses))));
    }

    public int postgresPort() {
        return server.postgresAddress().getPort();
    }

    public static List<Path> segmentFiles(Path directory) {
        try (Stream<Path> catalogs = Files.list(directory.resolve("data/segments"));
                Stream<Path> files = Files.list(catalogs.findFirst().orElseThrow())) {
            return files.toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /// Does now what upkeep would do in time: seals all tables, perhaps merges their segments, and fills the views.
    public void settle(boolean merges) {
        try (Snapshot snapshot = server.store().catalog().snapshot()) {
            for (String table : snapshot.tableNames()) {
                if (merges) server.store().live().compact(table, () -> {});
                else server.store().live().seal(table);
            }
        }
        server.store().views().fillAll();
    }

    @Override
    public void close() throws IOException {
        server.close();
    }
}
