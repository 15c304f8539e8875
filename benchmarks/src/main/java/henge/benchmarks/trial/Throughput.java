package henge.benchmarks.trial;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.math.Quantiles;
import com.google.common.util.concurrent.Futures;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import henge.benchmarks.contender.Asked;
import henge.benchmarks.workload.Query;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/// What several clients get, each sending its next query as soon as it has an answer.
public record Throughput(double queriesPerSecond, double medianMillis, double p99Millis) {
    private static final Duration WARM_UP = Duration.ofSeconds(10);
    private static final Duration MEASURED = Duration.ofSeconds(10);

    /// @param beside queries that one more client runs meanwhile, and that are not counted
    public static Throughput measure(Asked server, List<Query> queries, int clients, List<Query> beside, Judge judge)
            throws IOException {
        // The reference must not be at work while the clients are.
        for (Query query : Iterables.concat(queries, beside)) {
            for (int variant = 0; variant < QueryTimes.VARIANTS; variant++) judge.expected(query, variant);
        }
        run(server, queries, clients, beside, judge, WARM_UP);
        List<Double> times = run(server, queries, clients, beside, judge, MEASURED);
        if (times.isEmpty()) return new Throughput(0, Double.NaN, Double.NaN);
        return new Throughput(
                (double) times.size() / MEASURED.toSeconds(),
                Quantiles.median().compute(times),
                Quantiles.percentiles().index(99).compute(times));
    }

    @CanIgnoreReturnValue
    private static List<Double> run(
            Asked server, List<Query> queries, int clients, List<Query> beside, Judge judge, Duration duration) {
        long deadline = System.nanoTime() + duration.toNanos();
        List<Future<List<Double>>> results = new ArrayList<>();
        try (ExecutorService pool = Executors.newCachedThreadPool()) {
            Future<?> background = pool.submit(() -> cycle(server, beside, 0, judge, deadline));
            for (int client = 0; client < clients; client++) {
                int first = client * queries.size() * QueryTimes.VARIANTS / clients;
                results.add(pool.submit(() -> cycle(server, queries, first, judge, deadline)));
            }
            Futures.getUnchecked(background);
        }
        return results.stream()
                .flatMap(result -> requireNonNull(Futures.getUnchecked(result)).stream())
                .toList();
    }

    /// Goes round all variants of the queries, and gives the times of the right answers that came before the deadline.
    private static List<Double> cycle(Asked server, List<Query> queries, int first, Judge judge, long deadline)
            throws IOException {
        List<Double> times = new ArrayList<>();
        for (int turn = first; !queries.isEmpty() && System.nanoTime() < deadline; turn++) {
            OptionalDouble time =
                    judge.time(server, queries.get(turn % queries.size()), turn / queries.size() % QueryTimes.VARIANTS);
            if (System.nanoTime() < deadline) time.ifPresent(times::add);
        }
        return times;
    }
}
