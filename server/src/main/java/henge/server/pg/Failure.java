package henge.server.pg;

import static java.util.Objects.requireNonNullElse;

import henge.query.QueryException;
import henge.query.SqlState;
import henge.segment.MemoryBudget;
import henge.server.broker.Broker;

/// What a client is told of an error.
///
/// @param position in the text that the client sent, from 1; or 0
record Failure(SqlState state, String message, int position) {
    /// Drivers know this refusal by its code and its words, and prepare the statement again.
    static final String STALE_STATEMENT = "cached plan must not change result type";

    private static final System.Logger LOG = System.getLogger(Failure.class.getName());

    static Failure of(Throwable failure) {
        String message = String.valueOf(failure.getMessage());
        return switch (failure) {
            case QueryException query ->
                new Failure(requireNonNullElse(query.state(), state(query.category())), message, 0);
            case MemoryBudget.ExceededException _ -> new Failure(SqlState.OUT_OF_MEMORY, message, 0);
            case Broker.BusyException _ -> new Failure(SqlState.INSUFFICIENT_RESOURCES, message, 0);
            default -> {
                LOG.log(System.Logger.Level.ERROR, "A statement failed", failure);
                yield new Failure(SqlState.INTERNAL_ERROR, failure.toString(), 0);
            }
        };
    }

    /// @param script what the client sent, in which the statement that failed begins at `start`
    static Failure of(Throwable failure, String script, int start) {
        Failure plain = of(failure);
        if (!(failure instanceof QueryException query
                && query.position() instanceof QueryException.Position(int line, int column))) return plain;
        int lineStart = start;
        for (int i = 1; i < line; i++) lineStart = script.indexOf('\n', lineStart) + 1;
        // The client points at the place itself.
        String message = plain.message.replace(" (line " + line + ", column " + column + ")", "");
        return new Failure(plain.state, message, script.codePointCount(0, lineStart) + column);
    }

    private static SqlState state(QueryException.Category category) {
        return switch (category) {
            case INVALID_INPUT -> SqlState.DATA_EXCEPTION;
            case UNSUPPORTED -> SqlState.FEATURE_NOT_SUPPORTED;
            case LIMIT_EXCEEDED -> SqlState.LIMIT_EXCEEDED;
            case TIMEOUT, CANCELED -> SqlState.CANCELED;
        };
    }
}
