package henge.query.sql.syntax;

import static java.util.Objects.requireNonNullElse;

import henge.query.QueryException;
import henge.query.SqlState;
import java.util.function.Supplier;

/// Something wrong at one place in a query's text. Whoever holds the text turns the place into a line and a column.
public final class Mistake extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int at;
    private final SqlState state;

    /// @param at the number of code points before the place
    public Mistake(int at, String message) {
        this(at, SqlState.INVALID_STATEMENT, message);
    }

    public Mistake(int at, SqlState state, String message) {
        super(message, null, false, false);
        this.at = at;
        this.state = state;
    }

    /// The same mistake in a text that has `count` more code points at `place`.
    public Mistake afterInserting(int count, int place) {
        return at < place ? this : new Mistake(at + count, state, String.valueOf(getMessage()));
    }

    /// Runs `step`, and gives a place to any refusal that has none.
    public static <T> T locate(int at, Supplier<T> step) {
        try {
            return step.get();
        } catch (QueryException e) {
            if (e.category() == QueryException.Category.CANCELED || e.category() == QueryException.Category.TIMEOUT)
                throw e;
            throw new Mistake(at, requireNonNullElse(e.state(), SqlState.INVALID_STATEMENT), e.getMessage());
        }
    }

    /// The refusal for the author of `text`.
    public QueryException in(String text) {
        String before = text.substring(0, text.offsetByCodePoints(0, at));
        int line = 1 + (int) before.chars().filter(c -> c == '\n').count();
        int column = 1 + before.codePointCount(before.lastIndexOf('\n') + 1, before.length());
        return new QueryException(
                QueryException.Category.INVALID_INPUT,
                getMessage() + " (line " + line + ", column " + column + ")",
                new QueryException.Position(line, column),
                state);
    }
}
