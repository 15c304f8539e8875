package henge.benchmarks;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Closer;
import henge.benchmarks.contender.ClickHouse;
import henge.benchmarks.contender.Contender;
import henge.benchmarks.contender.DruidApi;
import henge.benchmarks.contender.DuckDb;
import henge.benchmarks.contender.HengeProcess;
import henge.benchmarks.contender.Restartable;
import henge.benchmarks.contender.ServerProcess;
import henge.benchmarks.live.LiveCommand;
import henge.benchmarks.report.Chart;
import henge.benchmarks.trial.Timings;
import henge.benchmarks.workload.Generator;
import henge.benchmarks.workload.Query;
import henge.benchmarks.workload.Workload;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TimeZone;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/// `./henge bench`.
@Command(
        name = "henge bench",
        description = "Generates a workload's rows, loads them into Henge and its peers, and times them side by side.",
        footer = "%nThe exit status is 1 if Henge gave a wrong answer, and 2 if the comparison could not be made.",
        subcommands = {LiveCommand.class, KernelsCommand.class},
        mixinStandardHelpOptions = true,
        showDefaultValues = true)
public final class BenchCommand implements Callable<Integer> {
    private static final List<String> SYSTEMS = List.of("henge", "duckdb", "clickhouse", "druid");

    enum Trial {
        QUERIES,
        NATIVE,
        CLIENTS,
        EXPORT,
        START,
        FORMATS
    }

    enum Peer {
        DUCKDB,
        CLICKHOUSE,
        NONE
    }

    @Parameters(arity = "0..1", paramLabel = "WORKLOAD", description = "orders, weblogs, star, sensors or rides.")
    private String workloadName = "orders";

    @Option(names = "--rows", description = "How many rows to generate, if not the workload's usual number.")
    private @Nullable Long rows;

    @Option(
            names = "--trials",
            split = ",",
            description = "What to measure, after the loads: ${COMPLETION-CANDIDATES}.")
    private Set<Trial> trials = EnumSet.of(Trial.QUERIES);

    @Option(names = "--only", paramLabel = "REGEX", description = "Only the queries whose FAMILY/NAME has a match.")
    private Pattern only = Pattern.compile("");

    @Option(names = "--peers", split = ",", description = "Any of ${COMPLETION-CANDIDATES}. ClickHouse needs npm.")
    private Set<Peer> peers = EnumSet.of(Peer.DUCKDB, Peer.CLICKHOUSE);

    @Option(names = "--druid", paramLabel = "URL", description = "A running Druid, which can read the cache.")
    private @Nullable URI druid;

    @Option(names = "--henge", paramLabel = "URL", description = "A running Henge, in place of a fresh one.")
    private @Nullable URI henge;

    @Option(names = "--heap", description = "The fresh Henge's heap.")
    private String heap = "2g";

    @Option(
            names = "--reuse",
            split = ",",
            paramLabel = "SYSTEM",
            description = "Which of henge, duckdb, clickhouse and druid keep what an earlier run loaded.")
    private Set<String> reused = new HashSet<>();

    @Option(names = "--cache", paramLabel = "DIR", description = "Where rows and databases are kept.")
    private Path cache = Path.of(System.getProperty("user.home"), ".cache", "henge-bench");

    @Option(names = "--chart", paramLabel = "FILE", description = "Where to write the SVG chart, if not in the cache.")
    private @Nullable Path chart;

    private final PrintWriter out;

    private BenchCommand(PrintWriter out) {
        this.out = out;
    }

    public static void main(String[] arguments) {
        // DuckDB's driver gives times in the JVM's zone. The JDK's HTTP client keeps only five idle connections.
        TimeZone.setDefault(TimeZone.getTimeZone(ZoneOffset.UTC));
        System.setProperty("http.maxConnections", "64");
        System.exit(commandLine(new PrintWriter(System.out, true, UTF_8)).execute(arguments));
    }

    static CommandLine commandLine(PrintWriter out) {
        return new CommandLine(new BenchCommand(out))
                .setOut(out)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((failure, command, _) -> {
                    if (failure instanceof IOException || failure instanceof IllegalArgumentException) {
                        command.getErr().println("henge bench: " + failure.getMessage());
                    } else {
                        failure.printStackTrace(command.getErr());
                    }
                    return 2;
                });
    }

    @Override
    public Integer call() throws IOException {
        checkArgument(rows == null || rows > 0, "--rows must be at least 1");
        checkArgument(
                henge == null || !trials.contains(Trial.START),
                "The start trial needs a Henge of its own: leave out --henge");
        for (String system : reused) {
            checkArgument(
                    SYSTEMS.stream().anyMatch(system::equalsIgnoreCase),
                    "--reuse knows no system '%s'. Choose from %s",
                    system,
                    SYSTEMS);
        }
        checkArgument(
                chart == null || Files.isDirectory(chart.toAbsolutePath().resolveSibling("")),
                "--chart names a folder that does not exist: %s",
                chart);
        Workload workload = new Workload(workloadName, rows, cache.toAbsolutePath());
        List<Query> queries = workload.queries().stream()
                .filter(query -> only.matcher(query.id()).find())
                .toList();
        checkArgument(!queries.isEmpty(), "--only matches no query");
        out.println(title(workload) + "\n");
        new Generator(workload).ensure(workload.json());
        try (Closer closer = Closer.create()) {
            Contender reference = started(new DuckDb(workload), closer);
            List<Contender> systems = lineUp(workload, reference, closer);
            if (systems.getFirst() instanceof HengeProcess own) own.server().settle();
            Comparison comparison = new Comparison(workload, queries, systems, reference, out);
            comparison.load(this::isReused);
            for (Trial trial : EnumSet.copyOf(trials)) {
                if (trial == Trial.START) printMemory(systems.getFirst());
                run(trial, comparison, workload);
            }
            if (!trials.contains(Trial.START)) printMemory(systems.getFirst());
            return comparison.conclude() ? 0 : 1;
        }
    }

    private List<Contender> lineUp(Workload workload, Contender duckdb, Closer closer) throws IOException {
        List<Contender> systems = new ArrayList<>();
        systems.add(henge != null ? new DruidApi("henge", henge, workload) : started(ownHenge(workload), closer));
        if (peers.contains(Peer.DUCKDB)) systems.add(duckdb);
        if (peers.contains(Peer.CLICKHOUSE)) systems.add(started(new ClickHouse(workload, cache), closer));
        if (druid != null) systems.add(new DruidApi("druid", druid, workload));
        return systems;
    }

    private HengeProcess ownHenge(Workload workload) throws IOException {
        HengeProcess process = new HengeProcess(new ServerProcess(heap, workload.directory()), workload);
        if (!isReused(process)) process.server().deleteData();
        return process;
    }

    private boolean isReused(Contender system) {
        return reused.stream().anyMatch(system.name()::equalsIgnoreCase);
    }

    private static Contender started(Restartable system, Closer closer) throws IOException {
        closer.register(system).start();
        return system;
    }

    private void run(Trial trial, Comparison comparison, Workload workload) throws IOException {
        switch (trial) {
            case QUERIES -> draw(comparison.queries(), workload);
            case NATIVE -> comparison.nativeJson();
            case CLIENTS -> comparison.clients();
            case EXPORT -> comparison.export();
            case START -> comparison.start();
            case FORMATS -> comparison.formats();
        }
    }

    private void draw(Timings timings, Workload workload) throws IOException {
        Path file = chart != null ? chart : workload.directory().resolve("chart.svg");
        Files.writeString(file, Chart.of(title(workload) + ": geometric mean, lower is better", timings));
        out.println("The chart is in " + file + "\n");
    }

    private void printMemory(Contender system) throws IOException {
        if (!(system instanceof HengeProcess process)) return;
        process.server()
                .anonymousBytes()
                .ifPresent(bytes -> out.printf(
                        Locale.ROOT,
                        "Henge holds %,d MB besides mapped files, with a heap of %s%n%n",
                        bytes >> 20,
                        heap));
    }

    private static String title(Workload workload) {
        return String.format(
                Locale.ROOT,
                "%s, %,d rows, %d cores",
                workload.name(),
                workload.rows(),
                Runtime.getRuntime().availableProcessors());
    }
}
