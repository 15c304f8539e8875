package henge.benchmarks.kernels;

import henge.query.optimizer.Optimizer;
import henge.query.plan.Plan;
import org.openjdk.jmh.annotations.Benchmark;

/// From the text of a dashboard's query to its optimized plan.
public class Planning {
    @Benchmark
    public Plan plan(SampleTable table) {
        return Optimizer.optimize(table.plan("""
                SELECT TIME_FLOOR(__time, 'PT1H'), COUNT(*), SUM(price) FILTER (WHERE quantity > 2) FROM t
                WHERE city = 'city-7' AND tags <> 'tag-1' AND __time >= '2024-05-01' AND __time < '2024-05-08'
                GROUP BY 1 ORDER BY 1"""));
    }
}
