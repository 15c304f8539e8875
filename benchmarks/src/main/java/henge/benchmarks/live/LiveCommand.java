package henge.benchmarks.live;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.io.Closer;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import henge.benchmarks.contender.ServerProcess;
import henge.benchmarks.report.Table;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "live",
        description = "Times upserts and materialized views over the PostgreSQL protocol, beside PostgreSQL.",
        showDefaultValues = true,
        mixinStandardHelpOptions = true)
public final class LiveCommand implements Callable<Integer> {
    @Option(names = "--rows", description = "How many orders there are at first. Ten million are 90 days.")
    private long rows = 10_000_000;

    @Option(names = "--seconds", description = "About how long each measurement takes.")
    private double seconds = 8;

    @Option(names = "--heap", description = "Henge's heap.")
    private String heap = "2g";

    @Option(names = "--alone", description = "Leave PostgreSQL out.")
    private boolean alone;

    @Spec
    private @Nullable CommandSpec command;

    @Override
    public Integer call() throws IOException, SQLException {
        checkArgument(rows >= 1_000 && seconds > 0, "--rows must be at least 1000, and --seconds above 0");
        PrintWriter out = requireNonNull(command).commandLine().getOut();
        out.printf(
                Locale.ROOT,
                "live, %,d rows, %d cores%n%n",
                rows,
                Runtime.getRuntime().availableProcessors());
        LiveTrials trials = new LiveTrials(new Orders(rows), Duration.ofMillis((long) (1000 * seconds)), out);
        try (Closer closer = Closer.create()) {
            Path directory = Files.createTempDirectory("henge-bench-live");
            closer.register(() -> MoreFiles.deleteRecursively(directory, RecursiveDeleteOption.ALLOW_INSECURE));
            ServerProcess server = closer.register(new ServerProcess(heap, directory));
            server.start();
            int postgresPort = ServerProcess.freePort();
            if (!alone) closer.register(new PostgresProcess(postgresPort));
            server.settle();
            try (Database henge = new Database(server.postgresPort());
                    Database other = new Database(server.postgresPort());
                    Database postgres = alone ? null : new Database(postgresPort)) {
                other.execute("SET use_views = off");
                run(trials, server, henge, other, postgres, out);
            }
            return 0;
        } catch (LiveTrials.WrongAnswer e) {
            out.println(e.getMessage());
            return 1;
        }
    }

    /// @param plain a second connection to Henge, on which views are off
    private static void run(
            LiveTrials trials,
            ServerProcess server,
            Database henge,
            Database plain,
            @Nullable Database postgres,
            PrintWriter out)
            throws IOException, SQLException {
        Table writes = new Table("writes", "henge", "postgres", "ratio");
        double peerLoad = postgres == null ? Double.NaN : trials.load(postgres, false);
        double ownLoad = trials.load(henge, true);
        writes.add("COPY, seconds", ownLoad, peerLoad, peerLoad / ownLoad);
        server.settle(Duration.ofSeconds(20));
        trials.weekQueries(henge, postgres);
        trials.tableQueries(henge, plain);
        trials.readsUnderWrites(henge, plain);
        double ownRate = trials.upsertsPerSecond(henge, true);
        trials.checkAfterWrites(henge, plain);
        OptionalLong memory = server.anonymousBytes();
        server.stop();
        double peerRate = postgres == null ? Double.NaN : trials.upsertsPerSecond(postgres, false);
        writes.add("upserts a second", ownRate, peerRate, ownRate / peerRate);
        out.println(writes);
        memory.ifPresent(bytes -> out.printf(Locale.ROOT, "Henge holds %,d MB besides mapped files%n", bytes >> 20));
    }
}
