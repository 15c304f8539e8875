package henge.ingest.live;

import henge.ingest.catalog.TableVersion;
import henge.ingest.shape.Concatenation;
import henge.ingest.shape.Frame;
import henge.query.QueryException;
import henge.query.SqlState;
import henge.query.schema.TableDefinition;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The inserts of one transaction into one table that it has not locked. They can be applied to any version of it.
final class Pending {
    private final String table;
    private final TableDefinition definition;
    private final List<Frame> frames = new ArrayList<>();
    private long bytes;
    private @Nullable Applied latest;

    /// Kept, so that a transaction which inserts and reads in turn applies each row once.
    private record Applied(TableVersion base, int count, TableVersion result) {}

    Pending(String table, TableDefinition definition) {
        this.table = table;
        this.definition = definition;
    }

    /// @param rows in the order of the definition's columns
    void add(TableDefinition boundTo, Frame rows) {
        if (!boundTo.equals(definition)) throw changed(table);
        frames.add(rows);
        bytes += rows.bytes();
    }

    int count() {
        return frames.size();
    }

    long bytes() {
        return bytes;
    }

    void truncate(int count) {
        while (frames.size() > count) bytes -= frames.removeLast().bytes();
        latest = null;
    }

    TableVersion appliedTo(@Nullable TableVersion base) {
        TableVersion checked = check(table, base, definition);
        Applied known =
                latest != null && latest.base.equals(checked) ? latest : new Applied(checked, 0, checked.remembered());
        List<Frame> fresh = frames.subList(known.count, frames.size());
        TableVersion result = fresh.isEmpty()
                ? known.result
                : Upserts.replacing(known.result, fresh.size() == 1 ? fresh.getFirst() : Concatenation.of(fresh));
        latest = new Applied(checked, frames.size(), result);
        return result;
    }

    /// The table, if rows that were made for this definition still fit it. Tasks may change the columns of their own
    /// tables at any time, and older rows stay readable.
    static TableVersion check(String name, @Nullable TableVersion table, TableDefinition boundTo) {
        if (table == null || (table.isDeclared() && !table.definition().equals(boundTo))) throw changed(name);
        return table;
    }

    private static QueryException changed(String table) {
        return SqlState.SERIALIZATION_FAILURE.error(
                "The table '" + table + "' was altered or dropped meanwhile. Nothing was written");
    }
}
