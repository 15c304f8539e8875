package henge.server.broker;

import henge.ingest.catalog.StoredTables;
import henge.query.exec.OptimizedPlan;
import henge.query.sql.BoundQuery;
import henge.query.sql.ClockReadings;
import henge.query.sql.SqlCall;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import org.jspecify.annotations.Nullable;

/// The plans of queries that come again while the tables stay as they are. A small query spends most of its time on
/// being planned. Only plans are kept, and every answer is computed from the rows.
final class KeptPlans {
    private static final int MAX_QUERIES = 256;
    private static final int MAX_TEXT_LENGTH = 16 << 10;

    /// Weak, since plans hold on to the rows of tails, and are cheap to make again.
    private volatile WeakReference<@Nullable Shelf> shelf = new WeakReference<>(null);

    /// @param readings of the clock, when it was bound
    record Kept(BoundQuery query, OptimizedPlan plan, List<@Nullable Object> readings) {}

    /// The plans for one state of the tables, the lookups and the views' parts.
    private record Shelf(StoredTables tables, long edition, ConcurrentMap<Object, Slot> slots) {
        @SuppressWarnings("ReferenceEquality") // Each change makes a new one.
        boolean isFor(StoredTables others, long otherEdition) {
            return tables.snapshot() == others.snapshot()
                    && tables.lookups() == others.lookups()
                    && edition == otherEdition;
        }
    }

    private static final class Slot {
        private volatile boolean isStudied;
        /// Once it has been studied, null for a statement whose plan cannot be kept.
        private volatile @Nullable ClockReadings clock;

        private volatile @Nullable Kept kept;
    }

    /// Null if the statement has to be bound in the usual way, as it has the first time that it comes.
    ///
    /// @param edition changes with the parts of views
    @Nullable
    Kept find(SqlCall call, boolean usesViews, Schemas schemas, long edition) {
        if (call.text().length() > MAX_TEXT_LENGTH) return null;
        Slot slot = slotOf(List.of(call.likeness(), usesViews), schemas.stored(), edition);
        if (slot == null) return null;
        if (!slot.isStudied) {
            // Without the system's tables, which change by themselves.
            slot.clock = ClockReadings.of(call, schemas.stored());
            slot.isStudied = true;
        }
        List<@Nullable Object> readings = slot.clock instanceof ClockReadings clock ? clock.at(call) : null;
        if (readings == null) return null;
        Kept kept = slot.kept;
        if (kept != null && kept.readings.equals(readings)) return kept;
        BoundQuery query = (BoundQuery) call.bind(schemas);
        kept = new Kept(query, OptimizedPlan.of(query.plan()), readings);
        slot.kept = kept;
        return kept;
    }

    /// Null the first time.
    private @Nullable Slot slotOf(Object key, StoredTables tables, long edition) {
        Shelf current = shelf.get();
        if (current == null || !current.isFor(tables, edition) || current.slots.size() > MAX_QUERIES) {
            current = new Shelf(tables, edition, new ConcurrentHashMap<>());
            shelf = new WeakReference<>(current);
        }
        return current.slots.putIfAbsent(key, new Slot());
    }
}
