package henge.query.exec;

import com.google.common.base.Throwables;
import com.google.common.collect.Sets;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import henge.query.QueryException;
import henge.query.plan.Expr;
import henge.query.plan.Exprs;
import henge.query.plan.Plan;
import henge.query.plan.Supervisor;
import henge.segment.MemoryBudget;
import henge.segment.vector.BatchBuilder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// What all operators of one query share: its clock, its memory, its threads and its first failure.
public final class QueryRun implements Supervisor, AutoCloseable {
    /// Fewer rows than this are not worth a thread of their own.
    private static final long ROWS_PER_THREAD = 100_000;

    private final Duration timeout;
    private final long startNanos;
    private final long timeoutNanos;
    private final MemoryBudget budget;
    private final Workers workers;
    private final OrdinalCache.Lease ordinals;
    private final boolean shortcuts;
    private final AtomicReference<@Nullable Throwable> failure;
    private final LongAdder rowsScanned;
    private volatile Workers.@Nullable Crew crew;
    private Set<Plan> optimized = Sets.newIdentityHashSet();

    public QueryRun(Duration timeout, MemoryBudget budget, Workers workers, OrdinalCache cache, boolean shortcuts) {
        this.timeout = timeout;
        this.timeoutNanos = TimeUnit.NANOSECONDS.convert(timeout);
        this.budget = budget;
        this.workers = workers;
        this.ordinals = cache.lease();
        this.shortcuts = shortcuts;
        startNanos = System.nanoTime();
        failure = new AtomicReference<>();
        rowsScanned = new LongAdder();
    }

    private QueryRun(QueryRun outer) {
        timeout = outer.timeout;
        timeoutNanos = outer.timeoutNanos;
        budget = outer.newBudget();
        workers = outer.workers;
        ordinals = outer.ordinals.another();
        shortcuts = outer.shortcuts;
        startNanos = outer.startNanos;
        failure = outer.failure;
        rowsScanned = outer.rowsScanned;
        optimized = outer.optimized;
    }

    /// A part of this query whose memory can be given back early.
    QueryRun nested() {
        return new QueryRun(this);
    }

    @Override
    public MemoryBudget budget() {
        return budget;
    }

    /// Lets the query go on after a failure that some value caused. Returns whether it was one.
    boolean forgive(QueryException cause) {
        if (cause.isAboutValues()) failure.compareAndSet(cause, null);
        return cause.isAboutValues();
    }

    /// Every loop over batches calls it.
    @Override
    public void checkpoint() {
        long now = System.nanoTime();
        if (crew instanceof Workers.Crew draining) draining.recruit(now);
        if (now - startNanos > timeoutNanos) {
            fail(new QueryException(
                    QueryException.Category.TIMEOUT, "The query passed its time-out of " + timeout.toMillis() + " ms"));
        }
        Throwable first = failure.get();
        if (first != null) Throwables.throwIfUnchecked(first);
    }

    public void fail(Throwable cause) {
        failure.compareAndSet(null, cause);
    }

    public long rowsScanned() {
        return rowsScanned.sum();
    }

    void countScanned(int rows) {
        rowsScanned.add(rows);
    }

    MemoryBudget newBudget() {
        return budget.child(Long.MAX_VALUE);
    }

    OrdinalCache.Lease ordinals() {
        return ordinals;
    }

    /// For the start, before any other thread joins in.
    public void takeAsOptimized(Set<Plan> plans) {
        optimized = plans;
    }

    boolean isOptimized(Plan plan) {
        return optimized.contains(plan);
    }

    boolean takesShortcuts() {
        return shortcuts;
    }

    int threads() {
        return workers.threads();
    }

    /// Drains `source` on as many threads as pay, and returns what each made of its share. There is at least one.
    @CanIgnoreReturnValue
    <T> List<T> drain(Source source, Function<Operator, T> consumer) {
        List<T> results = Collections.synchronizedList(new ArrayList<>());
        int helpers = source.shareable() ? (int) Math.min(threads() - 1, source.work() / ROWS_PER_THREAD) : 0;
        Runnable task = () -> {
            try {
                results.add(supervise(() -> {
                    Operator input = source.open();
                    return consumer.apply(() -> {
                        checkpoint();
                        return input.next();
                    });
                }));
            } catch (RuntimeException | Error problem) {
                fail(problem);
            }
        };
        try (Workers.Crew started = workers.start(helpers, task)) {
            crew = started;
            task.run();
        } finally {
            crew = null;
        }
        checkpoint();
        return results;
    }

    /// All rows of `source`, which are in its order if it has one.
    BatchBuilder collect(Source source, List<? extends Expr> columns, MemoryBudget into) {
        BatchBuilder rows = new BatchBuilder(Exprs.map(columns, Expr::type), into);
        drain(source, input -> {
            input.forEach(batch -> {
                // Read outside the lock: the columns are lazy.
                for (int i = 0; i < batch.width(); i++) batch.column(i);
                synchronized (rows) {
                    rows.appendAll(batch);
                }
            });
            return rows;
        });
        return rows;
    }

    @Override
    public void close() {
        budget.close();
        ordinals.close();
    }
}
