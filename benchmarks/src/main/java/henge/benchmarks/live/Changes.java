package henge.benchmarks.live;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/// An endless run of upserts: every other one is a new order, and the rest change orders of any day.
final class Changes {
    private final Orders orders;
    private final SplittableRandom random = new SplittableRandom(1);
    private long nextId;
    private long revision;

    Changes(Orders orders) {
        this.orders = orders;
        nextId = orders.rows();
    }

    /// No key comes twice, since PostgreSQL refuses that.
    List<List<@Nullable Object>> next(int size) {
        revision++;
        Set<Long> ids = new LinkedHashSet<>();
        while (ids.size() < size) ids.add(ids.size() % 2 == 0 ? nextId++ : random.nextLong(orders.rows()));
        return ids.stream().map(id -> orders.row(id, revision)).toList();
    }

    /// How many orders there are once all so far have been written.
    long orderCount() {
        return nextId;
    }
}
