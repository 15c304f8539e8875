package henge.ingest.catalog;

import static java.util.Objects.requireNonNull;

import henge.query.QueryException;
import henge.query.SqlState;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Who may write which name. A lock is taken in turn, and kept until its holder closes. Readers take none.
public final class Locks {
    private static final long POLL_MILLIS = 20;

    /// The first in each queue has the lock.
    private final Map<String, Deque<Holder>> queues = new HashMap<>();

    public Holder newHolder() {
        return new Holder();
    }

    /// Whether one holder has had the lock for at least so long.
    public synchronized boolean isHeldSince(String name, Duration time) {
        return queues.containsKey(name)
                && owner(name).held.get(name) instanceof Long since
                && System.nanoTime() - since >= time.toNanos();
    }

    public final class Holder implements AutoCloseable {
        /// When it got each.
        private final Map<String, Long> held = new HashMap<>();

        private @Nullable String awaited;

        /// @param checkpoint is run while it waits, and gives up by throwing
        /// @throws QueryException if it would wait for ever
        public void acquire(String name, Runnable checkpoint) {
            synchronized (Locks.this) {
                if (held.containsKey(name)) return;
                queues.computeIfAbsent(name, _ -> new ArrayDeque<>()).add(this);
                awaited = name;
                try {
                    await(name, checkpoint);
                    held.put(name, System.nanoTime());
                } finally {
                    awaited = null;
                    if (!held.containsKey(name)) leave(name);
                }
            }
        }

        private void await(String name, Runnable checkpoint) {
            while (!equals(owner(name))) {
                if (waitsForItself())
                    throw SqlState.DEADLOCK.error(
                            "This transaction and another are waiting for each other. Try it again");
                checkpoint.run();
                try {
                    Locks.this.wait(POLL_MILLIS);
                } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                    throw new QueryException(QueryException.Category.CANCELED, "The server is stopping");
                }
            }
        }

        private boolean waitsForItself() {
            Holder next = this;
            for (int steps = 0; steps < queues.size() && next.awaited != null; steps++) {
                next = owner(next.awaited);
                if (equals(next)) return true;
            }
            return false;
        }

        private void leave(String name) {
            Deque<Holder> queue = requireNonNull(queues.get(name));
            queue.remove(this);
            if (queue.isEmpty()) queues.remove(name);
            else Locks.this.notifyAll();
        }

        @Override
        public void close() {
            synchronized (Locks.this) {
                held.keySet().forEach(this::leave);
                held.clear();
            }
        }
    }

    private Holder owner(String name) {
        return requireNonNull(queues.get(name)).element();
    }
}
