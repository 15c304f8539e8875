package henge.server.broker;

import henge.ingest.Store;
import henge.ingest.catalog.Snapshot;
import henge.ingest.catalog.StoredTables;
import henge.query.Engine;
import henge.query.Execution;
import henge.query.druid.Spec;
import henge.query.function.Literals;
import henge.query.function.library.Lookup;
import henge.query.plan.Column;
import henge.query.plan.Plan;
import henge.query.plan.Tables;
import henge.query.sql.BoundQuery;
import henge.query.sql.Sql;
import henge.segment.vector.Type;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import tools.jackson.databind.node.ObjectNode;

/// Starts queries, and finds them again to cancel them.
public final class Broker {
    /// Each has a thread and a share of memory. To refuse more at once is kinder than to let all of them time out.
    private static final int MAX_RUNNING_QUERIES = 256;

    /// Queries come in bursts, so a shorter gap between them does not count as a rest.
    private static final long REST_NANOS = TimeUnit.SECONDS.toNanos(2);

    private final Engine engine;
    private final Store store;
    private final Set<RunningQuery> running = ConcurrentHashMap.newKeySet();
    /// The server's own start counts as one, since clients that have waited for it come at once.
    private volatile long lastStartNanos = System.nanoTime();

    /// The server is running as many queries as it will.
    public static final class BusyException extends RuntimeException {
        private BusyException() {
            super("The server is already running its limit of " + MAX_RUNNING_QUERIES + " queries. Try again shortly");
        }
    }

    public Broker(Engine engine, Store store) {
        this.engine = engine;
        this.store = store;
    }

    /// Binds a query. Its work begins when its first batch is asked for, and the caller must close it.
    public RunningQuery start(SqlQuery query) {
        return start(
                query.id(),
                query.text(),
                query.timeout(),
                tables -> Sql.bind(query.text(), query.parameters(), query.options(), tables));
    }

    /// As for SQL, with any other way to a plan.
    public RunningQuery start(String id, String text, Duration timeout, Function<Tables, BoundQuery> binder) {
        if (running.size() >= MAX_RUNNING_QUERIES) {
            throw new BusyException();
        }
        lastStartNanos = System.nanoTime();
        Execution execution = engine.start(timeout);
        Snapshot snapshot = store.catalog().snapshot();
        try {
            StoredTables stored = new StoredTables(snapshot, store.lookups().current());
            BoundQuery bound = ScopedValue.where(Lookup.REGISTERED, stored.lookups())
                    .call(() -> execution.supervise(() -> binder.apply(new Schemas(stored, store.tasks(), running))));
            RunningQuery started = new RunningQuery(
                    id, text, bound.explain() ? explanation(bound) : bound, execution, snapshot, running::remove);
            running.add(started);
            return started;
        } catch (RuntimeException | Error e) {
            execution.close();
            snapshot.close();
            throw e;
        }
    }

    private BoundQuery explanation(BoundQuery query) {
        Plan text = new Plan.Values(
                List.of(new Column("PLAN", Type.VARCHAR)),
                List.of(List.of(Literals.of(engine.explain(query.plan(), query.names())))));
        return new BoundQuery(text, List.of("PLAN"), false);
    }

    /// Answers a native `segmentMetadata` query.
    public List<ObjectNode> describeSegments(String id, Spec query) {
        try (Snapshot snapshot = store.catalog().snapshot()) {
            return new SegmentMetadata(query)
                    .answer(snapshot, new ColumnProbe(this, id, new QueryContext(query.get("context"))));
        }
    }

    public boolean isIdle() {
        return running.isEmpty() && System.nanoTime() - lastStartNanos >= REST_NANOS;
    }

    /// Returns whether any running query had this id.
    public boolean cancel(String id) {
        List<RunningQuery> found =
                running.stream().filter(candidate -> candidate.id().equals(id)).toList();
        found.forEach(RunningQuery::cancel);
        return !found.isEmpty();
    }
}
