package henge.server.pg;

import org.jspecify.annotations.Nullable;
/// Rows on their way to the client, some at each step.

final class Delivery {
    /// What follows the rows.
    interface Ending {
        void write(long rows, boolean mayHaveMore);
    }

    private final Cursor cursor;
    private final @Nullable RowWriter writer;
    private final long limit;
    private final Ending ending;
    private long rows;

    /// @param writer null to pass over the rows
    Delivery(Cursor cursor, @Nullable RowWriter writer, long limit, Ending ending) {
        this.cursor = cursor;
        this.writer = writer;
        this.limit = limit;
        this.ending = ending;
    }

    /// Writes until the replies are full. Returns whether it has ended.
    boolean advance(Replies replies) {
        for (; rows < limit && !replies.isFull(); rows++) {
            if (!cursor.next()) {
                ending.write(rows, false);
                return true;
            }
            if (writer != null) cursor.writeTo(writer);
        }
        if (rows == limit) ending.write(rows, true);
        return rows == limit;
    }
}
