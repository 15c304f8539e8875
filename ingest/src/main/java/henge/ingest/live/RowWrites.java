package henge.ingest.live;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import henge.ingest.catalog.TableVersion;
import henge.ingest.shape.Frame;
import henge.query.Execution;
import henge.query.exec.Operator;
import henge.query.sql.Command;
import henge.segment.vector.Batch;
import java.util.function.ObjLongConsumer;

/// Carries out INSERT, UPDATE and DELETE. Each reads the table as it was before the statement.
record RowWrites(Transaction transaction, Execution execution) {
    long insert(Command.Insert command) {
        Command.OnConflict clause = command.onConflict();
        return execution.supervise(() -> {
            if (clause == null || Conflicts.replaces(clause, command.definition())) {
                return frames(
                        command,
                        (rows, _) ->
                                transaction.insert(command.table(), command.definition(), rows, execution::checkpoint));
            }
            Conflicts conflicts = new Conflicts(clause, command.definition());
            frames(command, (rows, first) -> {
                TableVersion table = Pending.check(
                        command.table(),
                        transaction.lock(command.table(), execution::checkpoint),
                        command.definition());
                transaction.write(conflicts.apply(table, rows, first), 0, execution::checkpoint);
            });
            return conflicts.written();
        });
    }

    /// Passes on the rows of an insert, with the number of the first of each frame. Returns how many there were.
    @CanIgnoreReturnValue
    private long frames(Command.Insert command, ObjLongConsumer<Frame> consumer) {
        RowMaker maker = new RowMaker(
                command.definition(), command.values(), command.source().output());
        Operator source = execution.run(command.source());
        long next = command.firstRow();
        for (boolean more = true; more; ) {
            Batch batch = source.next();
            more = batch != null;
            long first = next;
            if (batch != null) {
                maker.add(batch, row -> first + row);
                next += batch.size();
            }
            int size = maker.size();
            if (size > 0 && (!more || maker.isFull())) consumer.accept(maker.take(), next - size);
        }
        return next - command.firstRow();
    }

    long modify(Command.Modify command) {
        return execution.supervise(() -> new Modification(command, transaction, execution).run());
    }
}
