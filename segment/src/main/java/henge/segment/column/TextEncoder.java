package henge.segment.column;

import henge.segment.MemoryBudget;
import henge.segment.intern.Coder;
import henge.segment.intern.Interner;
import henge.segment.vector.Dictionary;
import henge.segment.vector.DictionaryVector;
import henge.segment.vector.ListVector;
import henge.segment.vector.LongVector;
import henge.segment.vector.RowSorter;
import henge.segment.vector.Scratch;
import henge.segment.vector.TextVector;
import henge.segment.vector.Type;
import henge.segment.vector.Vector;
import henge.segment.vector.Vectors;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.IntStream;

/// Builds the dictionaries and index of one string column, and writes it as a [DictionaryColumn] or, if its values
/// seldom repeat, a [FlatTextColumn].
final class TextEncoder {
    /// Fewer rows than this always get a dictionary.
    private static final int MIN_FLAT_ROWS = 1024;

    private static final double NEAR_UNIQUE_SHARE = 0.9;
    private static final int SAMPLE_ROWS = 8192;
    /// A sample with fewer repeats than this spares the work of counting the whole column's.
    private static final double UNIQUE_SAMPLE_SHARE = 0.999;

    private final Output out;
    private final boolean indexed;

    TextEncoder(Output out, boolean indexed) {
        this.out = out;
        this.indexed = indexed;
    }

    void writeStrings(Vector values, int[] order) throws IOException {
        Interner strings = Interner.of(Type.VARCHAR, MemoryBudget.unlimited());
        int[] ordinals = isSampleUnique(values, order) ? null : intern(strings, values, order);
        if (ordinals == null || isNearUnique(strings, order.length)) {
            Columns.Encoding.FLAT_TEXT.write(out);
            FlatTextColumn.write(out, (TextVector) Columns.inOrder(values, order), indexed);
            return;
        }
        TextVector sorted = sort(strings, ordinals, ordinals.length);
        writeHead(sorted, IntStream.of(ordinals).anyMatch(id -> id == 0));
        writeIds(ordinals);
        out.writeBoolean(indexed);
        if (indexed) {
            ValueIndex.write(
                    out, ordinals.length, sorted.size(), Vectors.sequence(ordinals.length), ordinals, ordinals.length);
        }
    }

    Type writeLists(Vector values, int[] order) throws IOException {
        Interner lists = Interner.of(Type.MULTI_VARCHAR, MemoryBudget.unlimited());
        int[] listOfRow = intern(lists, values, order);
        ListVector distinct = (ListVector) lists.take(Vectors.sequence(lists.size()), lists.size(), new Scratch());
        DictionaryVector elements = (DictionaryVector) distinct.elements();
        if (IntStream.range(0, distinct.size()).allMatch(list -> distinct.length(list) <= 1)) {
            int[] ordinals = new int[order.length];
            Arrays.setAll(ordinals, row -> firstElement(distinct, listOfRow[row]));
            writeStrings(
                    new DictionaryVector(ordinals, elements.dictionary(), order.length),
                    IntStream.range(0, order.length).toArray());
            return Type.VARCHAR;
        }
        for (int row = 0; row < order.length; row++) {
            int list = listOfRow[row];
            if (distinct.length(list) <= 1 && firstElement(distinct, list) == Interner.NULL) listOfRow[row] = 0;
        }
        TextVector sorted = sort(elements.dictionary(), elements.ids(), elements.size());
        writeLists(sorted, distinct, listOfRow, isNearUnique(lists, order.length));
        return Type.MULTI_VARCHAR;
    }

    private void writeLists(TextVector sorted, ListVector distinct, int[] listOfRow, boolean nearUnique)
            throws IOException {
        int rowCount = listOfRow.length;
        ListVector cells = distinct.take(listOfRow, rowCount, new Scratch());
        int[] rows = new int[cells.offsets()[rowCount] + rowCount];
        int[] ids = new int[rows.length];
        int pairs = pairUp(cells, rows, ids);
        writeHead(sorted, IntStream.of(ids).limit(pairs).anyMatch(id -> id == 0));
        if (nearUnique) {
            ListDictionary.write(out, cells.offsets(), rowCount, valueIds(cells));
            out.writeBoolean(false);
        } else {
            // Shortest first: a loop over the dictionary then never mispredicts where a list ends.
            long[] lengths = new long[distinct.size()];
            Arrays.setAll(lengths, distinct::length);
            int[] byLength = RowSorter.sort(new LongVector(lengths, null, lengths.length));
            ListVector stored = distinct.take(byLength, byLength.length, new Scratch());
            ListDictionary.write(out, stored.offsets(), stored.size(), valueIds(stored));
            RowSorter.renumber(listOfRow, rowCount, byLength);
            writeIds(listOfRow);
        }
        out.writeBoolean(indexed);
        if (indexed) ValueIndex.write(out, rowCount, sorted.size(), rows, ids, pairs);
    }

    /// Lists each row with each of its value ids, or with 0 if it has none. Returns how many pairs there are.
    private static int pairUp(ListVector cells, int[] rows, int[] ids) {
        int[] valueIds = valueIds(cells);
        int[] offsets = cells.offsets();
        int pairs = 0;
        for (int row = 0; row < cells.size(); row++) {
            if (offsets[row] == offsets[row + 1]) rows[pairs++] = row;
            for (int at = offsets[row]; at < offsets[row + 1]; at++) {
                rows[pairs] = row;
                ids[pairs++] = valueIds[at];
            }
        }
        return pairs;
    }

    private void writeHead(TextVector sorted, boolean hasNulls) throws IOException {
        Columns.Encoding.DICTIONARY.write(out);
        out.writeBoolean(hasNulls);
        ValueDictionary.write(out, sorted);
    }

    private void writeIds(int[] ids) throws IOException {
        out.writeBoolean(true);
        PackedInts.write(out, ids, ids.length);
    }

    /// The ordinal of each row in `order`.
    private static int[] intern(Interner interner, Vector values, int[] order) {
        Coder coder = Coder.adding(interner);
        if (order.length < values.size()) {
            return Arrays.copyOf(coder.encode(values.take(order, order.length, new Scratch())), order.length);
        }
        // All rows are wanted, so they are hashed where they lie and only their ordinals are moved.
        int[] unordered = coder.encode(values);
        int[] ordinals = new int[order.length];
        for (int row = 0; row < order.length; row++) ordinals[row] = unordered[order[row]];
        return ordinals;
    }

    /// Sorts a dictionary, whose null stays first, and changes `ordinals` to match.
    private static TextVector sort(Dictionary strings, int[] ordinals, int count) {
        int size = strings.size();
        TextVector unsorted = (TextVector) strings.take(Vectors.sequence(size), size, new Scratch());
        int[] order = RowSorter.sort(unsorted);
        RowSorter.renumber(ordinals, count, order);
        return unsorted.take(order, size, new Scratch());
    }

    private static boolean isSampleUnique(Vector values, int[] order) {
        if (order.length <= SAMPLE_ROWS) return false;
        int[] sample = new int[SAMPLE_ROWS];
        Arrays.setAll(sample, i -> order[(int) ((long) i * order.length / SAMPLE_ROWS)]);
        Interner strings = Interner.of(Type.VARCHAR, MemoryBudget.unlimited());
        Coder.adding(strings).encode(values.take(sample, SAMPLE_ROWS, new Scratch()));
        // The chance that a value's repeat is in the sample too falls with the share of rows that are sampled.
        double repeats = (SAMPLE_ROWS + 1.0 - strings.size()) / SAMPLE_ROWS * order.length / SAMPLE_ROWS;
        return strings.size() > UNIQUE_SAMPLE_SHARE * SAMPLE_ROWS && repeats < 1 - NEAR_UNIQUE_SHARE;
    }

    private static boolean isNearUnique(Interner distinct, int rowCount) {
        return rowCount >= MIN_FLAT_ROWS && distinct.size() > NEAR_UNIQUE_SHARE * rowCount;
    }

    private static int firstElement(ListVector lists, int list) {
        return lists.length(list) == 0 ? Interner.NULL : valueIds(lists)[lists.offsets()[list]];
    }

    private static int[] valueIds(ListVector lists) {
        return ((DictionaryVector) lists.elements()).ids();
    }
}
