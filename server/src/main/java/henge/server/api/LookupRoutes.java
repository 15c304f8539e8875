package henge.server.api;

import com.google.common.collect.Maps;
import henge.ingest.catalog.Lookups;
import henge.query.druid.Spec;
import henge.server.http.Exchange;
import henge.server.http.HttpError;
import henge.server.http.Router;
import java.util.Map;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;

/// Registers, lists and removes lookups.
public final class LookupRoutes {
    private static final String CONFIG = "/druid/coordinator/v1/lookups/config";
    private static final String STATUS = "/druid/coordinator/v1/lookups/status";

    /// A lookup can be queried as soon as its request is answered.
    private static final Map<String, Boolean> LOADED = Map.of("loaded", true);

    private final Lookups lookups;

    public LookupRoutes(Lookups lookups) {
        this.lookups = lookups;
    }

    public void addTo(Router router) {
        router.add("POST", CONFIG, this::putAll);
        router.add("POST", CONFIG + "/*/*", this::put);
        router.add("GET", CONFIG, exchange -> exchange.reply(lookups.tiers().propertyNames()));
        router.add("GET", CONFIG + "/all", exchange -> exchange.reply(lookups.tiers()));
        router.add("GET", CONFIG + "/*", this::list);
        router.add("GET", CONFIG + "/*/*", exchange -> exchange.reply(lookup(exchange)));
        router.add("DELETE", CONFIG + "/*", exchange -> remove(exchange, _ -> true));
        router.add("DELETE", CONFIG + "/*/*", exchange -> remove(exchange, exchange.pathVariable(1)::equals));
        router.add("GET", STATUS, this::status);
        router.add("GET", STATUS + "/*", exchange -> exchange.reply(status(tier(exchange))));
        router.add("GET", STATUS + "/*/*", exchange -> {
            lookup(exchange);
            exchange.reply(LOADED);
        });
    }

    private void putAll(Exchange exchange) {
        Spec tiers = Spec.parse(exchange.body()).required();
        lookups.put(
                Maps.toMap(tiers.fields(), tier -> Maps.toMap(tiers.get(tier).fields(), tiers.get(tier)::get)));
        exchange.reply(202, Exchange.JSON, exchange.body());
    }

    private void put(Exchange exchange) {
        lookups.put(Map.of(exchange.pathVariable(0), Map.of(exchange.pathVariable(1), Spec.parse(exchange.body()))));
        exchange.replyEmpty(202);
    }

    private void list(Exchange exchange) {
        boolean detailed =
                exchange.parameter("detailed").map(Boolean::parseBoolean).orElse(false);
        exchange.reply(detailed ? tier(exchange) : tier(exchange).propertyNames());
    }

    private void remove(Exchange exchange, Predicate<String> chosen) {
        if (!lookups.remove(exchange.pathVariable(0), chosen)) {
            throw HttpError.notFound("There is no such lookup in the tier [" + exchange.pathVariable(0) + "]");
        }
        exchange.replyEmpty(202);
    }

    private void status(Exchange exchange) {
        JsonNode tiers = lookups.tiers();
        exchange.reply(Maps.toMap(tiers.propertyNames(), tier -> status(tiers.path(tier))));
    }

    private static Map<String, Map<String, Boolean>> status(JsonNode tier) {
        return Maps.toMap(tier.propertyNames(), _ -> LOADED);
    }

    private JsonNode tier(Exchange exchange) {
        return child(lookups.tiers(), "tier", exchange.pathVariable(0));
    }

    private JsonNode lookup(Exchange exchange) {
        return child(tier(exchange), "lookup", exchange.pathVariable(1));
    }

    private static JsonNode child(JsonNode parent, String kind, String name) {
        return parent.optional(name).orElseThrow(() -> HttpError.notFound("There is no " + kind + " [" + name + "]"));
    }
}
