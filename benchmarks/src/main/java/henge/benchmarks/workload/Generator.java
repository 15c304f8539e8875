package henge.benchmarks.workload;

import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/// Writes a workload's files, unless they are there from an earlier run.
public final class Generator {
    private static final int ROWS_PER_FILE = 500_000;
    private static final int MIN_FILES = 4;

    private final Workload workload;

    public Generator(Workload workload) {
        this.workload = workload;
    }

    /// Any other format is made from the JSON, which must be there.
    public void ensure(Format format) throws IOException {
        Path finished = workload.data(format);
        if (Files.exists(finished)) return;
        Path partial = Path.of(finished + ".partial");
        for (String table : workload.tables()) {
            Path folder = Files.createDirectories(partial.resolve(table));
            if (!format.name().equals(Format.JSON)) convert(table, format, folder);
            else if (workload.isTpch()) TpchRows.write(table, workload.rows(), folder);
            else select(folder);
        }
        Files.move(partial, finished);
    }

    /// The script's last statement selects the rows from `$first` up to `$last`.
    private void select(Path folder) throws IOException {
        long rows = workload.rows();
        long files = Math.min(rows, Math.max(MIN_FILES, Math.ceilDiv(rows, ROWS_PER_FILE)));
        for (long file = 0; file < files; file++) {
            Map<String, Long> range =
                    Map.of("rows", rows, "first", rows * file / files, "last", rows * (file + 1) / files);
            List<String> script = new ArrayList<>(Template.statements(Template.fill(workload.generator(), range)));
            Path target = folder.resolve("part-%04d.json".formatted(file));
            script.add("COPY (" + script.removeLast() + ") TO '" + target + "' (FORMAT json)");
            execute(script);
        }
    }

    private void convert(String table, Format format, Path folder) throws IOException {
        try (Stream<Path> files = Files.list(workload.data(workload.json()).resolve(table))) {
            for (Path from : files.toList()) {
                Path to = folder.resolve(MoreFiles.getNameWithoutExtension(from) + "." + format.name());
                execute(List.of(Template.fill(format.convert(), Map.of("from", from, "to", to))));
            }
        }
    }

    private static void execute(List<String> script) throws IOException {
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = connection.createStatement()) {
            for (String sql : script) statement.execute(sql);
        } catch (SQLException e) {
            throw new IOException("Cannot generate the rows: " + e.getMessage(), e);
        }
    }
}
