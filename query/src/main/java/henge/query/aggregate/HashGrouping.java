package henge.query.aggregate;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import henge.query.plan.Accumulator;
import henge.query.plan.Column;
import henge.query.plan.Expr;
import henge.query.plan.Exprs;
import henge.query.plan.Plan;
import henge.query.plan.Supervisor;
import henge.segment.MemoryBudget;
import henge.segment.intern.Interner;
import henge.segment.vector.Batch;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Each thread hashes into [Groups] of its own.
///
/// A table that outgrows the processor's cache costs a miss for each row, and would have to be merged with the other
/// threads' afterwards. So once most rows make new groups, a thread stops looking them up, and holds them by partition.
/// Each partition is aggregated when it is read, from all threads' rows, in a table that is small and short-lived.
final class HashGrouping implements Grouping {
    private static final int MAX_CACHED_GROUPS = 1 << 16;
    /// With little memory, tables are kept smaller still.
    private static final int BYTES_PER_CACHED_GROUP = 1 << 13;
    /// A table may grow so many times larger as long as most rows find their group in it, or it needs no hashing.
    private static final int GROWTH_WHILE_CHEAP = 16;

    private final Plan.Aggregate plan;
    private final List<Numbering> keys;
    private final boolean mayPartition;
    private final Aggregation.Context context;
    private final Supervisor query;
    private final int cachedGroups;
    private final List<Store> stores = Collections.synchronizedList(new ArrayList<>());
    private final Supplier<List<@Nullable Numbering>> usedInputs = Suppliers.memoize(this::numberInputs);

    HashGrouping(
            Plan.Aggregate plan,
            List<Numbering> keys,
            boolean mayPartition,
            Aggregation.Context context,
            Supervisor query) {
        this.plan = plan;
        this.keys = keys;
        this.mayPartition = mayPartition;
        this.context = context;
        this.query = query;
        cachedGroups = Math.clamp(query.budget().limit() / BYTES_PER_CACHED_GROUP, 1, MAX_CACHED_GROUPS);
    }

    @Override
    public Stage newStore(Measures measures, MemoryBudget budget) {
        Store store = new Store(measures, budget);
        stores.add(store);
        return store;
    }

    private Groups newGroups(List<Numbering> someKeys, Measures measures, MemoryBudget budget) {
        Accumulator[] accumulators = measures.newAccumulators(value -> distinctOrdinals(value, budget), budget);
        return new Groups(Exprs.map(someKeys, key -> key.interner(budget)), measures, accumulators, budget);
    }

    private Interner distinctOrdinals(Expr value, MemoryBudget budget) {
        Numbering numbering = Numbering.of(value, value.type().single(), context);
        return numbering.shared() == null && context.rangeOrdinals(value) instanceof Interner range
                ? range
                : numbering.interner(budget);
    }

    /// Null for a column of the input that no measure reads.
    private List<@Nullable Numbering> numberInputs() {
        Set<Column> used = new HashSet<>();
        for (Plan.Measure measure : plan.measures()) {
            Exprs.addInputs(measure.call().filter(), used);
            for (Expr argument : measure.call().arguments()) Exprs.addInputs(argument, used);
        }
        List<@Nullable Numbering> inputs = new ArrayList<>();
        for (Column column : context.compiler().layout()) {
            inputs.add(used.contains(column) ? Numbering.of(column, column.type(), context) : null);
        }
        return inputs;
    }

    @Override
    public List<Part> finish() {
        return stores.stream().anyMatch(store -> store.groups == null) ? partitions() : groupingSets(mergeStores());
    }

    private Groups mergeStores() {
        stores.sort(
                Comparator.comparingInt(store -> -requireNonNull(store.groups).size()));
        Groups all = requireNonNull(stores.getFirst().groups);
        for (Store other : stores.subList(1, stores.size())) {
            requireNonNull(other.groups).mergeInto(all, allKeys(), query::checkpoint);
            other.dropGroups();
        }
        return all;
    }

    private List<Part> groupingSets(Groups finest) {
        List<Part> parts = new ArrayList<>();
        for (List<Integer> set : plan.groupingSets() == null
                ? List.of(allKeys())
                : plan.groupingSets().sets()) {
            Groups table = set.equals(allKeys()) ? finest : coarsen(finest, set);
            parts.add(new Part(parts.size(), table.size(), (_, _) -> table));
        }
        return parts;
    }

    private Groups coarsen(Groups finest, List<Integer> set) {
        Groups coarser = newGroups(Exprs.map(set, keys::get), stores.getFirst().measures, query.budget());
        finest.mergeInto(coarser, set, query::checkpoint);
        return coarser;
    }

    private List<Integer> allKeys() {
        return IntStream.range(0, keys.size()).boxed().toList();
    }

    private List<Part> partitions() {
        List<HeldRows> held = Exprs.map(stores, Store::sealed);
        List<Part> parts = new ArrayList<>();
        for (int index = 0; index < HeldRows.PARTITIONS; index++) {
            int partition = index;
            parts.add(new Part(
                    0,
                    rowCount(held, partition),
                    (measures, budget) -> aggregate(held, partition, measures.get(), budget)));
        }
        return parts;
    }

    private static long rowCount(List<HeldRows> held, int partition) {
        return held.stream().mapToLong(rows -> rows.count(partition)).sum();
    }

    private Groups aggregate(List<HeldRows> held, int partition, Measures measures, MemoryBudget budget) {
        Groups groups = newGroups(keys, measures, budget);
        groups.expect((int) Math.min(rowCount(held, partition), 2L * cachedGroups));
        for (HeldRows rows : held) rows.passTo(groups, partition);
        return groups;
    }

    private final class Store implements Stage {
        private final Measures measures;
        private final MemoryBudget budget;
        private final MemoryBudget groupsBudget;
        /// Null once it has been outgrown.
        private @Nullable Groups groups;

        private @Nullable HeldRows held;
        private long maxHeldBytes = query.budget().limit() / 3 / context.threads();

        Store(Measures measures, MemoryBudget budget) {
            this.measures = measures;
            this.budget = budget;
            groupsBudget = budget.child(Long.MAX_VALUE);
            groups = newGroups(keys, measures, groupsBudget);
        }

        @Override
        public void add(Batch keyValues, Batch payload, Payload kind) {
            if (groups == null) {
                held().add(keyValues, payload, kind);
                if (held().bytes() > maxHeldBytes) condense();
                return;
            }
            int before = groups.size();
            groups.add(keyValues, payload, kind);
            boolean mostAreNew = 2 * (groups.size() - before) > keyValues.size();
            if (mayPartition
                    && groups.size() > cachedGroups * (mostAreNew && !groups.isDirect() ? 1 : GROWTH_WHILE_CHEAP))
                holdGroups();
        }

        @Override
        public boolean hashesKeys() {
            return true;
        }

        @Override
        public void addToOneGroup(Batch keyValues, Batch rows) {
            if (groups != null) groups.addToOneGroup(keyValues, rows);
            else add(keyValues, rows, Payload.ROWS);
        }

        @Override
        public void finish() {
            if (groups == null
                    || (mayPartition && stores.size() > 1 && groups.size() > 2 * cachedGroups && !groups.isDirect()))
                sealed();
        }

        @CanIgnoreReturnValue
        HeldRows sealed() {
            holdGroups();
            held().seal();
            return held();
        }

        private HeldRows held() {
            if (held == null) held = newHeldRows();
            return held;
        }

        private HeldRows newHeldRows() {
            List<Numbering> states = new ArrayList<>();
            for (Plan.Measure measure : plan.measures())
                states.addAll(Exprs.map(measure.call().function().stateTypes(), Numbering::unshared));
            return new HeldRows(keys, usedInputs.get(), states, 2 * cachedGroups, budget.child(Long.MAX_VALUE));
        }

        private void holdGroups() {
            if (groups != null) groups.passTo(held(), query::checkpoint);
            dropGroups();
        }

        void dropGroups() {
            groups = null;
            groupsBudget.close();
        }

        /// Replaces the rows with the states of their groups, so that memory grows with the groups and not the rows.
        /// The first partition tells whether that is worth doing.
        private void condense() {
            HeldRows rows = sealed();
            HeldRows states = newHeldRows();
            for (int partition = 0; partition < HeldRows.PARTITIONS; partition++) {
                Groups table = aggregate(List.of(rows), partition, measures, groupsBudget);
                groupsBudget.close();
                if (partition == 0
                        && 2 * rows.bytesAsStates((double) table.size() / Math.max(1, rows.count(0))) > rows.bytes()) {
                    maxHeldBytes += maxHeldBytes / 2;
                    return;
                }
                table.passTo(states, query::checkpoint);
            }
            rows.close();
            held = states;
            maxHeldBytes = Math.max(maxHeldBytes, states.bytes() * 3 / 2);
        }
    }
}
