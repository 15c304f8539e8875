package henge.ingest;

import com.google.common.io.Closer;
import henge.ingest.build.TableInput;
import henge.ingest.build.Workshop;
import henge.ingest.catalog.Catalog;
import henge.ingest.catalog.Database;
import henge.ingest.catalog.Lookups;
import henge.ingest.catalog.Retention;
import henge.ingest.input.AddressGuard;
import henge.ingest.input.ImportDirectories;
import henge.ingest.input.InputSources;
import henge.ingest.input.Uploads;
import henge.ingest.live.LiveTables;
import henge.ingest.sample.Sampler;
import henge.ingest.task.Tasks;
import henge.ingest.task.Upkeep;
import henge.ingest.view.MaterializedViews;
import henge.query.Engine;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;

/// A data directory, opened: its tables and the tasks that write them. Only one process may have it at a time.
public final class Store implements AutoCloseable {
    private final Closer parts = Closer.create();
    private final Catalog catalog;
    private final LiveTables live;
    private final MaterializedViews views;
    private final Lookups lookups;
    private final Retention retention;
    private final Tasks tasks;
    private final Uploads uploads;
    private final Sampler sampler;
    private final Upkeep upkeep;

    /// @param importDirectories where specs may read local files
    /// @param guard which servers specs may read from
    /// @param memoryBytes what all running tasks may use for rows
    public Store(Path directory, List<Path> importDirectories, AddressGuard guard, Engine engine, long memoryBytes)
            throws IOException {
        try {
            Files.createDirectories(directory);
            lock(directory);
            ImportDirectories imports = new ImportDirectories(importDirectories, directory);
            Database database = new Database(directory.resolve("catalog.db").toAbsolutePath());
            parts.register(database::close);
            catalog = new Catalog(database, directory.resolve("segments"));
            parts.register(catalog::close);
            Workshop workshop = new Workshop(engine, directory, memoryBytes);
            parts.register(workshop::close);
            live = new LiveTables(catalog, workshop);
            parts.register(live::close);
            views = new MaterializedViews(catalog, live, workshop, directory.resolve("parts"));
            parts.register(views::close);
            uploads = new Uploads(directory.resolve("uploads"));
            InputSources sources =
                    new InputSources(imports, guard, uploads, source -> new TableInput(source, catalog, engine));
            sampler = new Sampler(sources);
            lookups = new Lookups(database);
            retention = new Retention(database, catalog);
            tasks = new Tasks(database, catalog, live, workshop, sources, lookups);
            parts.register(tasks::close);
            upkeep = new Upkeep(catalog, retention, tasks);
            parts.register(upkeep::close);
        } catch (IOException | RuntimeException e) {
            parts.close();
            throw e;
        }
    }

    /// The system lets go of the lock when the process ends, however it ends.
    private void lock(Path directory) throws IOException {
        FileChannel file = parts.register(
                FileChannel.open(directory.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE));
        if (file.tryLock() == null) {
            throw new IOException("Another server is using the data directory " + directory);
        }
    }

    public Catalog catalog() {
        return catalog;
    }

    public LiveTables live() {
        return live;
    }

    public MaterializedViews views() {
        return views;
    }

    public Uploads uploads() {
        return uploads;
    }

    public Sampler sampler() {
        return sampler;
    }

    public Lookups lookups() {
        return lookups;
    }

    public Retention retention() {
        return retention;
    }

    public Upkeep upkeep() {
        return upkeep;
    }

    public Tasks tasks() {
        return tasks;
    }

    /// Stops the tasks that are running, which fail and change nothing.
    @Override
    public void close() throws IOException {
        parts.close();
    }
}
