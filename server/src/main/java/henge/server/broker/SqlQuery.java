package henge.server.broker;

import henge.query.sql.SqlOptions;
import henge.query.sql.SqlParameter;
import java.util.List;

/// SQL text with all that gives it meaning.
public record SqlQuery(Broker.Request request, List<SqlParameter> parameters, SqlOptions options) {
    /// By which it can be canceled. Several queries may share one.
    public String id() {
        return request.id();
    }

    public String text() {
        return request.text();
    }
}
