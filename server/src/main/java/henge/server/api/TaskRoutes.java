package henge.server.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import henge.ingest.build.Tally;
import henge.ingest.task.RejectedRow;
import henge.ingest.task.TaskStatus;
import henge.ingest.task.Tasks;
import henge.query.druid.Spec;
import henge.query.time.Interval;
import henge.query.time.Timestamps;
import henge.server.broker.SqlQuery;
import henge.server.http.Exchange;
import henge.server.http.HttpError;
import henge.server.http.Router;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/// Posts tasks, follows them and stops them.
public final class TaskRoutes {
    /// The report shows the first few bad rows. The rest are in `sys.rejected_rows`.
    private static final int REPORTED_BAD_ROWS = 20;

    private static final String SQL_TASK = "query_controller";

    private static final List<String> STATES = List.of("pending", "waiting", "running", "complete");

    private final Tasks tasks;

    public TaskRoutes(Tasks tasks) {
        this.tasks = tasks;
    }

    public void addTo(Router router) {
        router.add("POST", "/druid/indexer/v1/task", this::submit);
        router.add("POST", "/druid/v2/sql/task", this::submitSql);
        router.add("GET", "/druid/indexer/v1/tasks", exchange -> list(exchange, exchange.parameter("state")));
        for (String state : STATES) {
            router.add("GET", "/druid/indexer/v1/" + state + "Tasks", exchange -> list(exchange, Optional.of(state)));
        }
        router.add("POST", "/druid/indexer/v1/taskStatus", this::statuses);
        router.add("POST", "/druid/indexer/v1/datasources/*/shutdownAllTasks", this::shutDownAll);
        router.add("GET", "/druid/indexer/v1/supervisor", exchange -> exchange.reply(List.of()));
        router.add("GET", "/druid/indexer/v1/task/*/status", this::status);
        router.add("GET", "/druid/indexer/v1/task/*/reports", this::report);
        router.add("POST", "/druid/indexer/v1/task/*/shutdown", this::shutDown);
    }

    private void submit(Exchange exchange) {
        exchange.reply(Map.of("task", tasks.submit(Spec.parse(exchange.body()))));
    }

    private void submitSql(Exchange exchange) {
        Spec body = Spec.parse(exchange.body());
        SqlQuery query = SqlRequest.from(body).query();
        String id = tasks.submitSql(query.text(), query.parameters(), query.options(), body.get("context"));
        exchange.reply(
                202,
                Exchange.JSON,
                object().put("taskId", id).put("state", "RUNNING").toString().getBytes(UTF_8));
    }

    private void list(Exchange exchange, Optional<String> state) {
        if (state.isPresent() && STATES.stream().noneMatch(state.get()::equalsIgnoreCase)) {
            throw HttpError.invalid(400, "The parameter state must be one of " + STATES);
        }
        Interval created = parameter(exchange, "createdTimeInterval")
                .optional(field -> field.parsed(text -> Interval.parse(text.replace('_', '/'))))
                .orElse(Interval.ETERNITY);
        List<TaskStatus> found = tasks.newestFirst().stream()
                .filter(task -> exchange.parameter("datasource")
                        .map(task.table()::equals)
                        .orElse(true))
                .filter(task ->
                        exchange.parameter("type").map(task.type()::equals).orElse(true))
                .filter(task -> state.map(wanted -> isIn(task, wanted)).orElse(true))
                .toList();
        // As in Druid, the interval and the limit apply only to tasks that have ended.
        Stream<TaskStatus> ended = found.stream()
                .filter(task -> task.state().hasEnded() && created.contains(task.created()))
                .limit(parameter(exchange, exchange.has("n") ? "n" : "max").count(Long.MAX_VALUE));
        exchange.reply(Stream.concat(found.stream().filter(task -> !task.state().hasEnded()), ended)
                .map(TaskRoutes::describe)
                .toList());
    }

    /// As a field, so that a mistake in it is refused by name.
    private static Spec parameter(Exchange exchange, String name) {
        return Spec.of(exchange.parameter(name)
                        .map(value -> Map.of(name, value))
                        .orElse(Map.of()))
                .get(name);
    }

    /// Leaves out the ids that are not known.
    private void statuses(Exchange exchange) {
        ObjectNode found = object();
        for (String id : Spec.parse(exchange.body()).required().texts()) {
            tasks.status(id)
                    .ifPresent(task ->
                            found.set(id, describe(task).retain("id", "status", "duration", "errorMsg", "location")));
        }
        exchange.reply(found);
    }

    private void shutDownAll(Exchange exchange) {
        String table = exchange.pathVariable(0);
        List<TaskStatus> unfinished = tasks.newestFirst().stream()
                .filter(task -> task.table().equals(table) && !task.state().hasEnded())
                .toList();
        if (unfinished.isEmpty()) throw HttpError.notFound("No task is writing to [" + table + "]");
        unfinished.forEach(task -> tasks.shutDown(task.id()));
        exchange.reply(Map.of("dataSource", table));
    }

    private static boolean isIn(TaskStatus task, String state) {
        return state.equalsIgnoreCase(
                task.state().hasEnded() ? "complete" : task.state().name());
    }

    private void status(Exchange exchange) {
        TaskStatus task = find(exchange);
        exchange.reply(object().put("task", task.id()).set("status", describe(task)));
    }

    private void shutDown(Exchange exchange) {
        String id = find(exchange).id();
        tasks.shutDown(id);
        exchange.reply(Map.of("task", id));
    }

    private void report(Exchange exchange) {
        TaskStatus task = find(exchange);
        ObjectNode reports = object();
        ObjectNode payload = reports.putObject("ingestionStatsAndErrors")
                .put("type", "ingestionStatsAndErrors")
                .put("taskId", task.id())
                .putObject("payload")
                .put("ingestionState", ingestionState(task))
                .put("errorMsg", task.error())
                .put("segmentAvailabilityConfirmed", task.state() == TaskStatus.State.SUCCESS)
                .put("segmentAvailabilityWaitTimeMs", 0)
                .put("segmentsPublished", task.report().segments());
        ObjectNode rowStats = payload.putObject("rowStats");
        (task.state().hasEnded() ? rowStats : rowStats.putObject("totals")).set("buildSegments", rowStats(task));
        ArrayNode events = payload.putObject("unparseableEvents").putArray("buildSegments");
        for (RejectedRow rejected : tasks.rejectedRows(task.id(), REPORTED_BAD_ROWS)) {
            events.addObject()
                    .put("input", rejected.row().text())
                    .put("errorType", rejected.row().kept() ? "processedWithError" : "unparseable")
                    .putArray("details")
                    .add(new Tally.Rejection(rejected.file(), rejected.row()).toString());
        }
        if (task.type().equals(SQL_TASK)) reports.set("multiStageQuery", sqlReport(task));
        exchange.reply(reports);
    }

    /// The part of the report of Druid's SQL engine by which clients learn the outcome.
    private static ObjectNode sqlReport(TaskStatus task) {
        ObjectNode report = object().put("type", "multiStageQuery").put("taskId", task.id());
        ObjectNode status = report.putObject("payload")
                .putObject("status")
                .put("status", task.state().status())
                .put("startTime", Timestamps.format(task.created()))
                .put("durationMs", task.durationMillis());
        if (task.error() != null) {
            status.putObject("errorReport")
                    .put("taskId", task.id())
                    .putObject("error")
                    .put("errorCode", "UnknownError")
                    .put("errorMessage", task.error());
        }
        return report;
    }

    private static String ingestionState(TaskStatus task) {
        return switch (task.state()) {
            case WAITING -> "NOT_STARTED";
            case RUNNING, FAILED -> "BUILD_SEGMENTS";
            case SUCCESS -> "COMPLETED";
        };
    }

    /// Druid's five counts, then those that account for every other row.
    private static ObjectNode rowStats(TaskStatus task) {
        TaskStatus.Report report = task.report();
        Tally.Counts input = report.input();
        return object().put("processed", input.loaded() - input.withBadValue())
                .put("processedBytes", input.bytes())
                .put("processedWithError", input.withBadValue())
                .put("thrownAway", input.filteredOut() + input.outsideIntervals())
                .put("unparseable", input.setAside())
                .put("filteredOut", input.filteredOut())
                .put("outsideIntervals", input.outsideIntervals())
                .put("merged", task.state() == TaskStatus.State.SUCCESS ? input.loaded() - report.stored() : 0)
                .put("stored", report.stored())
                .put("replaced", report.replaced());
    }

    private static ObjectNode describe(TaskStatus task) {
        ObjectNode status = object().put("id", task.id())
                .put("groupId", task.id())
                .put("type", task.type())
                .put("createdTime", Timestamps.format(task.created()))
                .put("queueInsertionTime", Timestamps.format(task.created()))
                .put("statusCode", task.state().status())
                .put("status", task.state().status())
                .put("runnerStatusCode", task.state().runnerStatus())
                .put("duration", task.durationMillis())
                .put("dataSource", task.table())
                .put("errorMsg", task.error());
        status.putObject("location").putNull("host").put("port", -1).put("tlsPort", -1);
        return status;
    }

    private TaskStatus find(Exchange exchange) {
        String id = exchange.pathVariable(0);
        return tasks.status(id).orElseThrow(() -> HttpError.notFound("There is no task with the id [" + id + "]"));
    }

    private static ObjectNode object() {
        return JsonNodeFactory.instance.objectNode();
    }
}
