package henge.segment.column;

import static java.util.Objects.requireNonNull;

import henge.segment.vector.Batch;
import henge.segment.vector.Dictionary;
import henge.segment.vector.DictionaryVector;
import henge.segment.vector.Scratch;
import henge.segment.vector.Type;
import henge.segment.vector.Vector;
import org.jspecify.annotations.Nullable;

/// Strings as ids in a sorted dictionary, with an optional index.
///
/// A multi-value column has a second level: a row holds the id of a list, and a list holds value ids. Whatever depends
/// on the list alone is then worked out once per distinct list. Where lists seldom repeat there are no list ids, and
/// each row is its own list.
public final class DictionaryColumn implements StoredColumn {
    private final Type type;
    private final ValueDictionary values;
    private final @Nullable ListDictionary lists;
    private final @Nullable PackedInts ids;
    private final @Nullable ValueIndex index;
    private final boolean hasNulls;

    /// Reads what [TextEncoder] wrote.
    DictionaryColumn(Type type, int rowCount, Input in) {
        this.type = type;
        hasNulls = in.readBoolean();
        values = new ValueDictionary(in);
        lists = type.isMulti() ? new ListDictionary(values, in) : null;
        ids = in.readBoolean() ? new PackedInts(in) : null;
        index = in.readBoolean() ? new ValueIndex(rowCount, in) : null;
    }

    @Override
    public Type type() {
        return type;
    }

    public ValueDictionary values() {
        return values;
    }

    @Override
    public boolean mayHaveNulls() {
        return hasNulls;
    }

    /// The values or the lists. Null where each row is its own list.
    @Override
    public @Nullable Dictionary entries() {
        return ids == null ? null : lists == null ? values : lists;
    }

    /// The rows by value id. A null cell is listed under id 0, as a null element is.
    public @Nullable ValueIndex index() {
        return index;
    }

    /// In a single-valued column, keeps the rows whose id is from `fromId` up to `toId`.
    public void retainIds(RowBits rows, int fromId, int toId, Scratch scratch) {
        for (int block = rows.from() / Batch.ROWS; block * Batch.ROWS < rows.to(); block++) {
            int from = Math.max(rows.from(), block * Batch.ROWS);
            int to = Math.min(rows.to(), (block + 1) * Batch.ROWS);
            requireNonNull(ids).retainBetween(rows, from, to, fromId, toId - 1, scratch);
        }
    }

    @Override
    public Vector read(Rows rows, Scratch scratch) {
        if (ids == null) return requireNonNull(lists).read(rows, scratch);
        return new DictionaryVector(ids.read(rows, scratch), requireNonNull(entries()), rows.count());
    }
}
