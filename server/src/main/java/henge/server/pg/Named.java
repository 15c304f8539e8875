package henge.server.pg;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import henge.query.SqlState;
import java.util.HashMap;
import java.util.Map;

/// A session's prepared statements and portals. The empty name is that of the unnamed one, which any other replaces.
final class Named {
    private static final int MAX_STATEMENTS = 10_000;
    /// Each open one is a running query.
    private static final int MAX_PORTALS = 64;

    private final Map<String, Parsed> statements = new HashMap<>();
    private final Map<String, Portal> portals = new HashMap<>();

    void add(String name, Parsed statement) {
        if (!name.isEmpty() && statements.containsKey(name))
            throw SqlState.DUPLICATE_STATEMENT.error("There is already a prepared statement '" + name + "'");
        if (!name.isEmpty() && statements.size() >= MAX_STATEMENTS)
            throw SqlState.LIMIT_EXCEEDED.error("A session may keep " + MAX_STATEMENTS + " prepared statements");
        statements.put(name, statement);
    }

    void add(String name, Portal portal) {
        if (!name.isEmpty() && portals.containsKey(name))
            throw SqlState.DUPLICATE_CURSOR.error("There is already a cursor '" + name + "'");
        if (!name.isEmpty() && portals.size() >= MAX_PORTALS)
            throw SqlState.LIMIT_EXCEEDED.error("A transaction may keep " + MAX_PORTALS + " cursors");
        if (portals.put(name, portal) instanceof Portal replaced) replaced.close();
    }

    @CanIgnoreReturnValue
    Parsed statement(String name) {
        if (statements.get(name) instanceof Parsed statement) return statement;
        throw SqlState.UNDEFINED_STATEMENT.error("There is no prepared statement '" + name + "'");
    }

    @CanIgnoreReturnValue
    Portal portal(String name) {
        if (portals.get(name) instanceof Portal portal) return portal;
        throw SqlState.UNDEFINED_CURSOR.error("There is no cursor '" + name + "'");
    }

    void closeStatement(String name) {
        statements.remove(name);
    }

    void closeStatements() {
        statements.clear();
    }

    void closePortal(String name) {
        if (portals.remove(name) instanceof Portal portal) portal.close();
    }

    void closePortals() {
        portals.values().forEach(Portal::close);
        portals.clear();
    }
}
