package henge.benchmarks;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import henge.benchmarks.contender.Contender;
import henge.benchmarks.contender.DruidApi;
import henge.benchmarks.contender.Restartable;
import henge.benchmarks.report.Table;
import henge.benchmarks.trial.Export;
import henge.benchmarks.trial.FirstRuns;
import henge.benchmarks.trial.Judge;
import henge.benchmarks.trial.QueryTimes;
import henge.benchmarks.trial.Throughput;
import henge.benchmarks.trial.Timings;
import henge.benchmarks.workload.Format;
import henge.benchmarks.workload.Generator;
import henge.benchmarks.workload.Query;
import henge.benchmarks.workload.Workload;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/// One workload on some running systems. Each method makes one trial, and prints what it found.
final class Comparison {
    private static final int CLIENTS = 8;
    private static final double MEGABYTE = 1e6;

    private final Workload workload;
    private final List<Query> queries;
    private final List<Contender> systems;
    private final Contender reference;
    private final Judge judge;
    private final PrintWriter out;

    /// @param systems Henge first
    /// @param reference gives the right answers
    Comparison(Workload workload, List<Query> queries, List<Contender> systems, Contender reference, PrintWriter out) {
        this.workload = workload;
        this.queries = queries;
        this.systems = systems;
        this.reference = reference;
        this.judge = new Judge(reference);
        this.out = out;
    }

    /// @param reused the systems that keep the rows if they have them
    void load(Predicate<Contender> reused) throws IOException {
        Map<Contender, Double> seconds = new HashMap<>();
        for (Contender system : Iterables.concat(List.of(reference), systems.reversed())) {
            if (!seconds.containsKey(system)) {
                seconds.put(
                        system, reused.test(system) && isLoaded(system) ? Double.NaN : load(system, workload.json()));
            }
        }
        Table table = new Table("load", "seconds", "MB on disk");
        for (Contender system : systems)
            table.add(system.name(), requireNonNull(seconds.get(system)), system.bytesOnDisk() / MEGABYTE);
        out.println(table);
    }

    private double load(Contender system, Format format) throws IOException {
        double seconds = system.load(format);
        if (!isLoaded(system)) {
            throw new IOException(system.name() + " has " + system.rowCounts(workload) + " rows, and not "
                    + reference.rowCounts(workload));
        }
        return seconds;
    }

    private boolean isLoaded(Contender system) {
        List<Long> counts = system.rowCounts(workload);
        return !counts.isEmpty() && counts.equals(reference.rowCounts(workload));
    }

    Timings queries() throws IOException {
        Timings timings = QueryTimes.measure(queries, systems, judge);
        out.println(Table.of("median ms", timings));
        return timings;
    }

    void nativeJson() throws IOException {
        List<Query> both = queries.stream().filter(Query::hasNativeText).toList();
        DruidApi henge = servers().getFirst();
        if (both.isEmpty()) {
            out.println("No native trial: none of these queries has a native form\n");
            return;
        }
        out.println(Table.of("median ms", QueryTimes.measure(both, List.of(henge.inNativeJson(), henge), judge)));
    }

    /// The workload's first family, alone and beside its last.
    void clients() throws IOException {
        List<Query> light = family(queries.getFirst());
        Table table = new Table(CLIENTS + " clients, " + light.getFirst().family(), "queries/s", "median ms", "p99 ms");
        for (DruidApi server : servers()) {
            for (List<Query> beside : List.of(List.<Query>of(), family(queries.getLast()))) {
                Throughput result = Throughput.measure(server, light, CLIENTS, beside, judge);
                String title = server.name()
                        + (beside.isEmpty()
                                ? ""
                                : ", beside " + beside.getFirst().family());
                table.add(title, result.queriesPerSecond(), result.medianMillis(), result.p99Millis());
            }
        }
        out.println(table);
    }

    private List<Query> family(Query member) {
        return queries.stream()
                .filter(query -> query.family().equals(member.family()))
                .toList();
    }

    void export() throws IOException {
        if (workload.export().isEmpty()) {
            out.println("No export trial: this workload has no query for it\n");
            return;
        }
        Table table = new Table("all rows, streamed", "seconds", "MB");
        for (DruidApi server : servers()) {
            Export result = Export.measure(
                    server,
                    workload.export().get(),
                    reference.rowCounts(workload).getFirst(),
                    judge);
            table.add(server.name(), result.seconds(), result.bytes() / MEGABYTE);
        }
        out.println(table);
    }

    /// Henge and DuckDB load the same rows from each other format. The queries are then checked against the answers
    /// from before.
    void formats() throws IOException {
        if (workload.otherFormats().isEmpty()) {
            out.println("No formats trial: this workload comes only as JSON\n");
            return;
        }
        Contender henge = systems.getFirst();
        Table table = new Table("load, seconds", henge.name(), reference.name());
        judge.check(henge, queries);
        for (Format format : workload.otherFormats()) {
            new Generator(workload).ensure(format);
            double peer = load(reference, format);
            table.add(format.name(), load(henge, format), peer);
            judge.check(henge, queries);
        }
        out.println(table);
    }

    void start() throws IOException {
        FirstRuns runs = FirstRuns.measure(queries, ofKind(Restartable.class), judge);
        Table table = new Table("from the start", "seconds to the first answer");
        runs.secondsToFirstAnswer().forEach(table::add);
        out.println(table);
        out.println(Table.of("first run, ms", runs.timings()));
    }

    /// Prints what went wrong, and returns whether Henge got everything right.
    boolean conclude() {
        judge.objections()
                .forEach(objection -> out.println(
                        "WRONG " + objection.system() + " " + objection.query() + ": " + objection.reason()));
        return judge.objections().stream()
                .noneMatch(objection ->
                        objection.system().startsWith(systems.getFirst().name()));
    }

    private List<DruidApi> servers() {
        return ofKind(DruidApi.class);
    }

    private <T> List<T> ofKind(Class<T> kind) {
        return systems.stream().filter(kind::isInstance).map(kind::cast).toList();
    }
}
