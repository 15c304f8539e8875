package henge.query.scan;

import henge.segment.column.DictionaryColumn;
import henge.segment.column.FlatTextColumn;
import henge.segment.column.RowBits;
import henge.segment.column.StoredColumn;
import henge.segment.column.ValueIndex;
import henge.segment.vector.Scratch;
import henge.segment.vector.TextVector;
import henge.segment.vector.Type;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Applies a [ValueTest]. It finds the ids that match, and then takes the cheapest way to their rows: the index, a
/// scan of the packed ids, or the general one.
///
/// Costs are in units of setting one row's bit from the index.
final class StringFilter implements RowFilter {
    private static final int PACKED_IDS_PER_COST = 8;
    private static final int COST_PER_PICKED_ROW = 2;
    private static final int COST_PER_PICKED_LIST = 16;
    private static final int COST_PER_RANGE = 64;

    private final ValueTest test;
    private final IdMatcher matcher;
    private final @Nullable TextVector named;
    private final byte[] requiredText;
    private final RowFilter general;
    private final Scratch scratch = new Scratch();

    StringFilter(ValueTest test, RowFilter general) {
        this.test = test;
        this.matcher = new IdMatcher(test);
        this.named = test.none() ? null : test.namedValues();
        this.requiredText = test.requiredText();
        this.general = general;
    }

    @Override
    public void retain(SliceBatch slice, RowBits rows) {
        StoredColumn stored = slice.stored(test.column());
        boolean isText = stored != null && stored.type().single().equals(Type.VARCHAR);
        if (isText && stored instanceof DictionaryColumn column && retainByIds(column, rows)) return;
        if (isText && stored instanceof FlatTextColumn column) {
            if (lacksAll(column)) rows.clear();
            else column.text().retainMayContain(rows, requiredText, scratch);
        }
        general.retain(slice, rows);
    }

    private boolean lacksAll(FlatTextColumn column) {
        return named != null && IntStream.range(0, named.size()).noneMatch(i -> column.mayContain(named, i));
    }

    /// Returns false if the general way is cheaper.
    private boolean retainByIds(DictionaryColumn column, RowBits rows) {
        int left = rows.count();
        BitSet ids = matcher.match(column.values(), 2L * left);
        if (ids == null) return false;
        if (!column.mayHaveNulls()) ids.clear(0);
        boolean remove = test.none();
        int size = column.values().size();
        boolean isSingle = !column.type().isMulti();
        // With one value to a row, keeping some ids is removing the others.
        if (isSingle && ids.cardinality() > size / 2) {
            ids.flip(column.mayHaveNulls() ? 0 : 1, size);
            remove = !remove;
        }
        if (ids.isEmpty()) {
            if (!remove) rows.clear();
            return true;
        }
        RowBits holders = rowsHolding(column, runs(ids), rows, left);
        if (holders == null) return false;
        if (remove) rows.removeAll(holders);
        else rows.retainAll(holders);
        return true;
    }

    /// At least those of `rows` that hold one of the ids, and none of `rows` that does not.
    private @Nullable RowBits rowsHolding(DictionaryColumn column, int[] runs, RowBits rows, int left) {
        boolean isSingle = !column.type().isMulti();
        long generalCost = (long) left * (isSingle ? COST_PER_PICKED_ROW : COST_PER_PICKED_LIST);
        long scanCost = isSingle
                ? runs.length / 2 * Math.min(left, (long) (rows.to() - rows.from()) / PACKED_IDS_PER_COST)
                : Long.MAX_VALUE;
        ValueIndex index = column.index();
        RowBits holders = RowBits.none(rows.from(), rows.to());
        if (index != null && addIfCheaper(index, runs, Math.min(scanCost, generalCost), holders)) return holders;
        if (scanCost > generalCost) return null;
        for (int i = 0; i < runs.length; i += 2) {
            RowBits inRun = rows.copy();
            column.retainIds(inRun, runs[i], runs[i + 1], scratch);
            holders.addAll(inRun);
        }
        return holders;
    }

    private boolean addIfCheaper(ValueIndex index, int[] runs, long otherCost, RowBits rows) {
        List<ValueIndex.Holders> found = new ArrayList<>();
        long cost = (long) COST_PER_RANGE * runs.length / 2;
        for (int i = 0; i < runs.length && cost <= otherCost; i += 2) {
            found.add(index.holders(runs[i], runs[i + 1], rows.from(), rows.to()));
            cost += found.getLast().cost();
        }
        if (cost > otherCost) return false;
        for (ValueIndex.Holders holders : found) holders.addTo(rows, scratch);
        return true;
    }

    /// The start and end of each run of set bits.
    private static int[] runs(BitSet ids) {
        IntArrayList runs = new IntArrayList();
        for (int from = ids.nextSetBit(0); from >= 0; from = ids.nextSetBit(ids.nextClearBit(from))) {
            runs.add(from);
            runs.add(ids.nextClearBit(from));
        }
        return runs.toIntArray();
    }
}
