package henge.benchmarks.contender;

import static java.util.Objects.requireNonNull;

import com.google.common.net.UrlEscapers;
import com.google.common.util.concurrent.Uninterruptibles;
import henge.benchmarks.workload.Format;
import henge.benchmarks.workload.Query;
import henge.benchmarks.workload.Workload;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/// Henge or Druid at some address. Its tables are named after the workload and its size, so that it can hold several.
public class DruidApi implements Contender {
    /// Caches, approximations and views are off.
    private static final Map<String, Boolean> CONTEXT = Map.of(
            "useCache", false,
            "populateCache", false,
            "useResultLevelCache", false,
            "populateResultLevelCache", false,
            "useApproximateCountDistinct", false,
            "useApproximateTopN", false,
            "useViews", false);

    private static final String SQL = "/druid/v2/sql";
    private static final String TASKS = "/druid/indexer/v1/task";
    private static final Duration POLL = Duration.ofMillis(50);

    private final String name;
    private final Workload workload;
    private final String prefix;
    final Http http;

    public DruidApi(String name, URI server, Workload workload) {
        this.name = name;
        this.workload = workload;
        this.prefix = workload.label() + "_";
        this.http = new Http(server);
    }

    @Override
    public final String name() {
        return name;
    }

    @Override
    public final Answer run(Query query, int variant) throws IOException {
        return execute(workload.text(query, "druid", variant, prefix));
    }

    private Answer execute(String sql) throws IOException {
        Http.Reply reply = http.request(SQL, request(sql, "array"));
        return Answer.ofJson(reply.millis(), reply.body());
    }

    private static Map<String, Object> request(String sql, String format) {
        return Map.of("query", sql, "resultFormat", format, "context", CONTEXT);
    }

    /// The same server, asked in native JSON.
    public final Asked inNativeJson() {
        return new Asked() {
            @Override
            public String name() {
                return name + " native";
            }

            @Override
            public Answer run(Query query, int variant) throws IOException {
                ObjectNode document =
                        (ObjectNode) JsonMapper.shared().readTree(workload.text(query, Query.NATIVE, variant, prefix));
                CONTEXT.forEach(document.withObjectProperty("context")::put);
                Http.Reply reply = http.request("/druid/v2", document);
                return new Answer(reply.millis(), NativeRows.of(reply.json(), query.nativeColumns()));
            }
        };
    }

    /// The result as it comes, a row to a line.
    public final InputStream stream(Query query) throws IOException {
        String sql = workload.text(query, "druid", 0, prefix);
        return http.stream(SQL, request(sql, "arrayLines"));
    }

    @Override
    public final double load(Format format) throws IOException {
        long start = System.nanoTime();
        List<String> tasks = new ArrayList<>();
        for (JsonNode spec : JsonMapper.shared().readTree(workload.loadScript("ingest.json", format, prefix))) {
            tasks.add(http.request(TASKS, spec).json().required("task").asString());
        }
        for (String task : tasks) {
            while (!hasSucceeded(task)) Uninterruptibles.sleepUninterruptibly(POLL);
        }
        return Answer.millisSince(start) / 1000;
    }

    private boolean hasSucceeded(String task) throws IOException {
        String path = TASKS + "/" + UrlEscapers.urlPathSegmentEscaper().escape(task) + "/status";
        JsonNode status = http.request(path, null).json().required("status");
        String state = status.required("status").asString();
        if (state.equals("FAILED")) throw new IOException(name + "'s load failed: " + status.path("errorMsg"));
        return state.equals("SUCCESS");
    }

    @Override
    public final long bytesOnDisk() throws IOException {
        String tables = workload.tables().stream()
                .map(table -> "'" + prefix + table + "'")
                .collect(Collectors.joining(", "));
        Answer size = execute(
                "SELECT SUM(\"size\") FROM sys.segments WHERE is_active = 1 AND datasource IN (" + tables + ")");
        return ((Number) requireNonNull(size.rows().getFirst().getFirst())).longValue();
    }

    @Override
    public void close() throws IOException {}
}
