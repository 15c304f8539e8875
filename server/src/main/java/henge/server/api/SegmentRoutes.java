package henge.server.api;

import henge.ingest.catalog.Catalog;
import henge.ingest.catalog.SegmentChoice;
import henge.ingest.catalog.SegmentInfo;
import henge.ingest.task.Tasks;
import henge.query.druid.Spec;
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

    private final Catalog catalog;
    private final Tasks tasks;

    /// [Catalog#markUsed] or [Catalog#markUnused].
    private interface Marking extends ToIntBiFunction<String, Predicate<SegmentInfo>> {}

    public SegmentRoutes(Catalog catalog, Tasks tasks) {
        this.catalog = catalog;
        this.tasks = tasks;
    }

    public void addTo(Router router) {
        for (String table : List.of(COORDINATOR, OVERLORD)) {
            router.add("DELETE", table, this::drop);
            router.add("POST", table, exchange -> mark(exchange, catalog::markUsed, _ -> true));
            router.add("POST", table + "/markUnused", exchange -> markChosen(exchange, catalog::markUnused));
            router.add("POST", table + "/markUsed", exchange -> markChosen(exchange, catalog::markUsed));
            router.add("DELETE", table + "/segments/*", exchange -> markOne(exchange, catalog::markUnused));
            router.add("POST", table + "/segments/*", exchange -> markOne(exchange, catalog::markUsed));
        }
        router.add("DELETE", COORDINATOR + "/intervals/*", this::kill);
    }

    private void drop(Exchange exchange) {
        // In Druid these narrow what is deleted, so to ignore them would drop more than was meant.
        if (exchange.has("interval") || exchange.has("kill")) {
            throw HttpError.invalid(
                    400, "The parameters interval and kill are not supported: this drops a whole table");
        }
        mark(exchange, catalog::markUnused, _ -> true);
    }

    private static void markChosen(Exchange exchange, Marking marking) {
        mark(exchange, marking, SegmentChoice.from(Spec.parse(exchange.body())));
    }

    private static void mark(Exchange exchange, Marking marking, Predicate<SegmentInfo> chosen) {
        int changed = marking.applyAsInt(exchange.pathVariable(0), chosen);
        exchange.reply(Map.of("numChangedSegments", changed, "segmentStateChanged", changed > 0));
    }

    private static void markOne(Exchange exchange, Marking marking) {
        mark(exchange, marking, segment -> segment.id().equals(exchange.pathVariable(1)));
    }

    private void kill(Exchange exchange) {
        String interval = exchange.pathVariable(1).replace('_', '/');
        tasks.submit(Spec.of(Map.of("type", "kill", "dataSource", exchange.pathVariable(0), "interval", interval)));
        exchange.replyEmpty(200);
    }
}
