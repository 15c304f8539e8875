package henge.server.api;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import henge.ingest.catalog.Catalog;
import henge.ingest.catalog.SegmentChoice;
import henge.ingest.catalog.SegmentInfo;
import henge.ingest.catalog.Snapshot;
import henge.query.druid.Spec;
import henge.query.plan.Exprs;
import henge.query.time.Interval;
import henge.server.broker.SysTables;
import henge.server.http.Exchange;
import henge.server.http.HttpError;
import henge.server.http.Router;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Predicate;

/// The coordinator's listings of tables, time chunks and segments. Most give names, or more with `simple` or `full`.
/// Druid tells what is loaded from what its metadata store holds, and here those are the same.
public final class SegmentListingRoutes {
    private static final String TABLES = "/druid/coordinator/v1/datasources";
    private static final String METADATA = "/druid/coordinator/v1/metadata/datasources";

    private final Catalog catalog;

    /// A reply about a table's segments, of which there is at least one.
    private interface Listing extends BiFunction<Exchange, List<SegmentInfo>, Object> {}

    public SegmentListingRoutes(Catalog catalog) {
        this.catalog = catalog;
    }

    public void addTo(Router router) {
        router.add("GET", TABLES, exchange -> exchange.reply(tables(exchange)));
        router.add("GET", TABLES + "/*", loaded(SegmentListingRoutes::table));
        router.add("GET", TABLES + "/*/tiers", loaded((_, _) -> List.of(SysTables.TIER)));
        router.add("GET", TABLES + "/*/intervals", loaded(SegmentListingRoutes::chunks));
        router.add("GET", TABLES + "/*/intervals/*", loaded(SegmentListingRoutes::within));
        router.add("GET", TABLES + "/*/segments", loaded(SegmentListingRoutes::segments));
        router.add("GET", TABLES + "/*/segments/*", loaded((exchange, all) -> SegmentJson.located(one(exchange, all))));
        router.add(
                "GET",
                TABLES + "/*/loadstatus",
                loaded((exchange, _) -> loadStatus(exchange, List.of(exchange.pathVariable(0)))));
        router.add(
                "GET",
                "/druid/coordinator/v1/loadstatus",
                exchange -> exchange.reply(loadStatus(exchange, List.copyOf(all().keySet()))));

        router.add("GET", METADATA, exchange -> exchange.reply(recordedTables(exchange)));
        router.add(
                "GET", METADATA + "/*", recorded((exchange, all) -> SegmentJson.table(exchange.pathVariable(0), all)));
        router.add("GET", METADATA + "/*/segments", recorded(SegmentListingRoutes::segments));
        router.add("POST", METADATA + "/*/segments", recorded(SegmentListingRoutes::overlapping));
        router.add(
                "GET",
                METADATA + "/*/segments/*",
                recorded((exchange, all) -> SegmentJson.describe(one(exchange, all))));
        router.add("GET", METADATA + "/*/unusedSegments", this::listUnused);
    }

    /// Answers 204 for an unknown table.
    private Router.Handler loaded(Listing listing) {
        return exchange -> {
            List<SegmentInfo> segments = used(exchange);
            if (segments.isEmpty()) exchange.replyEmpty(204);
            else exchange.reply(listing.apply(exchange, segments));
        };
    }

    /// Answers 404 for an unknown table.
    private Router.Handler recorded(Listing listing) {
        return exchange -> {
            List<SegmentInfo> segments = used(exchange);
            if (segments.isEmpty()) throw HttpError.notFound("There is no table [" + exchange.pathVariable(0) + "]");
            exchange.reply(listing.apply(exchange, segments));
        };
    }

    private List<SegmentInfo> used(Exchange exchange) {
        try (Snapshot snapshot = catalog.snapshot()) {
            return snapshot.segments(exchange.pathVariable(0));
        }
    }

    private Map<String, List<SegmentInfo>> all() {
        try (Snapshot snapshot = catalog.snapshot()) {
            return Maps.toMap(snapshot.tableNames(), snapshot::segments);
        }
    }

    private List<Object> tables(Exchange exchange) {
        List<Object> tables = new ArrayList<>();
        all().forEach((name, segments) -> {
            if (exchange.has("full")) tables.add(SegmentJson.table(name, segments));
            else if (exchange.has("simple"))
                tables.add(ImmutableMap.of("name", name, "properties", SegmentJson.summary(segments)));
            else tables.add(name);
        });
        return tables;
    }

    private Object recordedTables(Exchange exchange) {
        boolean withUnused = exchange.has("includeUnused") || exchange.has("includeDisabled");
        return withUnused ? catalog.namesWithUnused() : tables(exchange);
    }

    private static Object table(Exchange exchange, List<SegmentInfo> segments) {
        return exchange.has("full")
                ? SegmentJson.table(exchange.pathVariable(0), segments)
                : SegmentJson.summary(segments);
    }

    private static Object segments(Exchange exchange, List<SegmentInfo> segments) {
        return Exprs.map(segments, segment -> exchange.has("full") ? SegmentJson.describe(segment) : segment.id());
    }

    private static SegmentInfo one(Exchange exchange, List<SegmentInfo> segments) {
        String id = exchange.pathVariable(1);
        return segments.stream()
                .filter(segment -> segment.id().equals(id))
                .findFirst()
                .orElseThrow(() -> HttpError.notFound("There is no segment [" + id + "] in use"));
    }

    /// Newest first.
    private static Object chunks(Exchange exchange, List<SegmentInfo> segments) {
        Map<String, List<SegmentInfo>> chunks = new LinkedHashMap<>();
        for (SegmentInfo segment : segments.reversed()) {
            chunks.computeIfAbsent(segment.chunk().toString(), _ -> new ArrayList<>())
                    .add(segment);
        }
        if (exchange.has("full")) {
            return Maps.transformValues(
                    chunks,
                    each -> Maps.transformValues(Maps.uniqueIndex(each, SegmentInfo::id), SegmentJson::located));
        }
        return exchange.has("simple") ? Maps.transformValues(chunks, SegmentJson::totals) : chunks.keySet();
    }

    private static Object within(Exchange exchange, List<SegmentInfo> segments) {
        List<SegmentInfo> chosen =
                segments.stream().filter(enclosedBy(exchange.pathVariable(1))).toList();
        return exchange.has("full") || exchange.has("simple") ? chunks(exchange, chosen) : segments(exchange, chosen);
    }

    private static Object overlapping(Exchange exchange, List<SegmentInfo> segments) {
        List<Interval> wanted =
                Exprs.map(Spec.parse(exchange.body()).required().elements(), each -> each.parsed(Interval::parse));
        return segments(
                exchange,
                segments.stream()
                        .filter(segment -> wanted.stream().anyMatch(segment.chunk()::overlaps))
                        .toList());
    }

    /// In an address, an interval has `_` for its slash.
    private static Predicate<SegmentInfo> enclosedBy(String interval) {
        return SegmentChoice.byInterval(Spec.of(Map.of("interval", interval.replace('_', '/'))));
    }

    /// A segment can be queried from the moment it is committed: all are loaded, and none is left to load.
    private static Object loadStatus(Exchange exchange, List<String> tables) {
        if (exchange.has("full")) return Map.of(SysTables.TIER, Maps.toMap(tables, _ -> 0));
        return exchange.has("simple") ? Maps.toMap(tables, _ -> 0) : Maps.toMap(tables, _ -> 100.0);
    }

    private void listUnused(Exchange exchange) {
        for (String paging : List.of("limit", "lastSegmentId", "sortOrder")) {
            if (exchange.has(paging)) {
                throw HttpError.invalid(
                        400, "The parameter " + paging + " is not supported: all are listed, oldest first");
            }
        }
        exchange.reply(catalog.unused(exchange.pathVariable(0)).stream()
                .filter(exchange.parameter("interval")
                        .map(SegmentListingRoutes::enclosedBy)
                        .orElse(_ -> true))
                .map(segment -> Map.of("dataSegment", SegmentJson.describe(segment), "used", false))
                .toList());
    }
}
