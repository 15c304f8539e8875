package henge.benchmarks.trial;

import com.google.common.collect.HashBasedTable;
import com.google.common.collect.Table;
import henge.benchmarks.workload.Query;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/// Milliseconds by query and system. The first system is the one that is compared with the others.
public final class Timings {
    private final List<Query> queries;
    private final List<String> systems;
    private final Table<Query, String, Double> millis = HashBasedTable.create();

    public Timings(List<Query> queries, List<String> systems) {
        this.queries = queries;
        this.systems = systems;
    }

    public void put(Query query, String system, double time) {
        millis.put(query, system, time);
    }

    public List<String> systems() {
        return systems;
    }

    public List<Query> queries() {
        return queries;
    }

    public Map<String, List<Query>> families() {
        return queries.stream().collect(Collectors.groupingBy(Query::family, LinkedHashMap::new, Collectors.toList()));
    }

    /// The geometric mean over some queries. NaN if the system did not answer them all.
    public double millis(List<Query> some, String system) {
        return geometricMean(some, query -> millis(query, system));
    }

    /// How many times as fast the first system is as the fastest other one, query by query.
    public double leadOverBest(List<Query> some) {
        return geometricMean(some, this::bestOfOthers) / millis(some, systems.getFirst());
    }

    private double bestOfOthers(Query query) {
        return systems.stream()
                .skip(1)
                .mapToDouble(system -> millis(query, system))
                .filter(Double::isFinite)
                .min()
                .orElse(Double.NaN);
    }

    private double millis(Query query, String system) {
        return Objects.requireNonNullElse(millis.get(query, system), Double.NaN);
    }

    private static double geometricMean(List<Query> some, ToDoubleFunction<Query> value) {
        return Math.exp(
                some.stream().mapToDouble(value).map(Math::log).average().orElse(Double.NaN));
    }
}
