package henge.server.broker;

import henge.ingest.catalog.SegmentInfo;
import henge.ingest.task.RejectedRow;
import henge.ingest.task.TaskStatus;
import henge.query.function.library.Functions;
import henge.query.time.Timestamps;
import henge.segment.vector.Type;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import tools.jackson.databind.json.JsonMapper;

/// The `sys` schema. A single node has only segments that are in use, each held once, so many of Druid's flags are
/// constant.
public final class SysTables {
    /// The names by which Druid's listings know the one node and its tier.
    public static final String SERVER = "localhost";

    public static final String TIER = "_default_tier";

    static final Map<String, SystemTable<?>> ALL = Map.of(
            "segments",
            segments(),
            "tasks",
            tasks(),
            "rejected_rows",
            rejectedRows(),
            "queries",
            queries(),
            "query_log",
            queryLog(),
            "views",
            SysViews.table(),
            "functions",
            functions(),
            "servers",
            servers(),
            "server_segments",
            serverSegments(),
            "supervisors",
            supervisors());

    private SysTables() {}

    private static SystemTable<SegmentInfo> segments() {
        return new SystemTable<>(SysTables::allSegments)
                .text("segment_id", SegmentInfo::id)
                .text("datasource", SegmentInfo::table)
                .text("start", segment -> Timestamps.format(segment.chunk().start()))
                .text("end", segment -> Timestamps.format(segment.chunk().end()))
                .number("size", SegmentInfo::size)
                .text("version", segment -> Timestamps.format(segment.version()))
                .number("partition_num", SegmentInfo::partition)
                .number("num_replicas", _ -> 1)
                .number("num_rows", SegmentInfo::liveRows)
                .number("is_active", _ -> true)
                .number("is_published", _ -> true)
                .number("is_available", _ -> true)
                .number("is_realtime", _ -> false)
                .number("is_overshadowed", _ -> false)
                .unused(Type.VARCHAR, "shard_spec")
                .text("dimensions", segment -> JsonMapper.shared().writeValueAsString(segment.dimensions()))
                .text("metrics", segment -> JsonMapper.shared().writeValueAsString(segment.metrics()))
                .unused(Type.VARCHAR, "last_compaction_state")
                .number("replication_factor", _ -> 1);
    }

    /// The one node, which is listed as a historical because that is where clients look for the size of the data.
    private static SystemTable<Schemas> servers() {
        return new SystemTable<Schemas>(List::of)
                .text("server", _ -> SERVER)
                .text("host", _ -> SERVER)
                .unused(Type.BIGINT, "plaintext_port")
                .number("tls_port", _ -> -1)
                .text("server_type", _ -> "historical")
                .text("tier", _ -> TIER)
                .number(
                        "curr_size",
                        schemas -> allSegments(schemas).stream()
                                .mapToLong(SegmentInfo::size)
                                .sum())
                .unused(Type.BIGINT, "max_size", "is_leader")
                .text(
                        "start_time",
                        _ -> Timestamps.format(Timestamps.ofMillis(
                                ManagementFactory.getRuntimeMXBean().getStartTime())));
    }

    private static SystemTable<SegmentInfo> serverSegments() {
        return new SystemTable<>(SysTables::allSegments)
                .text("server", _ -> SERVER)
                .text("segment_id", SegmentInfo::id);
    }

    /// Always empty. Monitoring tools ask for it.
    private static SystemTable<Object> supervisors() {
        return new SystemTable<>(_ -> List.of())
                .unused(Type.VARCHAR, "supervisor_id", "state", "detailed_state")
                .unused(Type.BIGINT, "healthy")
                .unused(Type.VARCHAR, "type", "source")
                .unused(Type.BIGINT, "suspended")
                .unused(Type.VARCHAR, "spec");
    }

    private static List<SegmentInfo> allSegments(Schemas schemas) {
        return schemas.snapshot().tableNames().stream()
                .flatMap(table -> schemas.snapshot().segments(table).stream())
                .toList();
    }

    private static SystemTable<TaskStatus> tasks() {
        return new SystemTable<>(schemas -> schemas.tasks().newestFirst())
                .text("task_id", TaskStatus::id)
                .text("group_id", TaskStatus::id)
                .text("type", TaskStatus::type)
                .text("datasource", TaskStatus::table)
                .text("created_time", task -> Timestamps.format(task.created()))
                .text("queue_insertion_time", task -> Timestamps.format(task.created()))
                .text("status", task -> task.state().status())
                .text("runner_status", task -> task.state().runnerStatus())
                .number("duration", task -> task.state().hasEnded() ? task.durationMillis() : null)
                .unused(Type.VARCHAR, "location", "host")
                .unused(Type.BIGINT, "plaintext_port", "tls_port")
                .text("error_msg", TaskStatus::error);
    }

    private static SystemTable<RunningQuery> queries() {
        return new SystemTable<>(schemas -> List.copyOf(schemas.queries()))
                .text("id", RunningQuery::id)
                .text("started_time", running -> Timestamps.format(Timestamps.ofMillis(running.startedMillis())))
                .text("query", RunningQuery::text)
                .number("rows_scanned", RunningQuery::rowsScanned);
    }

    private static SystemTable<RunningQuery.Finished> queryLog() {
        return new SystemTable<>(schemas -> List.copyOf(schemas.log()))
                .text("id", RunningQuery.Finished::id)
                .text("started_time", query -> Timestamps.format(Timestamps.ofMillis(query.startedMillis())))
                .text("query", RunningQuery.Finished::text)
                .column("duration_ms", Type.DOUBLE, RunningQuery.Finished::millis)
                .number("rows_scanned", RunningQuery.Finished::rowsScanned)
                .number("rows_returned", RunningQuery.Finished::rowsReturned);
    }

    private static SystemTable<Functions.Entry> functions() {
        return new SystemTable<>(_ -> Functions.inSql())
                .text("name", function -> function.name().toUpperCase(Locale.ROOT))
                .text(
                        "signatures",
                        function -> function.definitions().stream()
                                .map(definition ->
                                        function.name().toUpperCase(Locale.ROOT) + "(" + definition.parameters() + ")")
                                .distinct()
                                .collect(Collectors.joining("\n")))
                .text("topic", Functions.Entry::topic)
                .text("doc", Functions.Entry::doc)
                .number("is_aggregate", function -> Functions.isAggregate(function.name()));
    }

    private static SystemTable<RejectedRow> rejectedRows() {
        return new SystemTable<>(schemas -> schemas.tasks().rejectedRows())
                .text("task_id", RejectedRow::taskId)
                .text("datasource", RejectedRow::table)
                .text("file", RejectedRow::file)
                .number("line", rejected -> rejected.row().line())
                .number("is_kept", rejected -> rejected.row().kept())
                .text("reason", rejected -> rejected.row().reason())
                .text("input", rejected -> rejected.row().text());
    }
}
