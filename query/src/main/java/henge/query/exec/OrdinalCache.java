package henge.query.exec;

import henge.segment.MemoryBudget;
import henge.segment.intern.Interner;
import henge.segment.vector.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Table-wide ordinals for dictionary columns, kept between queries.
///
/// Each segment numbers its strings in its own way. Grouping across segments needs one numbering, and finding it means
/// hashing every string of every segment. A lasting interner remembers that work, for just the entries that queries
/// have met. It holds no answers, and dropping it loses nothing but time. The least recently used are dropped once
/// they take more than their share of the engine's memory.
public final class OrdinalCache {
    private static final int SHARE_OF_MEMORY = 3;

    private final MemoryBudget memory;
    private final Map<Key, Entry> entries = new LinkedHashMap<>(16, 0.75f, true);

    /// Columns whose values seldom repeat across segments. They would push all others out, and gain little.
    private final Set<Key> tooLarge = new HashSet<>();

    record Key(String table, String column, Type type) {}

    private static final class Entry {
        final MemoryBudget budget;
        final Interner interner;
        int users;

        Entry(Type type, MemoryBudget budget) {
            this.budget = budget;
            this.interner = Interner.lasting(type, budget);
        }
    }

    public OrdinalCache(MemoryBudget memory) {
        this.memory = memory;
    }

    Lease lease() {
        return new Lease();
    }

    private void trim() {
        long used = 0;
        for (Entry entry : entries.values()) used += entry.budget.used();
        long share = memory.limit() / SHARE_OF_MEMORY;
        for (var oldest = entries.entrySet().iterator(); oldest.hasNext(); ) {
            Map.Entry<Key, Entry> next = oldest.next();
            Entry entry = next.getValue();
            if (entry.budget.used() > share || isUnrewarding(next.getKey(), entry)) tooLarge.add(next.getKey());
            if (entry.users > 0 || (used <= share && !tooLarge.contains(next.getKey()))) continue;
            used -= entry.budget.used();
            entry.budget.close();
            oldest.remove();
        }
    }

    /// Ids come back sooner or later, however many there are. Lists are combinations, which may never.
    private static boolean isUnrewarding(Key key, Entry entry) {
        return key.type().isMulti() && entry.interner.seldomRepeats();
    }

    /// The interners that one query uses. None is dropped until the lease is closed.
    final class Lease implements AutoCloseable {
        private final List<Entry> held = new ArrayList<>();

        Lease another() {
            return new Lease();
        }

        /// Null for a column that has too many values to keep.
        @Nullable
        Interner interner(Key key) {
            synchronized (OrdinalCache.this) {
                if (tooLarge.contains(key)) return null;
                Entry entry = entries.computeIfAbsent(key, _ -> new Entry(key.type(), memory.child(Long.MAX_VALUE)));
                entry.users++;
                held.add(entry);
                return entry.interner;
            }
        }

        @Override
        public void close() {
            synchronized (OrdinalCache.this) {
                for (Entry entry : held) entry.users--;
                if (!held.isEmpty()) trim();
                held.clear();
            }
        }
    }
}
