package henge.query.plan;

import henge.segment.vector.Batch;
import henge.segment.vector.Vector;
import java.util.Arrays;

/// One aggregate's states for all groups, indexed by dense group id, on one thread. Threads, grouping sets and
/// roll-up all combine their work through [#states] and [#merge].
///
/// Arguments and states come in any vector shape, and are borrowed. What is returned is valid until the next call.
public interface Accumulator {
    /// Makes room for groups below `groupCount`. A new group has seen no rows.
    void reserve(int groupCount);

    /// Adds row `i` of `arguments` to `groups[i]`.
    void add(int[] groups, Batch arguments);

    /// As [#add], if it has a faster way for so few groups. If not, it does nothing and returns false.
    ///
    /// @param present a bit for each of the groups, as [henge.segment.simd.FewGroups#present] gives them
    default boolean addToFew(int present, int[] groups, Batch arguments) {
        return false;
    }

    /// Adds all rows to one group.
    default void addAll(int group, Batch arguments) {
        int[] groups = new int[arguments.size()];
        Arrays.fill(groups, group);
        add(groups, arguments);
    }

    /// The partial states of the first `count` of `groups`, as [AggregateFunction#stateTypes] describes them.
    Batch states(int[] groups, int count);

    /// Merges row `i` of `states` into `groups[i]`, as if its rows came after those already there.
    void merge(int[] groups, Batch states);

    /// Merges the state of `theirs[i]` in another accumulator of the same aggregate into `groups[i]`.
    default void absorb(int[] groups, Accumulator other, int[] theirs, int count) {
        merge(groups, other.states(theirs, count));
    }

    /// The results of the first `count` of `groups`. Rows may still be added afterwards.
    Vector results(int[] groups, int count);
}
