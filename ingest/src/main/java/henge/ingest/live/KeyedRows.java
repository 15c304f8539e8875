package henge.ingest.live;

import static java.util.Objects.requireNonNull;

import henge.ingest.catalog.Schema;
import henge.ingest.catalog.TableVersion;
import henge.ingest.shape.Frame;
import henge.query.plan.Exprs;
import henge.segment.Field;
import henge.segment.column.KeyIndex;
import henge.segment.vector.FlatVector;
import henge.segment.vector.ValueOrder;
import java.util.List;
import org.roaringbitmap.RoaringBitmap;

/// Rows that are about to be written, with what is known of their keys. Without a key there are no hashes or entries.
///
/// @param rows under their stored names
/// @param superseded those whose key a later one has too
record KeyedRows(Frame rows, List<FlatVector> key, long[] hashes, long[] entries, RoaringBitmap superseded) {
    /// @param named under the table's own names for its columns
    static KeyedRows of(TableVersion table, Frame named) {
        Schema schema = requireNonNull(table.schema());
        Frame rows = new Frame(
                Exprs.map(named.fields(), it -> new Field(schema.storedName(it.name()), it.type())),
                named.columns(),
                named.size());
        List<FlatVector> key = table.keyOf(rows);
        long[] hashes = key.isEmpty() ? new long[0] : KeyIndex.hashes(key);
        KeyedRows keyed = new KeyedRows(rows, key, hashes, KeyIndex.entries(hashes), new RoaringBitmap());
        int[] next = keyed.nextWithKey();
        for (int row = 0; row < next.length; row++) if (next[row] > 0) keyed.superseded.add(row);
        return keyed;
    }

    /// For each row the next that has its key, or 0.
    int[] nextWithKey() {
        int[] next = new int[entries.length];
        for (int at = 0; at < entries.length; at++) {
            int row = KeyIndex.row(entries[at]);
            for (int later = at + 1;
                    next[row] == 0
                            && later < entries.length
                            && KeyIndex.hash(entries[later]) == KeyIndex.hash(entries[at]);
                    later++) {
                if (areEqual(key, row, key, KeyIndex.row(entries[later]))) next[row] = KeyIndex.row(entries[later]);
            }
        }
        return next;
    }

    static boolean areEqual(List<FlatVector> left, int leftRow, List<FlatVector> right, int rightRow) {
        for (int part = 0; part < left.size(); part++) {
            if (ValueOrder.compare(left.get(part), leftRow, right.get(part), rightRow) != 0) return false;
        }
        return true;
    }
}
