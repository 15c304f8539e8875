package henge.segment.intern;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import henge.segment.vector.Batch;
import henge.segment.vector.ConstantVector;
import henge.segment.vector.Dictionary;
import henge.segment.vector.DictionaryVector;
import henge.segment.vector.FlatVector;
import henge.segment.vector.ListVector;
import henge.segment.vector.Scratch;
import henge.segment.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// One thread's door to an [Interner]: gives the ordinals of a vector of any shape. A dictionary's entry is read and
/// hashed only the first time that its id is met.
public final class Coder {
    /// Added to the ordinals in a dictionary's map, so that 0 means "not looked up" and [Interner#ABSENT] fits too.
    static final int BIAS = 2;

    private static final int UNMAPPED = -BIAS;
    /// A map is not worth clearing for a dictionary with this many times more entries than rows.
    private static final int ENTRIES_PER_ROW = 16;

    private final Interner interner;
    private final boolean add;
    private final Scratch scratch = new Scratch();
    private @Nullable Coder entryCoder;
    private @Nullable Coder elementCoder;

    private @Nullable Dictionary dictionary;
    private long rowsOfDictionary;
    private int @Nullable [] map;
    private int[] ownMap = {};

    private Coder(Interner interner, boolean add) {
        this.interner = interner;
        this.add = add;
    }

    /// Gives new values new ordinals.
    public static Coder adding(Interner interner) {
        return new Coder(interner, !(interner instanceof RangeInterner));
    }

    /// Gives [Interner#ABSENT] for new values. Nothing may add to the interner meanwhile.
    public static Coder finding(Interner interner) {
        return new Coder(interner, false);
    }

    /// An ordinal per row, valid as long as `values` is and until the next call. Do not write to it.
    @CanIgnoreReturnValue
    public int[] encode(Vector values) {
        return switch (values) {
            case DictionaryVector ids -> encodeIds(ids);
            case ConstantVector constant -> {
                int ordinal = entryCoder().encode(constant.value())[0];
                int[] ordinals = scratch.ints(constant.size());
                Arrays.fill(ordinals, 0, constant.size(), ordinal);
                yield ordinals;
            }
            case ListVector lists -> {
                if (elementCoder == null) elementCoder = new Coder(((ListInterner) interner).elements, add);
                yield encodeFlat(ListInterner.spell(lists, elementCoder.encode(lists.elements()), scratch.child(0)));
            }
            case FlatVector flat -> encodeFlat(flat);
        };
    }

    private int[] encodeFlat(FlatVector values) {
        int[] ordinals = scratch.ints(values.size());
        if (add) {
            synchronized (interner) {
                interner.encode(values, true, ordinals, scratch);
            }
        } else {
            interner.encode(values, false, ordinals, scratch);
        }
        return ordinals;
    }

    @SuppressWarnings("ReferenceEquality") // Dictionaries are told apart by identity.
    private int[] encodeIds(DictionaryVector vector) {
        if (vector.dictionary() == interner) return vector.ids();
        int count = vector.size();
        int[] ids = vector.ids();
        int[] known = mapFor(vector);
        if (known == null) return entryCoder().encode(vector.dictionary().take(ids, count, scratch.child(1)));
        int[] ordinals = scratch.ints(count);
        if (lookUp(known, ids, count, ordinals)) {
            mapMissing(vector, known, ordinals);
            lookUp(known, ids, count, ordinals);
        }
        return ordinals;
    }

    /// Returns whether any id has not been mapped.
    @CanIgnoreReturnValue
    private static boolean lookUp(int[] known, int[] ids, int count, int[] ordinals) {
        int signs = 0;
        for (int i = 0; i < count; i++) {
            int entry = known[ids[i]];
            ordinals[i] = entry - BIAS;
            signs |= entry - 1;
        }
        return signs < 0;
    }

    /// Threads that share a kept map may both map an entry. They write the same ordinal.
    private void mapMissing(DictionaryVector vector, int[] known, int[] ordinals) {
        int[] missing = scratch.child(2).ints(vector.size());
        int[] recent = scratch.child(3).ints(Batch.ROWS);
        int count = 0;
        for (int i = 0; i < vector.size(); i++) {
            if (ordinals[i] != UNMAPPED) continue;
            // Drops most repeats. What is left in `recent` from earlier batches fails the test, or passes it rightly.
            int id = vector.ids()[i];
            int earlier = recent[id % Batch.ROWS];
            if (earlier < count && missing[earlier] == id) continue;
            recent[id % Batch.ROWS] = count;
            missing[count++] = id;
        }
        int[] found = entryCoder().encode(vector.dictionary().take(missing, count, scratch.child(1)));
        int mapped = 0;
        for (int i = 0; i < count; i++) {
            mapped += known[missing[i]] == 0 ? 1 : 0;
            known[missing[i]] = found[i] + BIAS;
        }
        interner.entriesMapped.add(mapped);
    }

    @SuppressWarnings("ReferenceEquality")
    private int @Nullable [] mapFor(DictionaryVector vector) {
        int entries = vector.dictionary().size();
        if (vector.dictionary() != dictionary) {
            dictionary = vector.dictionary();
            rowsOfDictionary = 0;
            map = add ? interner.keptMap(dictionary) : null;
        }
        rowsOfDictionary += vector.size();
        if (map != null && map.length >= entries) return map;
        if (rowsOfDictionary * ENTRIES_PER_ROW < entries) return null;
        // Not charged to the interner's budget, which may outlive this coder. The dictionary itself is larger.
        if (ownMap.length < entries) ownMap = new int[entries + entries / 2];
        else Arrays.fill(ownMap, 0);
        map = ownMap;
        return map;
    }

    private Coder entryCoder() {
        if (entryCoder == null) entryCoder = new Coder(interner, add);
        return entryCoder;
    }
}
