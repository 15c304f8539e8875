package henge.server;

import com.google.common.io.Closer;
import com.google.common.net.InetAddresses;
import henge.ingest.Store;
import henge.ingest.input.AddressGuard;
import henge.query.Engine;
import henge.server.api.DatasourceRoutes;
import henge.server.api.Errors;
import henge.server.api.InputRoutes;
import henge.server.api.LookupRoutes;
import henge.server.api.NativeRoutes;
import henge.server.api.RuleRoutes;
import henge.server.api.SegmentListingRoutes;
import henge.server.api.SegmentRoutes;
import henge.server.api.SqlRoutes;
import henge.server.api.StatusRoutes;
import henge.server.api.TaskRoutes;
import henge.server.broker.Broker;
import henge.server.console.ConsoleRoutes;
import henge.server.http.HttpServer;
import henge.server.http.Router;
import henge.server.jdbc.JdbcRoutes;
import henge.server.pg.PgServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;

/// A whole Henge node.
public final class Server implements AutoCloseable {
    /// @param address port 0 takes any free one
    /// @param memoryBytes half is for queries, and half for ingestion
    /// @param postgresPort on the same host as `address`; 0 takes any free one
    /// @param allowedAddresses the private hosts and networks that specs may read from
    public record Settings(
            Path dataDirectory,
            List<Path> importDirectories,
            InetSocketAddress address,
            long memoryBytes,
            List<String> allowedAddresses,
            int postgresPort) {
        /// Settings for a node that takes any free port for PostgreSQL's clients.
        public Settings(
                Path dataDirectory,
                List<Path> importDirectories,
                InetSocketAddress address,
                long memoryBytes,
                List<String> allowedAddresses) {
            this(dataDirectory, importDirectories, address, memoryBytes, allowedAddresses, 0);
        }

        /// Settings for a node whose specs may reach only public addresses.
        public Settings(Path dataDirectory, List<Path> importDirectories, InetSocketAddress address, long memoryBytes) {
            this(dataDirectory, importDirectories, address, memoryBytes, List.of());
        }

        /// Settings for a node that has the whole heap.
        public Settings(Path dataDirectory, List<Path> importDirectories, InetSocketAddress address) {
            this(dataDirectory, importDirectories, address, Runtime.getRuntime().maxMemory());
        }
    }

    private final Closer parts = Closer.create();
    private final Store store;
    private final Broker broker;
    private final HttpServer http;
    private final PgServer postgres;

    public Server(Settings settings) throws IOException {
        InetSocketAddress address = settings.address();
        if (address.isUnresolved() || !address.getAddress().isLoopbackAddress()) {
            throw new IOException("Cannot listen on " + address.getHostString()
                    + ": the server has no users and asks for no password, so it listens only on loopback");
        }
        try {
            Engine engine = new Engine(Runtime.getRuntime().availableProcessors(), settings.memoryBytes() / 2);
            parts.register(engine::close);
            store = new Store(
                    settings.dataDirectory(),
                    settings.importDirectories(),
                    new AddressGuard(settings.allowedAddresses()),
                    engine,
                    settings.memoryBytes() / 2);
            parts.register(store::close);
            broker = new Broker(engine, store);

            Router router = new Router();
            StatusRoutes.addTo(router);
            new ConsoleRoutes().addTo(router);
            new SqlRoutes(broker).addTo(router);
            new NativeRoutes(broker).addTo(router);
            JdbcRoutes jdbc = new JdbcRoutes(broker, Errors::toHttp);
            parts.register(jdbc::close);
            jdbc.addTo(router);
            new TaskRoutes(store.tasks()).addTo(router);
            new DatasourceRoutes(store.catalog()).addTo(router);
            new InputRoutes(store.uploads(), store.sampler(), store.lookups()).addTo(router);
            new SegmentRoutes(store, broker).addTo(router);
            new SegmentListingRoutes(store.catalog()).addTo(router);
            RuleRoutes.addTo(router, store.retention());
            new LookupRoutes(store.lookups()).addTo(router);
            postgres = new PgServer(new InetSocketAddress(address.getAddress(), settings.postgresPort()), broker);
            parts.register(postgres::close);
            http = new HttpServer(address, router, Errors::toHttp);
            parts.register(http::close);
        } catch (IOException | RuntimeException e) {
            parts.close();
            throw e;
        }
    }

    /// Whether no task is unfinished, and no query has run for a while.
    public boolean isIdle() {
        return store.tasks().isIdle() && broker.isIdle();
    }

    Store store() {
        return store;
    }

    /// Where PostgreSQL's clients connect.
    public InetSocketAddress postgresAddress() {
        return postgres.address();
    }

    public URI uri() {
        return URI.create("http://" + InetAddresses.toUriString(http.address().getAddress()) + ":"
                + http.address().getPort());
    }

    @Override
    public void close() throws IOException {
        parts.close();
    }
}
