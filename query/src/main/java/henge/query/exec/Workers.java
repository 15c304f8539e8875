package henge.query.exec;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;

/// The threads that help queries. A query always works on its caller's thread, and takes helpers only for cores that
/// other queries leave idle. So a small query is never handed over, and never queues behind a large one.
public final class Workers implements AutoCloseable {
    /// Work that ends sooner is not worth waking a helper for, and merging its share.
    private static final long HEAD_START_NANOS = 200_000;

    private final int threads;
    private final ExecutorService pool;
    private final AtomicInteger busy = new AtomicInteger();

    public Workers(int threads) {
        this.threads = threads;
        this.pool = Executors.newFixedThreadPool(
                Math.max(1, threads - 1),
                Thread.ofPlatform().name("henge-worker-", 1).daemon().factory());
    }

    int threads() {
        return threads;
    }

    /// Says that the caller starts on `task`, which up to `helpers` other threads may run as well.
    Crew start(int helpers, Runnable task) {
        return new Crew(helpers, task);
    }

    /// The threads on one task. Closing it waits for all that have begun.
    final class Crew implements AutoCloseable {
        private final Runnable task;
        private final long recruitingNanos = System.nanoTime() + HEAD_START_NANOS;
        private final AtomicInteger unclaimed = new AtomicInteger();
        private final Semaphore finished = new Semaphore(0);
        private volatile int vacancies;
        private int recruited;

        private Crew(int helpers, Runnable task) {
            this.task = task;
            vacancies = helpers;
            busy.incrementAndGet();
        }

        /// Takes helpers if it is time, and cores are idle. The task calls it now and then.
        void recruit(long nowNanos) {
            if (vacancies > 0 && nowNanos - recruitingNanos > 0 && busy.get() < threads) fillVacancies();
        }

        private synchronized void fillVacancies() {
            int wanted = Math.clamp(threads - busy.get(), 0, vacancies);
            vacancies -= wanted;
            recruited += wanted;
            busy.addAndGet(wanted);
            unclaimed.addAndGet(wanted);
            for (int i = 0; i < wanted; i++) pool.execute(this::help);
        }

        private void help() {
            if (unclaimed.getAndDecrement() <= 0) return;
            try {
                task.run();
            } finally {
                finished.release();
            }
        }

        private synchronized int stopRecruiting() {
            vacancies = 0;
            return recruited;
        }

        @Override
        public void close() {
            int helpers = stopRecruiting();
            finished.acquireUninterruptibly(helpers - Math.max(0, unclaimed.getAndSet(0)));
            busy.addAndGet(-1 - helpers);
        }
    }

    @Override
    public void close() {
        pool.shutdown();
    }
}
