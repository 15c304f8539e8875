package henge.query.sql.syntax;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
/// A statement about a PostgreSQL session, which its connection carries out and no binder sees.

public sealed interface Control {
    /// Null if the text is some other statement.
    ///
    /// @throws henge.query.QueryException if it starts as one of these, and then goes wrong
    static @Nullable Control parse(String text) {
        try {
            return ControlParser.parse(text);
        } catch (Mistake mistake) {
            throw mistake.in(text);
        }
    }

    /// @param value null for the default
    /// @param isLocal whether it lasts only until the transaction ends
    record Setting(String name, @Nullable String value, boolean isLocal) {}

    record Begin(String tag, List<Setting> modes) implements Control {}

    record End(boolean commits) implements Control {}

    record Savepoint(String name) implements Control {}

    record Release(String name) implements Control {}

    record RollbackTo(String name) implements Control {}

    record Change(String tag, List<Setting> settings) implements Control {}

    /// @param discards whether it is DISCARD ALL, and not RESET ALL
    record Reset(boolean discards) implements Control {}

    /// Here and below, no name stands for all.
    record Show(@Nullable String name) implements Control {}

    record Deallocate(@Nullable String name) implements Control {}

    record Close(@Nullable String cursor) implements Control {}

    record Declare(String cursor, String query) implements Control {}

    /// @param moves whether the rows are only passed over
    record Fetch(String cursor, long rows, boolean moves) implements Control {}

    /// @param options by their names in small letters
    record CopyIn(List<Identifier> table, List<Identifier> columns, Map<String, String> options) implements Control {}

    record CopyOut(String query, Map<String, String> options) implements Control {}

    /// Upkeep that Henge does by itself, such as VACUUM.
    record Needless(String tag) implements Control {}
}
