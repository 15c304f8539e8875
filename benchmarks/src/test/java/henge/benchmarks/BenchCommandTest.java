package henge.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import henge.benchmarks.contender.DruidApi;
import henge.benchmarks.contender.DuckDb;
import henge.benchmarks.trial.Judge;
import henge.benchmarks.workload.Generator;
import henge.benchmarks.workload.Query;
import henge.benchmarks.workload.Workload;
import henge.server.Server;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;

/// Runs the harness on a few rows, against a real server and DuckDB.
class BenchCommandTest {
    static final List<String> WORKLOADS = Workload.NAMES;

    @TempDir
    static Path directory;

    private static Server server;

    @BeforeAll
    static void start() throws IOException {
        InetSocketAddress anyPort = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
        server = new Server(new Server.Settings(directory.resolve("data"), List.of(directory), anyPort));
    }

    @AfterAll
    static void stop() throws IOException {
        server.close();
    }

    @ParameterizedTest
    @FieldSource("WORKLOADS")
    void hengeAnswersEachWorkloadAsDuckDbDoes(String name) throws IOException {
        Workload workload = new Workload(name, 12_000L, directory);
        new Generator(workload).ensure(workload.json());
        try (DuckDb duckdb = new DuckDb(workload)) {
            DruidApi henge = new DruidApi("henge", server.uri(), workload);
            duckdb.start();
            duckdb.load(workload.json());
            henge.load(workload.json());
            Judge judge = new Judge(duckdb);

            judge.check(henge, workload.queries());
            judge.check(
                    henge.inNativeJson(),
                    workload.queries().stream().filter(Query::hasNativeText).toList());

            assertThat(judge.objections()).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"--reuse=hegne", "--chart=no/such/folder/chart.svg", "--only=no_such_query"})
    void refusesABadOptionBeforeAnyWork(String option) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();

        int status = BenchCommand.commandLine(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(option, "--rows=100", "--peers=none", "--henge=" + server.uri(), "--cache=" + directory);

        assertThat(status).isEqualTo(2);
        assertThat(err.toString()).contains(option.substring(0, option.indexOf('=')));
        assertThat(out.toString()).isEmpty();
    }

    @Test
    void printsItsTablesAndDrawsItsChart() {
        StringWriter out = new StringWriter();
        Path chart = directory.resolve("chart.svg");

        int status = BenchCommand.commandLine(new PrintWriter(out))
                .execute(
                        "--rows=2000",
                        "--peers=duckdb",
                        "--only=day_top_cities",
                        "--trials=queries,native,export,formats",
                        "--henge=" + server.uri(),
                        "--cache=" + directory,
                        "--chart=" + chart);

        assertThat(status).as(out.toString()).isZero();
        assertThat(out.toString())
                .contains("day_top_cities", "vs duckdb", "henge native", "all rows, streamed", "csv", "parquet");
        assertThat(chart).content().contains("<svg", "dashboard", "duckdb");
    }
}
