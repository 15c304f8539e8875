package henge.query.aggregate;

import henge.segment.MemoryBudget;
import henge.segment.intern.Coder;
import henge.segment.intern.Interner;
import henge.segment.vector.DictionaryVector;
import henge.segment.vector.ListVector;
import henge.segment.vector.Scratch;
import henge.segment.vector.Vector;
import henge.segment.vector.VectorBuilder;
import java.util.Arrays;

/// Collects one column in a form that any thread can read later: as table-wide ordinals where it has them, and
/// otherwise as values.
sealed interface HeldColumn {
    void append(Vector values);

    /// Valid until the next change.
    Vector view();

    void clear();

    static HeldColumn of(Numbering column, MemoryBudget budget) {
        if (column.shared() != null) return new Ordinals(column.shared(), budget);
        if (column.sharedElements() != null) return new Lists(new Ordinals(column.sharedElements(), budget), budget);
        return new Values(VectorBuilder.of(column.type(), budget));
    }

    record Values(VectorBuilder builder) implements HeldColumn {
        @Override
        public void append(Vector values) {
            builder.appendAll(values);
        }

        @Override
        public Vector view() {
            return builder.build();
        }

        @Override
        public void clear() {
            builder.truncate(0);
        }
    }

    final class Ordinals implements HeldColumn {
        private final Interner interner;
        private final Coder coder;
        private final MemoryBudget budget;
        private int[] ordinals = {};
        private int size;

        private Ordinals(Interner interner, MemoryBudget budget) {
            this.interner = interner;
            this.coder = Coder.adding(interner);
            this.budget = budget;
        }

        @Override
        public void append(Vector values) {
            ordinals = budget.grow(ordinals, size + values.size());
            System.arraycopy(coder.encode(values), 0, ordinals, size, values.size());
            size += values.size();
        }

        @Override
        public Vector view() {
            return new DictionaryVector(ordinals, interner, size);
        }

        @Override
        public void clear() {
            size = 0;
        }
    }

    final class Lists implements HeldColumn {
        private final Ordinals elements;
        private final MemoryBudget budget;
        private final Scratch scratch = new Scratch();
        private int[] offsets = {0};
        private boolean[] nulls = {};
        private int size;

        private Lists(Ordinals elements, MemoryBudget budget) {
            this.elements = elements;
            this.budget = budget;
        }

        @Override
        public void append(Vector values) {
            ListVector lists = (ListVector) values.flatten(scratch);
            int count = lists.size();
            offsets = budget.grow(offsets, size + count + 1);
            nulls = budget.grow(nulls, size + count);
            for (int row = 1; row <= count; row++) offsets[size + row] = elements.size + lists.offsets()[row];
            if (lists.nulls() == null) Arrays.fill(nulls, size, size + count, false);
            else System.arraycopy(lists.nulls(), 0, nulls, size, count);
            elements.append(lists.elements());
            size += count;
            elements.size = offsets[size];
        }

        @Override
        public Vector view() {
            return new ListVector(offsets, elements.view(), nulls, size);
        }

        @Override
        public void clear() {
            elements.clear();
            size = 0;
        }
    }
}
