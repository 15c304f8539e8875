package henge.query;

import henge.query.exec.OrdinalCache;
import henge.query.exec.QueryRun;
import henge.query.exec.Workers;
import henge.query.optimizer.Optimizer;
import henge.query.plan.Plan;
import henge.query.plan.PlanPrinter;
import henge.query.plan.Plans;
import henge.segment.MemoryBudget;
import java.time.Duration;
import java.util.List;

/// Runs plans. One engine holds the threads and the memory that all of its queries share.
public final class Engine implements AutoCloseable {
    /// What a query is charged for the buffers of its batches, which are not counted one by one.
    private static final long BUFFER_BYTES = 2 << 20;

    private final Workers workers;
    private final MemoryBudget memory;
    private final OrdinalCache ordinals;

    /// @param threads how many threads one query may use, its caller's included
    /// @param memoryBytes for all queries together
    public Engine(int threads, long memoryBytes) {
        workers = new Workers(threads);
        memory = new MemoryBudget(memoryBytes);
        ordinals = new OrdinalCache(memory);
    }

    /// Starts the clock of one query. Close it when its rows have been read.
    public Execution start(Duration timeout) {
        return start(timeout, true);
    }

    /// @param shortcuts false to run without rewrites, indexes or kept ordinals, which must not change any answer
    public Execution start(Duration timeout, boolean shortcuts) {
        MemoryBudget budget = memory.child(memory.limit());
        budget.reserve(BUFFER_BYTES);
        return new Execution(new QueryRun(timeout, budget, workers, ordinals, shortcuts));
    }

    /// The plan as it would run, one step to a line.
    ///
    /// @param names what the query calls its columns
    public String explain(Plan plan, List<String> names) {
        return PlanPrinter.print(
                Optimizer.optimize(plan),
                names,
                _ -> "",
                subquery -> Plans.outerColumns(subquery).isEmpty() ? Optimizer.optimize(subquery) : subquery);
    }

    @Override
    public void close() {
        workers.close();
    }
}
