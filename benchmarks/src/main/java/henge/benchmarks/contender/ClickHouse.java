package henge.benchmarks.contender;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.io.Resources;
import henge.benchmarks.workload.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/// ClickHouse as its makers' embedded build, chDB, inside a Node.js process that times each statement.
public final class ClickHouse extends Embedded {
    private static final String PACKAGE = "chdb@3.4.0";
    private static final String SETTINGS = "SET max_threads = " + THREADS + ", max_insert_threads = " + THREADS
            + ", use_query_cache = 0, use_query_condition_cache = 0, log_queries = 0"
            + ", date_time_input_format = 'best_effort', output_format_json_quote_64bit_integers = 0";

    private final Path installation;
    private @Nullable Process process;

    /// @param cache where npm installs it
    public ClickHouse(Workload workload, Path cache) {
        super("clickhouse", workload);
        installation = cache.resolve(PACKAGE);
    }

    @Override
    public void start() throws IOException {
        Path modules = installation.resolve("node_modules");
        if (!Files.exists(modules.resolve("chdb"))) install();
        Files.createDirectories(directory);
        String script = Resources.toString(Resources.getResource("chdb.cjs"), UTF_8);
        ProcessBuilder node = new ProcessBuilder("node", "--eval", script, directory.toString());
        node.environment().putAll(Map.of("NODE_PATH", modules.toString(), "TZ", "UTC"));
        process = node.redirectError(ProcessBuilder.Redirect.INHERIT).start();
        execute(SETTINGS);
    }

    private void install() throws IOException {
        Process npm = new ProcessBuilder(
                        "npm", "install", "--prefix", installation.toString(), "--ignore-scripts", "--silent", PACKAGE)
                .inheritIO()
                .start();
        if (npm.onExit().join().exitValue() != 0) throw new IOException("npm could not install " + PACKAGE);
    }

    @Override
    public void stop() throws IOException {
        if (process == null) return;
        process.getOutputStream().close();
        process.onExit().join();
    }

    @Override
    Answer execute(String sql) throws IOException {
        Process node = requireNonNull(process);
        node.outputWriter(UTF_8)
                .append(JsonMapper.shared().writeValueAsString(sql))
                .append('\n')
                .flush();
        String line = node.inputReader(UTF_8).readLine();
        if (line == null) throw new IOException("ClickHouse has stopped");
        JsonNode reply = JsonMapper.shared().readTree(line);
        if (reply.has("error")) throw new IOException(reply.get("error").asString());
        return Answer.ofJson(
                reply.get("millis").asDouble(), reply.get("rows").asString().getBytes(UTF_8));
    }

    @Override
    public long bytesOnDisk() throws IOException {
        Answer size =
                execute("SELECT sum(bytes_on_disk) FROM system.parts WHERE active AND database = currentDatabase()");
        return ((Number) requireNonNull(size.rows().getFirst().getFirst())).longValue();
    }
}
