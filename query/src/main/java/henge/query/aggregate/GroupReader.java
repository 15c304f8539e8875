package henge.query.aggregate;

import static java.util.Objects.requireNonNull;

import henge.query.plan.Column;
import henge.query.plan.Plan;
import henge.segment.MemoryBudget;
import henge.segment.vector.Batch;
import henge.segment.vector.LazyBatch;
import henge.segment.vector.Scratch;
import henge.segment.vector.Type;
import henge.segment.vector.Vector;
import henge.segment.vector.Vectors;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Reads finished groups as rows of a [Plan.Aggregate]'s output. A key stays an ordinal, and a measure is not worked
/// out, until someone asks for it.
public final class GroupReader extends LazyBatch {
    private final Plan.Aggregate plan;
    private final List<Column> output;
    private final Supplier<Grouping.@Nullable Part> parts;
    private final Supplier<Measures> measures;
    private final MemoryBudget partBudget;
    private final Scratch scratch = new Scratch();
    private @Nullable GroupTable table;
    private int set;
    private int nextGroup;
    private int[] groups = {};

    GroupReader(
            Plan.Aggregate plan,
            Supplier<Grouping.@Nullable Part> parts,
            Supplier<Measures> measures,
            MemoryBudget partBudget) {
        this.plan = plan;
        this.output = plan.output();
        this.parts = parts;
        this.measures = measures;
        this.partBudget = partBudget;
    }

    /// Moves to the next groups. Null after the last.
    public @Nullable Batch next() {
        while (table == null || nextGroup == table.size()) {
            table = null;
            partBudget.close();
            Grouping.Part part = parts.get();
            if (part == null) return null;
            table = part.opener().open(measures, partBudget);
            set = part.set();
            nextGroup = 0;
        }
        int count = Math.min(Batch.ROWS, table.size() - nextGroup);
        groups = Vectors.sequence(nextGroup, count, scratch);
        nextGroup += count;
        reset(count, output.size());
        return this;
    }

    @Override
    protected Vector load(int index, Scratch into) {
        return read(index, groups, size(), into);
    }

    @Override
    protected Vector load(int index, int[] rows, int count, Scratch into) {
        int[] chosen = into.ints(count);
        for (int i = 0; i < count; i++) chosen[i] = groups[rows[i]];
        return Vectors.copy(read(index, chosen, count, into.child(0)), into.child(1));
    }

    private Vector read(int index, int[] chosen, int count, Scratch into) {
        GroupTable open = requireNonNull(table);
        int keyCount = plan.keys().size();
        if (index == keyCount + plan.measures().size()) return Vectors.constant(Type.BIGINT, (long) set, count);
        if (index >= keyCount) return open.results(index - keyCount, chosen, count);
        int position = plan.groupingSets() == null
                ? index
                : plan.groupingSets().sets().get(set).indexOf(index);
        return position < 0
                ? Vectors.constant(output.get(index).type(), null, count)
                : open.key(position, chosen, count, into);
    }
}
