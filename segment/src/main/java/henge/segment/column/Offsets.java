package henge.segment.column;

import henge.segment.simd.Runs;
import henge.segment.vector.Scratch;
import henge.segment.vector.Vectors;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/// Where each of a number of strings or lists starts.
abstract sealed class Offsets permits EqualRuns, BlockOffsets {
    /// Some entries, as they will lie once they are put end to end, and where they lie now.
    ///
    /// @param offsets of each entry, from 0, and of the end
    /// @param first where the lowest entry starts
    /// @param span from there to the end of the highest
    /// @param starts of each entry, or null if they are end to end already
    record Spans(int count, int[] offsets, int first, int span, int @Nullable [] starts) {
        int length() {
            return offsets[count];
        }

        /// The positions of all their elements.
        Rows elements(Scratch scratch) {
            if (starts == null) return Rows.range(first, length());
            int[] positions = scratch.ints(length() + Runs.FILL_OVERRUN);
            Runs.fillSequences(offsets, starts, count, positions);
            return new Rows(first, span, length(), positions);
        }
    }

    static Offsets read(Input in) {
        return in.readBoolean() ? new EqualRuns(in) : new BlockOffsets(in);
    }

    static void write(Output out, int[] offsets, int size) throws IOException {
        boolean hasFewRuns = EqualRuns.suits(offsets, size);
        out.writeBoolean(hasFewRuns);
        if (hasFewRuns) EqualRuns.writeRuns(out, offsets, size);
        else BlockOffsets.writeBlocks(out, offsets, size);
    }

    abstract int size();

    /// Where an entry starts or, for [#size], where the last one ends.
    abstract int start(int entry);

    /// [#start] for `count` entries from `first` on.
    abstract void starts(int first, int count, int[] into);

    /// The offsets are the scratch's, and the starts its child 0's.
    final Spans spans(Rows rows, Scratch scratch) {
        int count = rows.count();
        int[] offsets = scratch.offsets(count);
        int[] chosen = rows.chosen();
        int first = start(rows.first());
        int span = start(rows.first() + rows.span()) - first;
        if (chosen == null) {
            starts(rows.first(), count + 1, offsets);
            for (int i = 0; i <= count; i++) offsets[i] -= first;
            return new Spans(count, offsets, first, span, null);
        }
        int[] starts = scratch.child(0).ints(count);
        long end = 0;
        for (int i = 0; i < count; i++) {
            starts[i] = start(chosen[i]);
            end += start(chosen[i] + 1) - starts[i];
            offsets[i + 1] = (int) end;
        }
        Vectors.checkBatchLength(end);
        return new Spans(count, offsets, first, span, starts);
    }
}
