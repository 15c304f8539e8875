package henge.segment.column;

import henge.segment.vector.Scratch;
import henge.segment.vector.Vectors;
import org.jspecify.annotations.Nullable;

/// The rows of a slice to read: `count` rows from `first` on or, if `chosen` is given, the first `count` of those.
///
/// @param span all rows lie from `first` up to `first + span`
public record Rows(int first, int span, int count, int @Nullable [] chosen) {
    public static Rows range(int first, int count) {
        return new Rows(first, count, count, null);
    }

    /// Rows in any order, possibly repeated.
    public static Rows of(int[] chosen, int count) {
        if (count == 0) return range(0, 0);
        if (Vectors.isRun(chosen, count)) return range(chosen[0], count);
        int least = Integer.MAX_VALUE;
        int most = 0;
        for (int i = 0; i < count; i++) {
            least = Math.min(least, chosen[i]);
            most = Math.max(most, chosen[i]);
        }
        return new Rows(least, most - least + 1, count, chosen);
    }

    /// Rows in ascending order, at least one.
    static Rows ascending(int[] chosen, int count) {
        int span = chosen[count - 1] - chosen[0] + 1;
        return new Rows(chosen[0], span, count, span == count ? null : chosen);
    }

    public int get(int index) {
        return chosen == null ? first + index : chosen[index];
    }

    /// The rows at some positions among these.
    public Rows select(int[] positions, int selected, Scratch scratch) {
        int[] rows = scratch.ints(selected);
        if (chosen == null) {
            for (int i = 0; i < selected; i++) rows[i] = first + positions[i];
        } else {
            for (int i = 0; i < selected; i++) rows[i] = chosen[positions[i]];
        }
        return new Rows(first, span, selected, rows);
    }

    /// All rows as an array, which the caller must not write to.
    public int[] toArray(Scratch scratch) {
        return chosen != null ? chosen : Vectors.sequence(first, count, scratch);
    }
}
