package henge.ingest.build;

import henge.query.Engine;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;

/// The threads, memory and scratch space that all running tasks share.
public final class Workshop implements AutoCloseable {
    /// For the queries that tasks run. A task is stopped by hand.
    public static final Duration NO_TIMEOUT = Duration.ofDays(365);

    private static final int KILOBYTE = 1024;

    private final int threads = Runtime.getRuntime().availableProcessors();
    private final ExecutorService workers = Executors.newFixedThreadPool(
            threads, Thread.ofPlatform().name("ingest-", 1).daemon().factory());
    private final Engine engine;
    private final Path spillDirectory;
    private final long memoryBytes;
    private final Semaphore bufferKilobytes;
    private final Semaphore writingKilobytes;

    /// @param memoryBytes the room for rows. A third holds those that wait. The rest is for segments being written,
    ///     which need about four times the size of their rows.
    public Workshop(Engine engine, Path spillDirectory, long memoryBytes) {
        this.engine = engine;
        this.spillDirectory = spillDirectory;
        this.memoryBytes = memoryBytes;
        bufferKilobytes = new Semaphore(kilobytes(memoryBytes / 3));
        writingKilobytes = new Semaphore(kilobytes(segmentBytes()), true);
    }

    public Engine engine() {
        return engine;
    }

    Path spillDirectory() {
        return spillDirectory;
    }

    /// The most bytes of rows in one segment, and in all that are being written at once.
    public long segmentBytes() {
        return Math.min(memoryBytes / 6, 1L << 30);
    }

    /// How many bytes of rows are kept or spilled together: enough that each chunk's share is worth a read of its own.
    long lotBytes() {
        return Math.min(memoryBytes / 48, 64L << 20);
    }

    int threads() {
        return threads;
    }

    <T> Jobs<T> jobs(int window, Consumer<T> results) {
        return new Jobs<>(workers, window, results);
    }

    /// The room for waiting rows, in kilobytes.
    Semaphore bufferRoom() {
        return bufferKilobytes;
    }

    /// Waits for room to work on so many bytes of rows.
    <T> T withRoomFor(long bytes, Callable<T> work) throws Exception {
        int permits = kilobytes(Math.min(bytes, segmentBytes()));
        writingKilobytes.acquire(permits);
        try {
            return work.call();
        } finally {
            writingKilobytes.release(permits);
        }
    }

    static int kilobytes(long bytes) {
        return Math.toIntExact(Math.ceilDiv(bytes, KILOBYTE));
    }

    @Override
    public void close() {
        workers.close();
    }
}
