package henge.server.api;

import henge.ingest.catalog.Catalog;
import henge.ingest.catalog.SegmentInfo;
import henge.ingest.catalog.Snapshot;
import henge.query.time.Interval;
import henge.server.http.Exchange;
import henge.server.http.HttpError;
import henge.server.http.Router;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/// Lists and describes tables, which Druid calls datasources.
public final class DatasourceRoutes {
    private static final String BROKER = "/druid/v2/datasources";

    private final Catalog catalog;

    public DatasourceRoutes(Catalog catalog) {
        this.catalog = catalog;
    }

    public void addTo(Router router) {
        router.add("GET", BROKER, this::list);
        router.add("GET", BROKER + "/*", this::describe);
        router.add(
                "GET",
                BROKER + "/*/dimensions",
                exchange -> exchange.reply(columns(exchange, SegmentInfo::dimensions)));
        router.add("GET", BROKER + "/*/metrics", exchange -> exchange.reply(columns(exchange, SegmentInfo::metrics)));
    }

    private void list(Exchange exchange) {
        try (Snapshot snapshot = catalog.snapshot()) {
            exchange.reply(snapshot.tableNames());
        }
    }

    private void describe(Exchange exchange) {
        exchange.reply(new TreeMap<>(Map.of(
                "dimensions", columns(exchange, SegmentInfo::dimensions),
                "metrics", columns(exchange, SegmentInfo::metrics))));
    }

    private List<String> columns(Exchange exchange, Function<SegmentInfo, List<String>> kind) {
        Interval interval =
                exchange.parameter("interval").map(DatasourceRoutes::interval).orElse(Interval.ETERNITY);
        return segments(exchange).stream()
                .filter(segment -> segment.chunk().overlaps(interval))
                .flatMap(segment -> kind.apply(segment).stream())
                .distinct()
                .toList();
    }

    private List<SegmentInfo> segments(Exchange exchange) {
        try (Snapshot snapshot = catalog.snapshot()) {
            return snapshot.segments(exchange.pathVariable(0));
        }
    }

    private static Interval interval(String text) {
        try {
            return Interval.parse(text);
        } catch (IllegalArgumentException e) {
            throw HttpError.invalid(400, "The parameter interval is not valid: " + e.getMessage());
        }
    }
}
