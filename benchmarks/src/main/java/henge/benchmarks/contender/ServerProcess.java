package henge.benchmarks.contender;

import static java.util.Objects.requireNonNull;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/// `./henge serve`, started as a user would start it.
public final class ServerProcess implements Closeable {
    private static final Duration POLL = Duration.ofMillis(5);

    /// Longer than the rest that Henge waits for before it warms up.
    private static final Duration QUIET = Duration.ofSeconds(3);

    private final String heap;
    private final Path directory;
    private final Http http = new Http(URI.create("http://127.0.0.1:" + freePort()));
    private final int postgresPort = freePort();
    private @Nullable Process process;

    /// @param heap as `-Xmx` takes it
    /// @param directory holds its data and its log, and all that it may import
    public ServerProcess(String heap, Path directory) throws IOException {
        this.heap = heap;
        this.directory = directory;
    }

    public static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    URI uri() {
        return http.server();
    }

    public int postgresPort() {
        return postgresPort;
    }

    /// Call while it is stopped.
    public void deleteData() throws IOException {
        if (Files.exists(data())) MoreFiles.deleteRecursively(data(), RecursiveDeleteOption.ALLOW_INSECURE);
    }

    private Path data() {
        return directory.resolve("henge");
    }

    public void start() throws IOException {
        Path log = directory.resolve("henge.log");
        ProcessBuilder serve = new ProcessBuilder(
                System.getProperty("henge.launcher", "./henge"),
                "serve",
                "--port=" + uri().getPort(),
                "--pg-port=" + postgresPort,
                "--data-dir=" + data(),
                "--import-dir=" + directory);
        serve.environment().merge("JAVA_OPTS", "-Xmx" + heap, (given, limit) -> given + " " + limit);
        process = serve.redirectErrorStream(true).redirectOutput(log.toFile()).start();
        while (!isReady()) {
            if (!process.isAlive()) throw new IOException("Henge did not start: " + Files.readString(log));
            Uninterruptibles.sleepUninterruptibly(POLL);
        }
    }

    private boolean isReady() {
        try {
            http.request("/status/health", null);
            return true;
        } catch (IOException _) {
            return false;
        }
    }

    /// Waits until it has finished warming itself up.
    public void settle() {
        settle(QUIET);
    }

    /// Waits until it has hardly used the processor for so long.
    public void settle(Duration quiet) {
        for (long stillSince = System.nanoTime(); System.nanoTime() - stillSince < quiet.toNanos(); ) {
            Duration before = cpuTime();
            Uninterruptibles.sleepUninterruptibly(Duration.ofSeconds(1));
            if (cpuTime().minus(before).toMillis() > 100) stillSince = System.nanoTime();
        }
    }

    private Duration cpuTime() {
        return requireNonNull(process).info().totalCpuDuration().orElse(Duration.ZERO);
    }

    /// Resident memory less mapped files, where the system tells it.
    public OptionalLong anonymousBytes() throws IOException {
        Path status = Path.of("/proc/" + requireNonNull(process).pid() + "/status");
        if (!Files.exists(status)) return OptionalLong.empty();
        return Files.readAllLines(status).stream()
                .filter(line -> line.startsWith("RssAnon:"))
                .mapToLong(line -> 1024 * Long.parseLong(line.replaceAll("\\D", "")))
                .findFirst();
    }

    public void stop() {
        if (process == null) return;
        process.destroy();
        process.onExit().join();
    }

    @Override
    public void close() {
        stop();
    }
}
