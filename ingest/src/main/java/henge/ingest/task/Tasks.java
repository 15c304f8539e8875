package henge.ingest.task;

import com.google.common.util.concurrent.MoreExecutors;
import henge.ingest.build.Workshop;
import henge.ingest.catalog.Catalog;
import henge.ingest.catalog.Database;
import henge.ingest.catalog.Lookups;
import henge.ingest.catalog.Snapshot;
import henge.ingest.catalog.Timeline;
import henge.ingest.input.InputSources;
import henge.ingest.live.LiveTables;
import henge.ingest.spec.Names;
import henge.query.druid.Spec;
import henge.query.plan.Exprs;
import henge.query.sql.IngestionStatement;
import henge.query.sql.SqlOptions;
import henge.query.sql.SqlParameter;
import henge.query.time.Timestamps;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadLocalRandom;

/// Accepts, runs and reports on tasks.
public final class Tasks implements AutoCloseable {
    /// Each task can use every core. Several run at once only so that a small one need not wait for a large one.
    private static final int SLOTS = 4;

    private final Catalog catalog;
    private final LiveTables live;
    private final Workshop workshop;
    private final InputSources sources;
    private final Lookups lookups;
    private final TaskLog log;
    private final ExecutorService slots = Executors.newFixedThreadPool(
            SLOTS, Thread.ofPlatform().name("task-", 1).daemon().factory());
    private final Map<String, Executor> queues = new HashMap<>();

    /// A task stays here until its rows can be queried, and what is here overrides the log. So whoever sees SUCCESS
    /// also sees the rows.
    private final Map<String, Task> unfinished = new ConcurrentHashMap<>();

    public Tasks(
            Database database,
            Catalog catalog,
            LiveTables live,
            Workshop workshop,
            InputSources sources,
            Lookups lookups) {
        this.live = live;
        this.lookups = lookups;
        this.catalog = catalog;
        this.workshop = workshop;
        this.sources = sources;
        log = new TaskLog(database);
    }

    /// Returns the task's id.
    ///
    /// @throws SpecException if the spec is wrong
    public String submit(Spec json) {
        Spec type = json.required().get("type");
        Work work = lookups.scope().call(() -> switch (type.text()) {
            case "index_parallel", "index" -> Indexing.from(json, sources);
            case "compact" -> Compaction.from(json);
            case "kill" -> Kill.from(json);
            default -> throw type.unsupported("index_parallel", "index", "compact", "kill");
        });
        String id = json.get("id").optional(Names::identifier).orElseGet(() -> newId(work));
        synchronized (queues) {
            if (log.find(id).isPresent()) {
                throw json.get("id").invalid("is the id of an earlier task");
            }
            return enqueue(id, work);
        }
    }

    /// Takes an INSERT or a REPLACE, and returns its task's id.
    ///
    /// @throws QueryException if the statement is wrong
    public String submitSql(String text, List<SqlParameter> parameters, SqlOptions options, Spec context) {
        SqlIngestion work = new SqlIngestion(new IngestionStatement(text, parameters, options), context, sources);
        lookups.scope().run(() -> work.check(catalog));
        return enqueue("query-" + UUID.randomUUID(), work);
    }

    private String enqueue(String id, Work work) {
        try (Snapshot snapshot = catalog.snapshot()) {
            if (!(work instanceof Kill) && !Compaction.merges(work, snapshot))
                Timeline.checkTakesTasks(snapshot, work.table());
        }
        Task task = new Task(id, work);
        synchronized (queues) {
            log.put(task.status(), List.of());
            unfinished.put(id, task);
            queues.computeIfAbsent(work.table(), _ -> MoreExecutors.newSequentialExecutor(slots))
                    .execute(() -> run(id, task));
        }
        return id;
    }

    /// If not even its failure can be logged, as on a full disk, the task stays in memory to tell of it.
    private void run(String id, Task task) {
        lookups.scope().run(() -> task.run(workshop, catalog, live, log));
        unfinished.remove(id);
    }

    /// Made of characters that need no escaping in a path.
    private static String newId(Work work) {
        return String.join(
                "_",
                work.type(),
                work.table().replaceAll("[^\\w-]", "_"),
                HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt()),
                Timestamps.format(Timestamps.now()));
    }

    public Optional<TaskStatus> status(String id) {
        Task task = unfinished.get(id);
        return task != null ? Optional.of(task.status()) : log.find(id);
    }

    public List<TaskStatus> newestFirst() {
        return Exprs.map(log.newestFirst(), logged -> {
            Task task = unfinished.get(logged.id());
            return task != null ? task.status() : logged;
        });
    }

    public boolean isIdle() {
        return unfinished.isEmpty();
    }

    /// Asks a task to stop. It fails, and changes nothing, unless it is already committing.
    public void shutDown(String id) {
        Task task = unfinished.get(id);
        if (task != null) {
            task.stop("The task was shut down on request. The table is unchanged");
        }
    }

    /// The bad rows of the tasks that have ended.
    public List<RejectedRow> rejectedRows() {
        return log.rejectedRows();
    }

    public List<RejectedRow> rejectedRows(String taskId, int limit) {
        return log.rejectedRows(taskId, limit);
    }

    @Override
    public void close() {
        unfinished.values().forEach(task -> task.stop(Task.SERVER_STOPPED));
        slots.close();
    }
}
