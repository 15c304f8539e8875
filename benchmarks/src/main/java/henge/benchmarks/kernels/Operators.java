package henge.benchmarks.kernels;

import henge.query.Engine;
import henge.query.Execution;
import henge.query.plan.Plan;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.Blackhole;

/// Filters and groupings on one thread, each as the smallest query that has it.
public class Operators {
    @State(Scope.Thread)
    public static class Runner {
        private final Engine engine = new Engine(1, 1 << 28);
        private final Map<String, Plan> plans = new HashMap<>();

        void run(SampleTable table, String sql, Blackhole sink) {
            try (Execution execution = engine.start(Duration.ofMinutes(1))) {
                execution.run(plans.computeIfAbsent(sql, table::plan)).forEach(sink::consume);
            }
        }

        @TearDown
        public void close() {
            engine.close();
        }
    }

    @State(Scope.Thread)
    public static class Filter {
        @Param({
            "price < 250",
            "quantity IN (3, 7, 11)",
            "city = 'city-7'",
            "tags = 'tag-7'",
            "id LIKE '%abc%'",
            "price > quantity"
        })
        public String condition = "";
    }

    @State(Scope.Thread)
    public static class Grouping {
        @Param({"quantity", "city", "city, quantity", "tags", "visitor"})
        public String keys = "";
    }

    @Benchmark
    @OperationsPerInvocation(SampleTable.ROWS)
    public void filter(SampleTable table, Runner runner, Filter filter, Blackhole sink) {
        runner.run(table, "SELECT COUNT(*) FROM t WHERE " + filter.condition, sink);
    }

    @Benchmark
    @OperationsPerInvocation(SampleTable.ROWS)
    public void group(SampleTable table, Runner runner, Grouping grouping, Blackhole sink) {
        runner.run(table, "SELECT COUNT(*), SUM(price) FROM t GROUP BY " + grouping.keys, sink);
    }
}
