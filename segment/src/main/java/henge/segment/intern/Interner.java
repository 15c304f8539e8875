package henge.segment.intern;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.MapMaker;
import com.google.common.math.LongMath;
import henge.segment.MemoryBudget;
import henge.segment.vector.Dictionary;
import henge.segment.vector.FlatVector;
import henge.segment.vector.Scratch;
import henge.segment.vector.Type;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/// The distinct values of one type, each with an ordinal. Null is always 0, and the others follow in order of
/// arrival. It is the dictionary of those ordinals too. A [Coder] adds to it and looks values up.
///
/// Threads may add and take at once: each call locks it for a batch. Only finding takes no lock, and so is for an
/// interner that is no longer added to.
public abstract sealed class Interner implements Dictionary
        permits NumberInterner, RangeInterner, TextInterner, ListInterner, ObjectInterner {
    public static final int NULL = 0;
    public static final int ABSENT = LongTable.ABSENT;

    private static final int MAX_SPAN = 1 << 28;
    private static final int TRIAL_ENTRIES = 100_000;
    private static final int TRIAL_DICTIONARIES = 5;
    private static final double MAX_NEW_SHARE = 0.75;

    final MemoryBudget budget;
    final LongAdder entriesMapped = new LongAdder();
    private @Nullable ConcurrentMap<Dictionary, int[]> keptMaps;

    Interner(MemoryBudget budget) {
        this.budget = budget;
    }

    public static Interner of(Type type, MemoryBudget budget) {
        return switch (type.layout()) {
            case LONG -> new NumberInterner(false, budget);
            case DOUBLE -> new NumberInterner(true, budget);
            case TEXT -> new TextInterner(budget);
            case LIST -> new ListInterner(of(type.elementType(), budget), budget);
            case OBJECT -> new ObjectInterner(budget);
        };
    }

    /// An interner that outlives queries. It remembers the ordinals of each stored dictionary's entries for as long as
    /// that dictionary is in use, so a later query maps ids to ordinals without reading a value.
    public static Interner lasting(Type type, MemoryBudget budget) {
        Interner interner = of(type, budget);
        interner.keepMaps();
        return interner;
    }

    /// An interner that is sure to meet only the longs from `least` to `most`. It has them all from the start, so its
    /// size is not the number that it has met. Null if they are too many.
    public static @Nullable Interner ofRange(long least, long most) {
        long span = LongMath.saturatedSubtract(most, least);
        return span >= 0 && span <= MAX_SPAN ? new RangeInterner(least, (int) span) : null;
    }

    /// An interner of lists whose elements have their ordinals from another.
    public static Interner ofLists(Interner elements, MemoryBudget budget) {
        return new ListInterner(elements, budget);
    }

    final boolean isLasting() {
        return keptMaps != null;
    }

    /// Whether it has mapped several dictionaries' worth of entries, and most were new to it.
    public final boolean seldomRepeats() {
        int largest = 0;
        for (int[] map : requireNonNull(keptMaps).values()) largest = Math.max(largest, map.length);
        long mapped = entriesMapped.sum();
        return mapped > Math.max(TRIAL_ENTRIES, (long) TRIAL_DICTIONARIES * largest) && size() > MAX_NEW_SHARE * mapped;
    }

    /// Makes room for about so many values.
    void expect(int values) {}

    @Override
    public final int nullId() {
        return NULL;
    }

    void keepMaps() {
        keptMaps = new MapMaker().weakKeys().makeMap();
    }

    /// The kept ordinals of a dictionary's entries, each plus [Coder#BIAS], or null if none are kept for it.
    final int @Nullable [] keptMap(Dictionary dictionary) {
        if (keptMaps == null || !dictionary.isStored()) return null;
        return keptMaps.computeIfAbsent(dictionary, stored -> budget.grow(new int[0], stored.size()));
    }

    /// Writes each value's ordinal. A new value is added, or else is [#ABSENT]. The caller holds the lock to add.
    abstract void encode(FlatVector values, boolean add, int[] ordinals, Scratch scratch);
}
