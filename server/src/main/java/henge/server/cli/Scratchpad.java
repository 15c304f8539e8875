package henge.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Closer;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.io.Resources;
import henge.server.Server;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/// A throwaway server with a client for it. Closing it deletes its directory.
final class Scratchpad implements Closeable {
    private final Closer parts = Closer.create();
    private final Server server;
    private final Client client;

    Scratchpad(Server.Settings settings) throws IOException {
        try {
            parts.register(() -> delete(settings.dataDirectory()));
            server = new Server(settings);
            parts.register(server::close);
            client = new Client(server.uri());
        } catch (IOException | RuntimeException e) {
            parts.close();
            throw e;
        }
    }

    URI uri() {
        return server.uri();
    }

    InetSocketAddress postgresAddress() {
        return server.postgresAddress();
    }

    /// A session on the PostgreSQL port, which is closed with the server.
    PostgresClient connect() throws IOException {
        return parts.register(new PostgresClient(postgresAddress()));
    }

    Client client() {
        return client;
    }

    /// Runs a spec from the class path on rows that are sent inline, and returns the name of the table.
    String ingest(String specResource, String rows) throws IOException, InterruptedException {
        JsonNode spec = JsonMapper.shared().readTree(resource(specResource));
        ((ObjectNode) spec.at("/spec/ioConfig"))
                .putObject("inputSource")
                .put("type", "inline")
                .put("data", rows);
        client.ingest(spec.toString());
        return spec.at("/spec/dataSchema/dataSource").asString();
    }

    static String resource(String name) throws IOException {
        return Resources.toString(Resources.getResource(name), UTF_8);
    }

    static void delete(Path directory) throws IOException {
        if (Files.exists(directory)) {
            MoreFiles.deleteRecursively(directory, RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }

    @Override
    public void close() throws IOException {
        parts.close();
    }
}
