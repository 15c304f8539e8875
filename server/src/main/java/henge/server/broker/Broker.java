package henge.server.broker;

import com.google.common.collect.EvictingQueue;
import com.google.common.collect.Queues;
import henge.ingest.Store;
import henge.ingest.catalog.Snapshot;
import henge.ingest.catalog.StoredTables;
import henge.ingest.catalog.TableVersion;
import henge.ingest.live.Transaction;
import henge.query.Engine;
import henge.query.Execution;
import henge.query.druid.Spec;
import henge.query.plan.Table;
import henge.query.plan.Tables;
import henge.query.sql.BoundStatement;
import henge.query.sql.SqlCall;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/// Starts statements, and finds them again to cancel them.
public final class Broker {
    /// Each has a thread and a share of memory. To refuse more at once is kinder than to let all of them time out.
    private static final int MAX_RUNNING_QUERIES = 256;

    private static final int LOGGED_QUERIES = 1000;
    private static final int LOGGED_CHARACTERS = 2000;

    /// Queries come in bursts, so a shorter gap between them does not count as a rest.
    private static final long REST_NANOS = TimeUnit.SECONDS.toNanos(2);

    private final Engine engine;
    private final Store store;
    private final KeptPlans plans = new KeptPlans();
    private final Set<RunningQuery> running = ConcurrentHashMap.newKeySet();
    private final Queue<RunningQuery.Finished> log = Queues.synchronizedQueue(EvictingQueue.create(LOGGED_QUERIES));
    /// The server's own start counts as one, since clients that have waited for it come at once.
    private volatile long lastStartNanos = System.nanoTime();

    /// The server is running as many queries as it will.
    public static final class BusyException extends RuntimeException {
        private BusyException() {
            super("The server is already running its limit of " + MAX_RUNNING_QUERIES + " queries. Try again shortly");
        }
    }

    /// How one statement is to run.
    ///
    /// @param transaction null if it is to commit by itself
    /// @param usesViews whether it may read what materialized views have stored, which changes no answer
    public record Request(
            String id,
            String text,
            Duration timeout,
            boolean usesViews,
            @Nullable Transaction transaction) {}

    public Broker(Engine engine, Store store) {
        this.engine = engine;
        this.store = store;
    }

    /// For several statements that commit together. The caller must close it.
    public Transaction begin() {
        return store.live().begin();
    }

    /// Binds a statement. Its work begins when its first batch is asked for, and the caller must close it.
    public RunningQuery start(SqlQuery query) {
        return start(query.request(), SqlCall.of(query.text(), query.parameters(), query.options()));
    }

    public RunningQuery start(Request request, SqlCall call) {
        return start(
                request,
                call::bind,
                // A transaction sees rows of its own.
                schemas -> request.transaction() == null
                        ? plans.find(
                                call,
                                request.usesViews(),
                                schemas,
                                store.views().edition())
                        : null);
    }

    /// As for SQL text, with any other way to a statement. A command may be bound twice.
    public RunningQuery start(Request request, Function<Tables, ? extends BoundStatement> binder) {
        return start(request, binder, _ -> null);
    }

    private RunningQuery start(
            Request request,
            Function<Tables, ? extends BoundStatement> binder,
            Function<Schemas, KeptPlans.@Nullable Kept> kept) {
        if (running.size() >= MAX_RUNNING_QUERIES) {
            throw new BusyException();
        }
        long startedNanos = System.nanoTime();
        lastStartNanos = startedNanos;
        Transaction transaction = request.transaction();
        Execution execution = engine.start(request.timeout());
        Snapshot snapshot = transaction == null ? store.catalog().snapshot() : transaction.snapshot();
        try {
            StatementRun run = new StatementRun(
                    engine, execution, store.live(), transaction, tables -> schemas(tables, request), binder, kept);
            RunningQuery started = new RunningQuery(
                    request.id(), request.text(), startedNanos, run.reply(snapshot), execution, snapshot, this::end);
            running.add(started);
            return started;
        } catch (RuntimeException | Error e) {
            execution.close();
            snapshot.close();
            throw e;
        }
    }

    private Schemas schemas(Snapshot snapshot, Request request) {
        Function<TableVersion, Table> reader = stored -> {
            TableVersion version = request.transaction() == null
                    ? stored
                    : request.transaction().read(stored);
            return request.usesViews() ? store.views().read(version) : version.table();
        };
        return new Schemas(new StoredTables(snapshot, store.lookups().current(), reader), store, running, log);
    }

    private void end(RunningQuery query) {
        if (running.remove(query)) log.add(query.finished(LOGGED_CHARACTERS));
    }

    /// Answers a native `segmentMetadata` query.
    public List<ObjectNode> describeSegments(String id, Spec query) {
        SegmentMetadata metadata = new SegmentMetadata(query);
        metadata.tables().forEach(store.live()::trySeal);
        try (Snapshot snapshot = store.catalog().snapshot()) {
            return metadata.answer(snapshot, new ColumnProbe(this, id, new QueryContext(query.get("context"))));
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
