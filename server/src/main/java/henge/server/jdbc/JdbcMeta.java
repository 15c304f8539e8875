package henge.server.jdbc;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import henge.ingest.shape.Frame;
import henge.query.QueryException;
import henge.query.plan.Exprs;
import henge.query.sql.Sql;
import henge.query.sql.SqlParameter;
import henge.server.broker.Broker;
import henge.server.broker.ResultColumn;
import henge.server.broker.RunningQuery;
import henge.server.broker.SqlQuery;
import henge.server.http.HttpError;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.calcite.avatica.AvaticaParameter;
import org.apache.calcite.avatica.AvaticaSeverity;
import org.apache.calcite.avatica.MetaImpl;
import org.apache.calcite.avatica.NoSuchStatementException;
import org.apache.calcite.avatica.QueryState;
import org.apache.calcite.avatica.remote.AvaticaRuntimeException;
import org.apache.calcite.avatica.remote.TypedValue;
import org.jspecify.annotations.Nullable;

/// Answers the calls of Avatica's protocol.
final class JdbcMeta extends MetaImpl {
    private static final AvaticaParameter ANY_PARAMETER =
            new AvaticaParameter(false, 0, 0, java.sql.Types.JAVA_OBJECT, "ANY", Object.class.getName(), "?");

    private final Broker broker;
    private final Connections connections;
    private final Function<Throwable, HttpError> errors;

    JdbcMeta(Broker broker, Connections connections, Function<Throwable, HttpError> errors) {
        super(null);
        this.broker = broker;
        this.connections = connections;
        this.errors = errors;
    }

    @Override
    public void openConnection(ConnectionHandle handle, @Nullable Map<String, String> info) {
        explained(() -> {
            connections.add(handle.id, new JdbcConnection(info == null ? Map.of() : info));
            return handle;
        });
    }

    @Override
    public void closeConnection(ConnectionHandle handle) {
        connections.remove(handle.id);
    }

    @Override
    public ConnectionProperties connectionSync(ConnectionHandle handle, ConnectionProperties changes) {
        return connections.get(handle.id).properties().merge(changes).setDirty(false);
    }

    @Override
    public Map<DatabaseProperty, Object> getDatabaseProperties(ConnectionHandle handle) {
        return Map.of();
    }

    @Override
    public StatementHandle createStatement(ConnectionHandle handle) {
        JdbcConnection client = connections.get(handle.id);
        return new StatementHandle(handle.id, explained(client::newStatement), null);
    }

    @Override
    public void closeStatement(StatementHandle handle) {
        connections.get(handle.connectionId).closeStatement(handle.id);
    }

    @Override
    public StatementHandle prepare(ConnectionHandle connectionHandle, String sql, long maxRows) {
        JdbcConnection client = connections.get(connectionHandle.id);
        Signature signature = explained(() -> describe(client, sql));
        StatementHandle handle = createStatement(connectionHandle);
        own(handle).prepare(sql, maxRows);
        return new StatementHandle(handle.connectionId, handle.id, signature);
    }

    /// The columns may depend on the parameters' types. Each execution describes them again.
    private Signature describe(JdbcConnection client, String sql) {
        int count = Sql.parameterCount(sql);
        List<SqlParameter> nulls = Collections.nCopies(count, new SqlParameter("NULL", null));
        try (RunningQuery query = broker.start(client.context().sql(sql, nulls))) {
            if (query.command() == null) return signature(sql, query.columns(), count);
            return Signature.create(
                    List.of(),
                    sql,
                    Collections.nCopies(count, ANY_PARAMETER),
                    CursorFactory.ARRAY,
                    StatementType.IS_DML);
        } catch (QueryException failure) {
            // Some places, such as LIMIT, do not take a null.
            if (count == 0) throw failure;
            return signature(sql, List.of(), count);
        }
    }

    private static Signature signature(String sql, List<ResultColumn> fields, int parameterCount) {
        List<AvaticaParameter> parameters = Collections.nCopies(parameterCount, ANY_PARAMETER);
        return Signature.create(JdbcValues.columns(fields), sql, parameters, CursorFactory.ARRAY, StatementType.SELECT);
    }

    @Override
    public ExecuteResult prepareAndExecute(
            StatementHandle handle, String sql, long maxRows, int firstFrameRows, PrepareCallback callback)
            throws NoSuchStatementException {
        statement(handle).prepare(sql, maxRows);
        return execute(handle, List.of(), firstFrameRows);
    }

    @Override
    public ExecuteResult execute(StatementHandle handle, List<TypedValue> values, int firstFrameRows)
            throws NoSuchStatementException {
        JdbcStatement statement = statement(handle);
        List<SqlParameter> parameters = explained(() -> Exprs.map(values, JdbcValues::parameter));
        return new ExecuteResult(List.of(run(handle, statement, parameters, firstFrameRows, false)));
    }

    private MetaResultSet run(
            StatementHandle handle, JdbcStatement statement, List<SqlParameter> parameters, int rows, boolean own) {
        JdbcConnection client = connections.get(handle.connectionId);
        return explained(() -> {
            SqlQuery query = client.context().sql(statement.sql(), parameters);
            RunningQuery running = broker.start(query);
            if (running.command() != null) {
                try (running) {
                    client.checkMayWrite();
                    statement.close();
                    return MetaResultSet.count(handle.connectionId, handle.id, running.execute());
                }
            }
            Frame first = statement.open(running, query.options().zone(), rows);
            Signature signature = signature(statement.sql(), running.columns(), parameters.size());
            return MetaResultSet.create(handle.connectionId, handle.id, own, signature, first);
        });
    }

    @Override
    public Frame fetch(StatementHandle handle, long offset, int rows) throws NoSuchStatementException {
        JdbcStatement statement = statement(handle);
        return explained(() -> {
            Frame frame = statement.fetch(offset, rows);
            if (frame == null) throw QueryException.invalid("The result was closed, or was left unread for too long");
            return frame;
        });
    }

    /// The driver asks this when the server has lost its statement. To say no would end its rows without an error.
    @Override
    public boolean syncResults(StatementHandle handle, QueryState state, long offset) {
        throw refusal("The result was lost with its connection. Run the query again");
    }

    @Override
    public MetaResultSet getCatalogs(ConnectionHandle handle) {
        return metadata(handle, MetadataQueries.CATALOGS, List.of());
    }

    @Override
    public MetaResultSet getTableTypes(ConnectionHandle handle) {
        return metadata(handle, MetadataQueries.TABLE_TYPES, List.of());
    }

    @Override
    public MetaResultSet getTypeInfo(ConnectionHandle handle) {
        return metadata(handle, MetadataQueries.TYPES, List.of());
    }

    @Override
    public MetaResultSet getSchemas(ConnectionHandle handle, @Nullable String catalog, Pat schema) {
        return metadata(handle, MetadataQueries.SCHEMAS, patterns(catalog, schema.s));
    }

    @Override
    public MetaResultSet getTables(
            ConnectionHandle handle, @Nullable String catalog, Pat schema, Pat table, @Nullable List<String> types) {
        List<SqlParameter> parameters = patterns(catalog, schema.s, table.s);
        parameters.add(new SqlParameter("ARRAY", types == null ? List.of("TABLE", "SYSTEM_TABLE") : types));
        return metadata(handle, MetadataQueries.TABLES, parameters);
    }

    @Override
    public MetaResultSet getColumns(
            ConnectionHandle handle, @Nullable String catalog, Pat schema, Pat table, Pat column) {
        return metadata(handle, MetadataQueries.COLUMNS, patterns(catalog, schema.s, table.s, column.s));
    }

    private static List<SqlParameter> patterns(@Nullable String... patterns) {
        List<SqlParameter> parameters = new ArrayList<>();
        for (String pattern : patterns) parameters.add(new SqlParameter("VARCHAR", pattern == null ? "%" : pattern));
        return parameters;
    }

    private MetaResultSet metadata(ConnectionHandle connectionHandle, String sql, List<SqlParameter> parameters) {
        StatementHandle handle = createStatement(connectionHandle);
        own(handle).prepare(sql, 0);
        return run(handle, own(handle), parameters, Integer.MAX_VALUE, true);
    }

    @Override
    public ExecuteBatchResult prepareAndExecuteBatch(StatementHandle handle, List<String> statements) {
        throw refusal("Avatica takes no batches here. The PostgreSQL port does");
    }

    @Override
    public ExecuteBatchResult executeBatch(StatementHandle handle, List<List<TypedValue>> rows) {
        return prepareAndExecuteBatch(handle, List.of());
    }

    @Override
    @Deprecated
    public ExecuteResult prepareAndExecute(StatementHandle handle, String sql, long maxRows, PrepareCallback callback)
            throws NoSuchStatementException {
        return prepareAndExecute(handle, sql, maxRows, -1, callback);
    }

    @Override
    @Deprecated
    public ExecuteResult execute(StatementHandle handle, List<TypedValue> values, long maxRows)
            throws NoSuchStatementException {
        return execute(handle, values, -1);
    }

    /// Each write commits by itself, so there is nothing to commit or roll back.
    @Override
    public void commit(ConnectionHandle handle) {}

    @Override
    public void rollback(ConnectionHandle handle) {}

    private JdbcStatement statement(StatementHandle handle) throws NoSuchStatementException {
        return connections.get(handle.connectionId).statement(handle);
    }

    /// A statement that was only just made.
    private JdbcStatement own(StatementHandle handle) {
        try {
            return statement(handle);
        } catch (NoSuchStatementException closed) {
            throw refusal("The connection was closed");
        }
    }

    @CanIgnoreReturnValue
    private <T> T explained(Supplier<T> action) {
        try {
            return action.get();
        } catch (RuntimeException failure) {
            HttpError error = errors.apply(failure);
            String state = error.status() == 400 ? "42000" : "HY000";
            throw new AvaticaRuntimeException(error.getMessage(), error.status(), state, AvaticaSeverity.ERROR);
        }
    }

    private static AvaticaRuntimeException refusal(String message) {
        return new AvaticaRuntimeException(message, 400, "0A000", AvaticaSeverity.ERROR);
    }
}
