package henge.server.api;

import henge.ingest.catalog.Retention;
import henge.query.druid.Spec;
import henge.server.http.Router;

/// Reads and sets retention rules.
public final class RuleRoutes {
    private static final String RULES = "/druid/coordinator/v1/rules";

    private RuleRoutes() {}

    public static void addTo(Router router, Retention retention) {
        router.add("GET", RULES, exchange -> exchange.reply(retention.all()));
        router.add(
                "GET",
                RULES + "/*",
                exchange -> exchange.reply(retention.of(exchange.pathVariable(0), exchange.has("full"))));
        router.add("POST", RULES + "/*", exchange -> {
            retention.set(exchange.pathVariable(0), Spec.parse(exchange.body()));
            exchange.replyEmpty(200);
        });
    }
}
