package henge.server.api;

import henge.query.druid.Spec;
import henge.segment.vector.Batch;
import henge.server.broker.Broker;
import henge.server.broker.RunningQuery;
import henge.server.http.Exchange;
import henge.server.http.HttpError;
import henge.server.http.Router;
import henge.server.result.ResultWriter;
import java.io.IOException;

/// Runs and cancels SQL.
public final class SqlRoutes {
    private final Broker broker;

    public SqlRoutes(Broker broker) {
        this.broker = broker;
    }

    public void addTo(Router router) {
        router.add("POST", "/druid/v2/sql", this::run);
        router.add("POST", "/druid/v2/sql/statements", _ -> {
            throw HttpError.notFound("Asynchronous statements are not supported. Post the query to /druid/v2/sql");
        });
        router.add("DELETE", "/druid/v2/sql/*", this::cancel);
    }

    private void run(Exchange exchange) throws IOException {
        SqlRequest request = SqlRequest.from(Spec.parse(exchange.body()));
        exchange.setHeader("X-Druid-SQL-Query-Id", request.query().id());
        exchange.setHeader("X-Druid-Query-Id", request.queryId());
        ResultWriter writer;
        try (RunningQuery query = broker.start(request.query())) {
            exchange.onDisconnect(query::cancel);
            exchange.whileWaiting(query::checkpoint);
            exchange.setHeader("Content-Type", request.result().format().contentType());
            if (request.result().header()) {
                exchange.setHeader("X-Druid-SQL-Header-Included", "yes");
            }
            writer = new ResultWriter(query.columns(), request.result(), exchange::write);
            for (Batch batch = query.next(); batch != null; batch = query.next()) {
                writer.write(batch);
            }
        }
        writer.finish();
    }

    private void cancel(Exchange exchange) {
        String id = exchange.pathVariable(0);
        if (!broker.cancel(id)) {
            throw HttpError.notFound("No query with the id [" + id + "] is running");
        }
        exchange.replyEmpty(202);
    }
}
