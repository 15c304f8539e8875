package henge.server.pg;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import henge.query.SqlState;
import henge.query.sql.Dialect;
import henge.query.sql.Prepared;
import henge.query.sql.syntax.Control;
import henge.query.sql.syntax.Script;
import henge.server.broker.ResultColumn;
import henge.server.broker.RunningQuery;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The messages of the extended protocol.
final class ExtendedQueries {
    private final Replies replies;
    private final Named named;
    private final Portals portals;
    private final Runner runner;
    /// That of the last message, which an error's position is counted in.
    private String text = "";

    ExtendedQueries(Replies replies, Named named, Portals portals, Runner runner) {
        this.replies = replies;
        this.named = named;
        this.portals = portals;
        this.runner = runner;
    }

    String text() {
        return text;
    }

    void parse(Message body) {
        String name = body.string();
        text = body.string();
        List<Script.Piece> pieces = Script.of(text).all();
        if (pieces.size() > 1) throw SqlState.SYNTAX_ERROR.error("A prepared statement holds only one statement");
        Parsed statement = new Parsed(pieces.isEmpty() ? "" : pieces.getFirst().text());
        portals.enter(statement);
        List<@Nullable WireType> declared = new ArrayList<>();
        for (int left = body.count16(); left > 0; left--) declared.add(WireType.declared(body.int32()));
        statement.setTypes(settle(statement, declared));
        named.add(name, statement);
        replies.empty('1');
    }

    private List<WireType> settle(Parsed statement, List<@Nullable WireType> declared) {
        Prepared prepared = statement.control() instanceof Control.Declare it
                ? Prepared.of(it.query(), Dialect.POSTGRES)
                : statement.prepared();
        while (prepared != null && declared.size() < prepared.parameterCount()) declared.add(null);
        InferredTypes types = new InferredTypes(declared);
        if (prepared != null && declared.contains(null)) columns(prepared, types);
        return types.settled();
    }

    /// Binds a statement without running it.
    @CanIgnoreReturnValue
    private List<ResultColumn> columns(Prepared prepared, InferredTypes types) {
        try (RunningQuery described =
                runner.start(prepared.text(), (options, tables) -> prepared.bind(types, options, tables))) {
            return prepared.isExplain()
                    ? new Cursor(List.of(Portals.QUERY_PLAN), List.of()).columns()
                    : described.columns();
        }
    }

    void bind(Message body) {
        String name = body.string();
        Parsed statement = enter(named.statement(body.string()));
        named.add(name, new Portal(statement, body));
        replies.empty('2');
    }

    @CanIgnoreReturnValue
    private Parsed enter(Parsed statement) {
        text = statement.text();
        portals.enter(statement);
        return statement;
    }

    void describe(Message body) {
        if (isOfPortal(body)) {
            describe(named.portal(body.string()));
            return;
        }
        Parsed statement = enter(named.statement(body.string()));
        if (statement.prepared() instanceof Prepared prepared && prepared.isQuery()) {
            List<ResultColumn> columns = columns(prepared, new InferredTypes(statement.types()));
            statement.checkResult(columns);
            replies.describeParameters(statement.types());
            replies.describeRows(columns, new boolean[0]);
        } else {
            replies.describeParameters(statement.types());
            describe(new Portal(statement));
        }
    }

    private void describe(Portal portal) {
        enter(portal.statement());
        if (portals.open(portal) instanceof Cursor rows)
            replies.describeRows(
                    rows.columns(), portal.resultFormats(rows.columns().size()));
        else replies.empty('n');
    }

    void execute(Message body) {
        Portal portal = named.portal(body.string());
        int limit = body.int32();
        enter(portal.statement());
        portals.execute(portal, limit > 0 ? limit : Long.MAX_VALUE);
    }

    void close(Message body) {
        if (isOfPortal(body)) named.closePortal(body.string());
        else named.closeStatement(body.string());
        replies.empty('3');
    }

    private static boolean isOfPortal(Message body) {
        char kind = body.character();
        if (kind != 'P' && kind != 'S')
            throw SqlState.PROTOCOL_VIOLATION.error("'" + kind + "' is neither a portal nor a statement");
        return kind == 'P';
    }
}
