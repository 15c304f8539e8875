package henge.benchmarks.contender;

import static java.util.Objects.requireNonNull;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.util.concurrent.Uninterruptibles;
import henge.benchmarks.workload.Workload;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/// A Henge of the harness's own, started as a user would start it.
public final class HengeProcess extends DruidApi implements Restartable {
    private static final Duration POLL = Duration.ofMillis(5);

    /// Longer than the rest that Henge waits for before it warms up.
    private static final Duration QUIET = Duration.ofSeconds(3);

    private final Path launcher;
    private final String heap;
    private final Path directory;
    private @Nullable Process process;

    /// @param launcher the `henge` script
    /// @param heap as `-Xmx` takes it
    public HengeProcess(Path launcher, String heap, Workload workload) throws IOException {
        super("henge", URI.create("http://127.0.0.1:" + freePort()), workload);
        this.launcher = launcher;
        this.heap = heap;
        this.directory = workload.directory();
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    /// Call while it is stopped.
    public void deleteData() throws IOException {
        if (Files.exists(data())) MoreFiles.deleteRecursively(data(), RecursiveDeleteOption.ALLOW_INSECURE);
    }

    private Path data() {
        return directory.resolve("henge");
    }

    @Override
    public void start() throws IOException {
        Path log = directory.resolve("henge.log");
        ProcessBuilder serve = new ProcessBuilder(
                launcher.toString(),
                "serve",
                "--port=" + http.server().getPort(),
                "--pg-port=0",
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

    /// Waits until it has stopped using the processor, and so has finished warming itself up.
    public void settle() {
        for (Duration before = Duration.ofDays(-1); cpuTime().minus(before).compareTo(QUIET.dividedBy(10)) > 0; ) {
            before = cpuTime();
            Uninterruptibles.sleepUninterruptibly(QUIET);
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

    @Override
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
