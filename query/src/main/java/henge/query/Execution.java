package henge.query;

import henge.query.exec.Compiler;
import henge.query.exec.Operator;
import henge.query.exec.OptimizedPlan;
import henge.query.exec.Profile;
import henge.query.exec.QueryRun;
import henge.query.plan.Plan;
import henge.segment.vector.Batch;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// One query, from its start until its caller has read enough.
public final class Execution implements AutoCloseable {
    private final QueryRun run;

    Execution(QueryRun run) {
        this.run = run;
    }

    /// Does all the work that must come before the first row, on this thread and any that are idle.
    ///
    /// @return the rows, with the columns of `plan.output()`, to be read on one thread
    /// @throws QueryException here or while reading, if the query fails, runs out of time or is cancelled
    /// @throws henge.segment.MemoryBudget.ExceededException likewise, if it needs too much memory
    public Operator run(Plan plan) {
        return run(plan, new Compiler(run));
    }

    public Operator run(OptimizedPlan plan) {
        run.takeAsOptimized(plan.finished());
        return run(plan.plan());
    }

    /// Runs a plan to its end, and returns it as [Engine#explain] does, with each step's rows and time.
    public String analyze(Plan plan, List<String> names) {
        Profile profile = new Profile();
        run(plan, new Compiler(run, profile)).forEach(_ -> {});
        return profile.print(names);
    }

    private Operator run(Plan plan, Compiler compiler) {
        Operator rows = supervise(() -> compiler.open(plan));
        return () -> supervise(() -> {
            run.checkpoint();
            Batch batch = rows.next();
            // Columns are lazy, and their work is the query's too.
            for (int i = 0; batch != null && i < batch.width(); i++) batch.column(i);
            return batch;
        });
    }

    /// Does some work under this query's time-out and budget: binding it, say, which computes constants.
    public <T extends @Nullable Object> T supervise(Supplier<T> work) {
        return run.supervise(work);
    }

    /// Throws if the query has been cancelled, or has run out of time.
    public void checkpoint() {
        run.checkpoint();
    }

    /// Makes the query fail soon. For any thread.
    public void cancel() {
        run.fail(new QueryException(QueryException.Category.CANCELED, "The query was cancelled"));
    }

    /// The rows that scans have read so far, after their filters.
    public long rowsScanned() {
        return run.rowsScanned();
    }

    @Override
    public void close() {
        run.close();
    }
}
