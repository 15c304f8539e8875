package henge.ingest.live;

import static java.util.Objects.requireNonNull;

import henge.ingest.catalog.RowSet;
import henge.ingest.catalog.TableVersion;
import henge.ingest.shape.Frame;
import henge.query.Execution;
import henge.query.plan.Assignment;
import henge.query.plan.Column;
import henge.query.plan.Expr;
import henge.query.plan.Exprs;
import henge.query.plan.Plan;
import henge.query.scan.RowIds;
import henge.query.schema.TableDefinition;
import henge.query.sql.Command;
import henge.segment.column.Rows;
import henge.segment.vector.Batch;
import henge.segment.vector.LongVector;
import henge.segment.vector.Scratch;
import henge.segment.vector.Selection;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/// One UPDATE or DELETE of a locked table. It deletes each row that it finds, and an UPDATE appends the row's
/// successor.
final class Modification {
    private final Transaction transaction;
    private final Execution execution;
    /// The version that the statement reads, whose slices the row ids count.
    private final TableVersion before;

    private final Plan source;
    private final @Nullable RowMaker successors;
    private final boolean changesKey;
    private final Map<Integer, RoaringBitmap> seen = new HashMap<>();
    private final Map<Integer, RoaringBitmap> toDelete = new HashMap<>();
    /// The rows whose keys successors have taken. Each must be found too before the statement ends.
    private final Map<Integer, RoaringBitmap> displaced = new HashMap<>();

    private long count;

    Modification(Command.Modify command, Transaction transaction, Execution execution) {
        this.transaction = transaction;
        this.execution = execution;
        TableVersion table = requireNonNull(transaction.lock(command.table(), execution::checkpoint));
        TableDefinition definition = table.definition();
        List<Assignment> read = new ArrayList<>(List.of(Assignment.identity(command.row())));
        List<Expr> values = Exprs.map(command.values(), value -> withoutSubquery(value, read));
        source = new Plan.Project(command.source(), read.stream().distinct().toList());
        successors = values.isEmpty() ? null : new RowMaker(definition, values, source.output());
        changesKey = !Collections.disjoint(definition.key(), command.setColumns());
        before = changesKey ? table.readyForKeys(0) : table;
    }

    /// Adds what the value needs to `read`. A subquery needs the engine, and all else is computed afterwards, where a
    /// failure can be traced to its row.
    private static Expr withoutSubquery(Expr value, List<Assignment> read) {
        if (Exprs.contains(value, Expr.Subquery.class::isInstance)) {
            read.add(new Assignment(new Column("value", value.type()), value));
            return read.getLast().column();
        }
        read.addAll(Exprs.map(List.copyOf(Exprs.inputs(value)), Assignment::identity));
        return value;
    }

    long run() {
        execution.run(source).forEach(this::add);
        flush();
        displaced.forEach(this::checkFound);
        return count;
    }

    private void add(Batch batch) {
        long[] ids = ((LongVector) batch.column(0).flatten(new Scratch())).values();
        int[] fresh = new int[batch.size()];
        int size = 0;
        for (int row = 0; row < batch.size(); row++) {
            int slice = RowIds.slice(ids[row]);
            if (!seen.computeIfAbsent(slice, _ -> new RoaringBitmap()).checkedAdd(RowIds.row(ids[row]))) continue;
            toDelete.computeIfAbsent(slice, _ -> new RoaringBitmap()).add(RowIds.row(ids[row]));
            fresh[size++] = row;
        }
        long first = count + 1;
        count += size;
        if (successors == null || size == 0) return;
        successors.add(new Selection().of(batch, fresh, size), row -> first + row);
        if (successors.isFull()) flush();
    }

    private void flush() {
        if (toDelete.isEmpty()) return;
        Frame rows = successors == null ? null : successors.take();
        if (rows != null && changesKey) displace(rows);
        List<RowSet> gone = new ArrayList<>();
        toDelete.forEach((slice, found) -> gone.add(before.rowSet(slice, found)));
        toDelete.clear();
        TableVersion table = requireNonNull(transaction.lock(before.name(), execution::checkpoint))
                .remembered()
                .without(gone);
        if (rows != null) {
            table = changesKey
                    ? Upserts.refusingRepeats(table, rows)
                    : Upserts.append(table, KeyedRows.of(table, rows));
        }
        // Rows that the statement may still find must stay where they are.
        transaction.write(table, before.tailEnd(), execution::checkpoint);
    }

    /// Frees the keys that these rows take. Their holders may be yet to come, as in `SET id = id + 1`.
    private void displace(Frame rows) {
        for (KeyFinder.Match match : KeyFinder.find(before, KeyedRows.of(before, rows))) {
            toDelete.computeIfAbsent(match.slice(), _ -> new RoaringBitmap()).add(match.rows());
            displaced.computeIfAbsent(match.slice(), _ -> new RoaringBitmap()).add(match.rows());
        }
    }

    private void checkFound(int slice, RoaringBitmap rows) {
        RoaringBitmap staying = RoaringBitmap.andNot(rows, seen.getOrDefault(slice, new RoaringBitmap()));
        if (staying.isEmpty()) return;
        Rows first = Rows.of(new int[] {staying.first()}, 1);
        throw Upserts.repeated(
                Exprs.map(
                        before.storedKey(),
                        name -> requireNonNull(before.source(slice).column(name))
                                .read(first, new Scratch())
                                .flatten(new Scratch())),
                0);
    }
}
