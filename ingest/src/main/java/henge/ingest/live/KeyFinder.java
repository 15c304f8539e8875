package henge.ingest.live;

import static java.util.Objects.requireNonNull;

import com.google.common.math.LongMath;
import henge.ingest.catalog.TableVersion;
import henge.query.time.Timestamps;
import henge.segment.Slice;
import henge.segment.column.KeyIndex;
import henge.segment.column.NumberColumn;
import henge.segment.column.Rows;
import henge.segment.column.Sorted;
import henge.segment.vector.FlatVector;
import henge.segment.vector.LongVector;
import henge.segment.vector.RowSorter;
import henge.segment.vector.Scratch;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import org.roaringbitmap.RoaringBitmap;

/// Finds the rows of a table that have some keys.
///
/// The table's filter rules out nearly all new keys. The others are looked for first where their row's time says that
/// they would be, and only then in every other slice. So a key costs about one search however long the table's history
/// is, unless its row moves in time.
final class KeyFinder {
    /// @param rows of the slice
    /// @param wanted for each of those, the position of its key among the given ones
    record Match(int slice, int[] rows, int[] wanted) {}

    private final TableVersion table;
    private final List<String> keyNames;
    private final List<FlatVector> keys;
    private final long[] hashes;
    private final BitSet open = new BitSet();
    private final List<Match> matches = new ArrayList<>();
    private final IntArrayList rows = new IntArrayList();
    private final IntArrayList wanted = new IntArrayList();
    private final Scratch scratch = new Scratch();

    private KeyFinder(TableVersion table, KeyedRows given) {
        this.table = table;
        keyNames = table.storedKey();
        keys = given.key();
        hashes = given.hashes();
    }

    /// @param table ready for keys
    /// @return a slice may come twice; of given rows that share a key, only the last is matched
    static List<Match> find(TableVersion table, KeyedRows given) {
        KeyFinder finder = new KeyFinder(table, given);
        table.keyFilter().select(given.hashes()).forEach(finder.open::set);
        given.superseded().forEach((org.roaringbitmap.IntConsumer) finder.open::clear);
        if (given.rows().column(Slice.TIME) instanceof LongVector times) finder.searchByTime(times);
        int[] rest = finder.open.stream().toArray();
        for (int slice = table.sliceCount() - 1; slice >= 0 && !finder.open.isEmpty(); slice--)
            finder.search(slice, rest, 0, rest.length);
        return finder.matches;
    }

    private void searchByTime(LongVector times) {
        int[] candidates = open.stream().toArray();
        LongVector taken = times.take(candidates, candidates.length, new Scratch());
        long[] sorted = Arrays.copyOf(taken.values(), candidates.length);
        int[] order = RowSorter.sort(new LongVector(sorted, null, sorted.length));
        Arrays.setAll(sorted, i -> taken.values()[order[i]]);
        Arrays.setAll(order, i -> candidates[order[i]]);
        // Segments go by their start, and the few wide ones would otherwise be asked about every key.
        for (boolean wide : List.of(false, true)) {
            for (int slice = 0; slice < table.sliceCount() && !open.isEmpty(); slice++) {
                Slice source = table.source(slice);
                if (wide
                        != (slice >= table.segmentCount()
                                || source.maxTime() - Timestamps.MICROS_PER_DAY >= source.minTime())) continue;
                search(
                        slice,
                        order,
                        firstAtLeast(sorted, source.minTime()),
                        firstAtLeast(sorted, LongMath.saturatedAdd(source.maxTime(), 1)));
            }
        }
    }

    private static int firstAtLeast(long[] sorted, long time) {
        return Sorted.firstAtLeast(0, sorted.length, time, at -> sorted[at]);
    }

    private void search(int slice, int[] candidates, int from, int to) {
        if (from >= to) return;
        KeyIndex index = table.keyIndex(slice);
        IntPredicate mayHold = bounds(table.source(slice));
        rows.clear();
        wanted.clear();
        for (int i = from; i < to; i++) {
            if (open.get(candidates[i]) && mayHold.test(candidates[i])) index.find(hashes[candidates[i]], rows);
            while (wanted.size() < rows.size()) wanted.add(candidates[i]);
        }
        if (!rows.isEmpty()) confirm(slice);
    }

    /// Keys that count up leave each segment a range of its own, which spares the filter's false alarms the search.
    private IntPredicate bounds(Slice source) {
        if (!(keys.getFirst() instanceof LongVector numbers
                && source.column(keyNames.getFirst()) instanceof NumberColumn stored)) return _ -> true;
        long least = stored.minKey();
        long most = stored.maxKey();
        return key -> numbers.values()[key] >= least && numbers.values()[key] <= most;
    }

    /// Keeps the rows that are not deleted, and have the key itself and not just its hash.
    private void confirm(int slice) {
        Rows found = Rows.of(rows.elements(), rows.size());
        FlatVector[] stored = new FlatVector[keys.size()];
        Arrays.setAll(
                stored,
                part -> requireNonNull(table.source(slice).column(keyNames.get(part)))
                        .read(found, scratch.child(2 * part))
                        .flatten(scratch.child(2 * part + 1)));
        RoaringBitmap deleted = table.slice(slice).deleted();
        int count = 0;
        for (int i = 0; i < rows.size(); i++) {
            if ((deleted != null && deleted.contains(rows.getInt(i)))
                    || !KeyedRows.areEqual(Arrays.asList(stored), i, keys, wanted.getInt(i))) continue;
            open.clear(wanted.getInt(i));
            rows.set(count, rows.getInt(i));
            wanted.set(count++, wanted.getInt(i));
        }
        if (count > 0)
            matches.add(
                    new Match(slice, Arrays.copyOf(rows.elements(), count), Arrays.copyOf(wanted.elements(), count)));
    }
}
