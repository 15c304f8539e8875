package henge.server.api;

import henge.ingest.Store;
import henge.ingest.catalog.SegmentChoice;
import henge.ingest.catalog.SegmentInfo;
import henge.ingest.catalog.Snapshot;
import henge.ingest.catalog.Timeline;
import henge.query.druid.Spec;
import henge.query.sql.Command;
import henge.server.broker.Broker;
import henge.server.broker.QueryContext;
import henge.server.broker.RunningQuery;
import henge.server.http.Exchange;
import henge.server.http.HttpError;
import henge.server.http.Router;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.ToIntBiFunction;

/// Marks segments unused and used, and starts their deletion.
public final class SegmentRoutes {
    private static final String COORDINATOR = "/druid/coordinator/v1/datasources/*";
    private static final String OVERLORD = "/druid/indexer/v1/datasources/*";

    private final Store store;
    private final Broker broker;
    private final Timeline timeline;

    /// [Timeline#markUsed] or [Timeline#markUnused].
    private interface Marking extends ToIntBiFunction<String, Predicate<SegmentInfo>> {}

    public SegmentRoutes(Store store, Broker broker) {
        this.store = store;
        this.broker = broker;
        timeline = new Timeline(store.catalog());
    }

    public void addTo(Router router) {
        for (String table : List.of(COORDINATOR, OVERLORD)) {
            router.add("DELETE", table, this::drop);
            router.add("POST", table, exchange -> mark(exchange, timeline::markUsed, _ -> true));
            router.add("POST", table + "/markUnused", exchange -> markChosen(exchange, timeline::markUnused));
            router.add("POST", table + "/markUsed", exchange -> markChosen(exchange, timeline::markUsed));
            router.add("DELETE", table + "/segments/*", exchange -> markOne(exchange, timeline::markUnused));
            router.add("POST", table + "/segments/*", exchange -> markOne(exchange, timeline::markUsed));
        }
        router.add("DELETE", COORDINATOR + "/intervals/*", this::kill);
    }

    private void drop(Exchange exchange) {
        // In Druid these narrow what is deleted, so to ignore them would drop more than was meant.
        if (exchange.has("interval") || exchange.has("kill")) {
            throw HttpError.invalid(
                    400, "The parameters interval and kill are not supported: this drops a whole table");
        }
        mark(exchange, (table, _) -> drop(table), _ -> true);
    }

    /// As DROP TABLE, which knows of views. Returns how many segments it had.
    private int drop(String table) {
        int segments;
        try (Snapshot snapshot = store.catalog().snapshot()) {
            segments = snapshot.segments(table).size();
        }
        Command command = new Command.Drop(Command.Kind.TABLE, List.of(table), true, false);
        try (RunningQuery running = broker.start(
                new QueryContext(Spec.of(Map.of())).request(QueryContext.newId(), command.tag()), _ -> command)) {
            running.execute();
        }
        return segments;
    }

    private void markChosen(Exchange exchange, Marking marking) {
        mark(exchange, marking, SegmentChoice.from(Spec.parse(exchange.body())));
    }

    private void mark(Exchange exchange, Marking marking, Predicate<SegmentInfo> chosen) {
        store.live().seal(exchange.pathVariable(0));
        int changed = marking.applyAsInt(exchange.pathVariable(0), chosen);
        exchange.reply(Map.of("numChangedSegments", changed, "segmentStateChanged", changed > 0));
    }

    private void markOne(Exchange exchange, Marking marking) {
        mark(exchange, marking, segment -> segment.id().equals(exchange.pathVariable(1)));
    }

    private void kill(Exchange exchange) {
        String interval = exchange.pathVariable(1).replace('_', '/');
        store.tasks()
                .submit(Spec.of(Map.of("type", "kill", "dataSource", exchange.pathVariable(0), "interval", interval)));
        exchange.replyEmpty(200);
    }
}
