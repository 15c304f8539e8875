package henge.server.api;

import static java.util.Objects.requireNonNull;

import henge.query.druid.Spec;
import henge.query.druid.query.NativeQuery;
import henge.query.sql.BoundQuery;
import henge.segment.vector.Batch;
import henge.server.broker.Broker;
import henge.server.broker.QueryContext;
import henge.server.broker.RunningQuery;
import henge.server.http.Exchange;
import henge.server.http.Router;
import henge.server.result.NativeWriter;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.atomic.AtomicReference;

/// Runs and cancels native JSON queries.
public final class NativeRoutes {
    private final Broker broker;

    public NativeRoutes(Broker broker) {
        this.broker = broker;
    }

    public void addTo(Router router) {
        router.add("POST", "/druid/v2", this::run);
        router.add("DELETE", "/druid/v2/*", this::cancel);
    }

    /// Unlike for SQL, Druid accepts an id that is not running.
    private void cancel(Exchange exchange) {
        broker.cancel(exchange.pathVariable(0));
        exchange.replyEmpty(202);
    }

    private void run(Exchange exchange) throws IOException {
        Spec spec = Spec.parse(exchange.body()).required();
        QueryContext context = new QueryContext(spec.get("context"));
        String id = context.id("queryId").orElseGet(QueryContext::newId);
        exchange.setHeader("X-Druid-Query-Id", id);
        if (spec.get("queryType").text("").equals("segmentMetadata")) {
            exchange.reply(broker.describeSegments(id, spec));
            return;
        }
        AtomicReference<NativeQuery> translated = new AtomicReference<>();
        String text = new String(exchange.body(), StandardCharsets.UTF_8);
        NativeWriter writer;
        try (RunningQuery query = broker.start(context.request(id, text), tables -> {
            NativeQuery translation = NativeQuery.translate(spec, tables);
            translated.set(translation);
            return new BoundQuery(translation.plan(), translation.names());
        })) {
            exchange.onDisconnect(query::cancel);
            exchange.whileWaiting(query::checkpoint);
            exchange.setHeader("Content-Type", Exchange.JSON);
            writer = new NativeWriter(requireNonNull(translated.get()), exchange::write);
            for (Batch batch = query.next(); batch != null; batch = query.next()) writer.write(batch);
        }
        writer.finish();
    }
}
