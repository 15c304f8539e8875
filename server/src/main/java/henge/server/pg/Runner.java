package henge.server.pg;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import henge.ingest.live.Transaction;
import henge.query.QueryException;
import henge.query.plan.Tables;
import henge.query.sql.BoundStatement;
import henge.query.sql.Command;
import henge.query.sql.Parameters;
import henge.query.sql.Prepared;
import henge.query.sql.SqlCall;
import henge.query.sql.SqlOptions;
import henge.query.sql.catalog.CatalogFunctions;
import henge.server.broker.Broker;
import henge.server.broker.RunningQuery;
import org.jspecify.annotations.Nullable;

/// Starts a session's statements on the broker, in its transaction and under its settings, and cancels them.
final class Runner {
    interface Binder {
        BoundStatement bind(SqlOptions options, Tables tables);
    }

    /// What a command did.
    record Outcome(Command command, long rows) {
        String tag() {
            return switch (command) {
                case Command.Insert _ -> "INSERT 0 " + rows;
                case Command.Modify _ -> command.tag() + " " + rows;
                case Command.CreateTable create when create.rows() != null -> "SELECT " + rows;
                default -> command.tag();
            };
        }
    }

    private final int sessionId;
    private final Broker broker;
    private final Settings settings;
    private final Transactions transactions;
    private long started;
    private volatile @Nullable RunningQuery current;
    private volatile boolean isCanceled;
    private volatile boolean isAbandoned;

    Runner(int sessionId, Broker broker, Settings settings, Transactions transactions) {
        this.sessionId = sessionId;
        this.broker = broker;
        this.settings = settings;
        this.transactions = transactions;
    }

    /// Binds a statement, to be read or only described.
    RunningQuery start(String text, Binder binder) {
        return start(text, transactions.forReading(), binder);
    }

    private RunningQuery start(String text, @Nullable Transaction transaction, Binder binder) {
        SqlOptions options = options();
        return watched(broker.start(request(text, transaction), tables -> binder.bind(options, tables)));
    }

    RunningQuery query(Prepared prepared, Parameters parameters) {
        return watched(broker.start(
                request(prepared.text(), transactions.forReading()),
                new SqlCall(prepared.text(), parameters, options(), prepared::bind)));
    }

    private SqlOptions options() {
        return SqlOptions.inPostgres(settings.zone(), transactions.startMicros(), this::setting);
    }

    private Broker.Request request(String text, @Nullable Transaction transaction) {
        checkpoint();
        return new Broker.Request(
                "pg-" + sessionId + "-" + ++started, text, settings.timeout(), settings.isOn("use_views"), transaction);
    }

    private RunningQuery watched(RunningQuery query) {
        watch(query);
        return query;
    }

    private @Nullable String setting(String name) {
        return switch (name) {
            case CatalogFunctions.SESSION_ID -> Integer.toString(sessionId);
            case CatalogFunctions.SETTING_NAMES -> Settings.titles();
            default -> settings.find(name);
        };
    }

    @CanIgnoreReturnValue
    Outcome command(String text, Binder binder) {
        try (RunningQuery running = start(text, transactions.forWriting(), binder)) {
            return new Outcome(requireNonNull(running.command()), running.execute());
        }
    }

    /// Makes a query the one that a cancellation is for.
    void watch(@Nullable RunningQuery query) {
        current = query;
        if (query != null && (isCanceled || isAbandoned)) query.cancel();
    }

    /// Once the client has all its answers, a cancellation has come too late.
    void rest() {
        current = null;
        isCanceled = false;
    }

    void checkpoint() {
        if (isCanceled || isAbandoned)
            throw new QueryException(QueryException.Category.CANCELED, "The query was cancelled");
    }

    /// For any thread.
    void cancel() {
        isCanceled = true;
        if (current instanceof RunningQuery query) query.cancel();
    }

    /// For any thread. Nothing runs after this.
    void abandon() {
        isAbandoned = true;
        cancel();
    }
}
