package henge.ingest.live;

import static java.util.Objects.requireNonNullElse;

import com.google.common.util.concurrent.Uninterruptibles;
import henge.query.QueryException;
import java.time.Duration;
import java.util.Collection;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;

/// Work that is looked for again and again, on a thread of its own. A failure is logged, and tried again much later.
public final class Chore implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(Chore.class.getName());
    private static final Duration PAUSE_AFTER_FAILURE = Duration.ofSeconds(30);

    private final CountDownLatch closed = new CountDownLatch(1);
    private final Thread thread;

    /// @param round is given a checkpoint to run now and then, which throws once the chore is closed
    public Chore(String name, Duration pause, Consumer<Runnable> round) {
        thread = Thread.ofPlatform().name(name).daemon().start(() -> {
            Duration next = pause;
            while (!Uninterruptibles.awaitUninterruptibly(closed, next))
                next = attempt(name, round) ? pause : PAUSE_AFTER_FAILURE;
        });
    }

    private boolean attempt(String name, Consumer<Runnable> round) {
        try {
            round.accept(this::checkOpen);
            return true;
        } catch (RuntimeException | OutOfMemoryError e) {
            if (closed.getCount() > 0)
                LOG.log(System.Logger.Level.ERROR, "The " + name + " failed, and will try again", e);
            return false;
        }
    }

    /// Runs a step for each item, and throws the first failure only after all, so that one table holds up no other.
    public static <T> void forEach(Collection<T> items, Runnable checkpoint, Consumer<T> step) {
        RuntimeException first = null;
        for (T item : items) {
            checkpoint.run();
            try {
                step.accept(item);
            } catch (RuntimeException e) {
                first = requireNonNullElse(first, e);
            }
        }
        if (first != null) throw first;
    }

    private void checkOpen() {
        if (closed.getCount() == 0)
            throw new QueryException(QueryException.Category.CANCELED, "The server is stopping");
    }

    @Override
    public void close() {
        closed.countDown();
        Uninterruptibles.joinUninterruptibly(thread);
    }
}
