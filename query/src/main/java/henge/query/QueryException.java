package henge.query;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;

/// A query failed for a reason that its author can understand.
public final class QueryException extends RuntimeException {
    public enum Category {
        /// The query, or a value that it met, is wrong.
        INVALID_INPUT,
        UNSUPPORTED,
        /// A stated limit, such as the memory budget, was passed.
        LIMIT_EXCEEDED,
        TIMEOUT,
        CANCELED
    }

    /// A place in a query's text. Both count from 1.
    public record Position(int line, int column) {}

    private final Category category;
    private final @Nullable SqlState state;
    private final transient @Nullable Position position;
    private long row;

    public QueryException(Category category, String message) {
        this(category, message, null);
    }

    public QueryException(Category category, String message, @Nullable Position position) {
        this(category, message, position, null);
    }

    public QueryException(Category category, String message, @Nullable Position position, @Nullable SqlState state) {
        super(message);
        this.state = state;
        this.category = category;
        this.position = position;
    }

    public static QueryException invalid(String message) {
        return new QueryException(Category.INVALID_INPUT, message);
    }

    /// Whether some value caused it, so that work on other rows, or in another order, may succeed.
    public boolean isAboutValues() {
        return category == Category.INVALID_INPUT;
    }

    /// The same failure, of a value that was to be stored.
    public QueryException inCell(long row, String column) {
        QueryException placed = requireNonNullElse(state, SqlState.DATA_EXCEPTION)
                .error("Row " + row + ", column '" + column + "': " + getMessage());
        placed.row = row;
        return placed;
    }

    /// The number of the row that [#inCell] named, or 0.
    public long row() {
        return row;
    }

    /// Null if the category says all that is known.
    public @Nullable SqlState state() {
        return state;
    }

    public Category category() {
        return category;
    }

    public @Nullable Position position() {
        return position;
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
