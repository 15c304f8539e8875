package henge.server.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import henge.server.http.Router;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/// Whether the server is up, and what it is.
public final class StatusRoutes {
    private StatusRoutes() {}

    public static void addTo(Router router) {
        router.add("GET", "/status/health", exchange -> exchange.reply(true));
        router.add("GET", "/status", exchange -> exchange.reply(status()));

        // What health checks ask of Druid's processes. One node is all of them, and leads.
        router.add("GET", "/status/selfDiscovered", exchange -> exchange.replyEmpty(200));
        router.add("GET", "/status/selfDiscovered/status", exchange -> exchange.reply(Map.of("selfDiscovered", true)));
        for (String process : List.of("/druid/coordinator/v1", "/druid/indexer/v1")) {
            router.add("GET", process + "/isLeader", exchange -> exchange.reply(Map.of("leader", true)));
            router.add(
                    "GET",
                    process + "/leader",
                    exchange ->
                            exchange.reply(200, "text/plain", ("http://" + exchange.header("Host")).getBytes(UTF_8)));
        }
        for (String process : List.of("/druid/broker/v1", "/druid/historical/v1")) {
            router.add("GET", process + "/readiness", exchange -> exchange.replyEmpty(200));
        }
    }

    private static ObjectNode status() {
        Runtime runtime = Runtime.getRuntime();
        ObjectNode status = JsonNodeFactory.instance.objectNode().put("version", Version.NUMBER);
        status.putArray("modules");
        status.putObject("memory")
                .put("maxMemory", runtime.maxMemory())
                .put("totalMemory", runtime.totalMemory())
                .put("freeMemory", runtime.freeMemory())
                .put("usedMemory", runtime.totalMemory() - runtime.freeMemory());
        return status;
    }
}
