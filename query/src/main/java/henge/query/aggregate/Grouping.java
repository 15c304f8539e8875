package henge.query.aggregate;

import henge.segment.MemoryBudget;
import java.util.List;
import java.util.function.Supplier;

/// A way to keep groups, shared by the threads of one aggregate.
interface Grouping {
    /// The last stage of one thread.
    Stage newStore(Measures measures, MemoryBudget budget);

    /// The result, in parts that share no group. Called once, when all stores have finished.
    List<Part> finish();

    /// @param set which grouping set its groups belong to
    record Part(int set, long maxGroups, Opener opener) {}

    interface Opener {
        /// Does whatever work is left, on the thread that will read the groups.
        GroupTable open(Supplier<Measures> measures, MemoryBudget budget);
    }
}
