package henge.server.jdbc;

import com.google.common.collect.Maps;
import henge.query.QueryException;
import henge.query.druid.Spec;
import henge.server.broker.QueryContext;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.calcite.avatica.ConnectionPropertiesImpl;
import org.apache.calcite.avatica.Meta;
import org.apache.calcite.avatica.NoSuchStatementException;

/// One client's settings and statements.
final class JdbcConnection implements AutoCloseable {
    private static final int MAX_STATEMENTS = 1024;

    private final QueryContext context;
    private final ConnectionPropertiesImpl properties = new ConnectionPropertiesImpl();
    private final Map<Integer, JdbcStatement> statements = new ConcurrentHashMap<>();
    private final AtomicInteger lastStatement = new AtomicInteger();

    /// @param info the driver's properties, which become the context of each query, less the credentials
    JdbcConnection(Map<String, String> info) {
        context =
                new QueryContext(Spec.of(Maps.filterKeys(info, key -> !key.equals("user") && !key.equals("password"))));
        // A wrong setting fails the connection, not its first query.
        context.sql("", List.of());
    }

    QueryContext context() {
        return context;
    }

    ConnectionPropertiesImpl properties() {
        return properties;
    }

    /// A write commits at once, which a client that expects to roll it back must not find out afterwards.
    void checkMayWrite() {
        if (Boolean.TRUE.equals(properties.isReadOnly())) throw QueryException.invalid("This connection is read-only");
        if (Boolean.FALSE.equals(properties.isAutoCommit())) {
            throw QueryException.invalid(
                    "Over Avatica each write commits by itself. Turn auto-commit on, or use the PostgreSQL port");
        }
    }

    int newStatement() {
        if (statements.size() >= MAX_STATEMENTS) {
            throw new QueryException(
                    QueryException.Category.LIMIT_EXCEEDED,
                    "The connection already has its limit of " + MAX_STATEMENTS + " open statements");
        }
        int id = lastStatement.incrementAndGet();
        statements.put(id, new JdbcStatement());
        return id;
    }

    JdbcStatement statement(Meta.StatementHandle handle) throws NoSuchStatementException {
        JdbcStatement statement = statements.get(handle.id);
        if (statement == null) throw new NoSuchStatementException(handle);
        return statement;
    }

    void closeStatement(int id) {
        JdbcStatement statement = statements.remove(id);
        if (statement != null) statement.close();
    }

    void closeAbandonedResults() {
        statements.values().forEach(JdbcStatement::closeIfAbandoned);
    }

    @Override
    public void close() {
        statements.keySet().forEach(this::closeStatement);
    }
}
