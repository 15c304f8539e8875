package henge.server.pg;

import static java.util.Objects.requireNonNull;

import henge.query.SqlState;
import henge.query.sql.syntax.Control;

/// Carries out the statements about a session that have no rows.
record Controls(Replies replies, Settings settings, Transactions transactions, Named named, Runner runner) {
    /// Returns the statement's tag.
    String execute(Control control) {
        return switch (control) {
            case Control.Begin(var tag, var modes) -> {
                if (transactions.isExplicit())
                    replies.warn(SqlState.ACTIVE_TRANSACTION, "A transaction has already begun");
                modes.forEach(settings::set);
                yield done(tag, transactions::begin);
            }
            case Control.End(var commits) -> end(commits);
            case Control.Savepoint(var name) -> done("SAVEPOINT", () -> transactions.savepoint(name));
            case Control.Release(var name) -> done("RELEASE", () -> transactions.release(name));
            case Control.RollbackTo(var name) -> done("ROLLBACK", () -> transactions.rollbackTo(name));
            case Control.Change(var tag, var changes) -> done(tag, () -> changes.forEach(settings::set));
            case Control.Reset(var discards) -> discards ? discard() : done("RESET", settings::reset);
            case Control.Deallocate(var name) when name == null -> done("DEALLOCATE ALL", named::closeStatements);
            case Control.Deallocate(var name) -> {
                named.statement(requireNonNull(name));
                yield done("DEALLOCATE", () -> named.closeStatement(name));
            }
            case Control.Close(var name) when name == null -> done("CLOSE CURSOR ALL", named::closePortals);
            case Control.Close(var name) -> {
                named.portal(requireNonNull(name));
                yield done("CLOSE CURSOR", () -> named.closePortal(name));
            }
            case Control.Needless(var tag) -> tag;
            default -> throw new IllegalStateException(control + " has rows");
        };
    }

    private static String done(String tag, Runnable action) {
        action.run();
        return tag;
    }

    private String end(boolean commits) {
        if (!transactions.isExplicit()) replies.warn(SqlState.NO_ACTIVE_TRANSACTION, "No transaction has begun");
        if (!commits) return done("ROLLBACK", transactions::rollback);
        return transactions.commit(runner::checkpoint) ? "COMMIT" : "ROLLBACK";
    }

    private String discard() {
        if (transactions.isExplicit()) throw SqlState.ACTIVE_TRANSACTION.error("DISCARD ALL cannot run after BEGIN");
        settings.reset();
        named.closePortals();
        return done("DISCARD ALL", named::closeStatements);
    }
}
