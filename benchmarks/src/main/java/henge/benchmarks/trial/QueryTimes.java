package henge.benchmarks.trial;

import com.google.common.math.Quantiles;
import henge.benchmarks.contender.Asked;
import henge.benchmarks.workload.Query;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Times queries one at a time.
///
/// Each has ten variants with different literals: three to warm up, and seven that are timed, so that no timed text
/// was seen before. The systems take turns, and the median counts.
public final class QueryTimes {
    static final int VARIANTS = 10;
    private static final int WARM_UP_VARIANTS = 3;
    private static final int MAX_WARM_UPS = 50;
    private static final double WARM_UP_MILLIS = 1000;
    /// A system that has spent this long on a query needs only a few runs.
    private static final double SLOW_MILLIS = 10_000;

    private static final int MIN_RUNS = 3;

    private QueryTimes() {}

    public static Timings measure(List<Query> queries, List<? extends Asked> systems, Judge judge) throws IOException {
        for (Query query : queries) {
            for (Asked system : systems) warmUp(system, query, judge);
        }
        Timings timings = new Timings(queries, systems.stream().map(Asked::name).toList());
        for (Query query : queries) {
            time(query, systems, judge)
                    .forEach((system, runs) ->
                            timings.put(query, system.name(), Quantiles.median().compute(runs)));
        }
        return timings;
    }

    private static void warmUp(Asked system, Query query, Judge judge) throws IOException {
        double spent = 0;
        for (int run = 0; run < MAX_WARM_UPS && spent < WARM_UP_MILLIS; run++) {
            spent += judge.time(system, query, run % WARM_UP_VARIANTS).orElse(WARM_UP_MILLIS);
        }
    }

    /// Leaves out a system that fails, or is wrong, even once, be it in the warm-up.
    private static Map<Asked, List<Double>> time(Query query, List<? extends Asked> systems, Judge judge)
            throws IOException {
        Map<Asked, List<Double>> runs = new HashMap<>();
        for (Asked system : systems) {
            if (!judge.hasObjection(system, query)) runs.put(system, new ArrayList<>());
        }
        List<Asked> order = new ArrayList<>(systems);
        for (int variant = WARM_UP_VARIANTS; variant < VARIANTS; variant++, Collections.rotate(order, 1)) {
            for (Asked system : order) {
                List<Double> times = runs.get(system);
                if (times == null || isEnough(times)) continue;
                judge.time(system, query, variant).ifPresentOrElse(times::add, () -> runs.remove(system));
            }
        }
        return runs;
    }

    private static boolean isEnough(List<Double> runs) {
        return runs.size() >= MIN_RUNS
                && runs.stream().mapToDouble(millis -> millis).sum() > SLOW_MILLIS;
    }
}
