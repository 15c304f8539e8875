package henge.benchmarks.contender;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import henge.benchmarks.workload.Format;
import henge.benchmarks.workload.Query;
import henge.benchmarks.workload.Template;
import henge.benchmarks.workload.Workload;
import java.io.IOException;
import java.nio.file.Path;

/// A peer that keeps its database in a folder, and loads by a script of SQL.
abstract class Embedded implements Restartable {
    /// Both get every core, as Henge does.
    static final int THREADS = Runtime.getRuntime().availableProcessors();

    private final String name;
    private final Workload workload;
    final Path directory;

    Embedded(String name, Workload workload) {
        this.name = name;
        this.workload = workload;
        this.directory = workload.directory().resolve(name);
    }

    abstract Answer execute(String sql) throws IOException;

    @Override
    public final String name() {
        return name;
    }

    @Override
    public final Answer run(Query query, int variant) throws IOException {
        return execute(workload.text(query, name, variant, ""));
    }

    @Override
    public final double load(Format format) throws IOException {
        stop();
        MoreFiles.deleteRecursively(directory, RecursiveDeleteOption.ALLOW_INSECURE);
        start();
        double millis = 0;
        for (String sql : Template.statements(workload.loadScript(name + ".sql", format, ""))) {
            millis += execute(sql).millis();
        }
        // Frees the load's memory and temporary tables.
        stop();
        start();
        return millis / 1000;
    }

    @Override
    public final void close() throws IOException {
        stop();
    }
}
