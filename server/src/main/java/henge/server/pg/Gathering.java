package henge.server.pg;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import henge.query.QueryException;
import henge.query.SqlState;
import henge.query.sql.InsertTemplate;
import henge.query.sql.Prepared;
import henge.segment.vector.Batch;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Executions of one prepared INSERT that have been answered, but not yet carried out. They run as one statement.
///
/// Their answers stay in the replies until it has. If a row then fails, the answers from its execution on are taken
/// back, and the client sees just what it would have, had each run by itself.
final class Gathering {
    private final Prepared prepared;
    private final List<WireType> types;
    private final int width;
    private final int rowsEach;
    private final String tag;
    private final RowColumns rows;
    /// Where the answer to each execution starts.
    private final IntArrayList answers = new IntArrayList();

    private Gathering(Parsed statement, Prepared prepared, int width) {
        this.prepared = prepared;
        this.types = statement.types();
        this.width = width;
        rowsEach = types.size() / width;
        tag = "INSERT 0 " + rowsEach;
        rows = new RowColumns(types.subList(0, width));
    }

    /// Null unless all the rows of the statement can share one set of columns.
    static @Nullable Gathering of(Parsed statement) {
        if (!(statement.prepared() instanceof Prepared prepared
                && prepared.template() instanceof InsertTemplate template)) return null;
        List<WireType> types = statement.types();
        if (types.size() != prepared.parameterCount()) return null;
        for (int i = template.width(); i < types.size(); i++) {
            if (!types.get(i).type().equals(types.get(i % template.width()).type())) return null;
        }
        return new Gathering(statement, prepared, template.width());
    }

    /// Whether its executions can be answered ahead. If not, each must be written at once, to be counted.
    boolean countsEveryRow() {
        return requireNonNull(prepared.template()).countsEveryRow();
    }

    @SuppressWarnings("ReferenceEquality") // The same text gives the same parse.
    boolean takes(Parsed statement) {
        return statement.prepared() == prepared && statement.types().equals(types);
    }

    void add(Portal portal, ZoneId zone) {
        for (int i = 0; i < types.size(); i++) {
            try {
                portal.readValue(i, zone, rows.column(i % width));
            } catch (QueryException e) {
                throw requireNonNullElse(e.state(), SqlState.DATA_EXCEPTION)
                        .error("Parameter $" + (i + 1) + ": " + e.getMessage());
            }
        }
        rows.noteBytes(portal.valueBytes());
    }

    void answer(Replies replies) {
        answers.add(replies.size());
        replies.complete(tag);
    }

    boolean isFull() {
        return rows.isFull();
    }

    /// Returns how many rows were written.
    @CanIgnoreReturnValue
    long write(Runner runner, Replies replies) {
        Batch batch = rows.take();
        try {
            return runner.command(
                            prepared.text(), (options, tables) -> prepared.bind(rows.types(), batch, options, tables))
                    .rows();
        } catch (RuntimeException failure) {
            long row = failure instanceof QueryException query ? Math.max(0, query.row() - 1) : 0;
            if (!answers.isEmpty())
                replies.truncate(answers.getInt((int) Math.min(row / rowsEach, answers.size() - 1)));
            throw failure;
        }
    }
}
