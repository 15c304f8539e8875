package henge.benchmarks.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.sun.security.auth.module.UnixSystem;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/// A PostgreSQL of the harness's own, in a temporary directory. It commits durably, as it does by default.
final class PostgresProcess implements Closeable {
    /// Room for the table and its index, and no checkpoint forced by the size of the log.
    private static final String SETTINGS =
            "-c shared_buffers=4GB -c max_wal_size=16GB -c work_mem=256MB -c maintenance_work_mem=1GB"
                    + " -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c port=";

    private final Path programs = programs();
    private final Path directory;

    PostgresProcess(int port) throws IOException {
        directory = Files.createTempDirectory("henge-bench-postgres");
        if (isRoot())
            Files.setOwner(
                    directory,
                    directory.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("nobody"));
        run("initdb", "--username=bench", "--auth=trust", "--locale=C", "--encoding=UTF8", "--no-sync");
        run("pg_ctl", "start", "--wait", "--log=" + directory.resolve("log"), "--options=" + SETTINGS + port);
    }

    /// On the PATH, or where Debian keeps them.
    private static Path programs() throws IOException {
        List<Path> places = new ArrayList<>(Splitter.on(':')
                .splitToStream(System.getenv("PATH"))
                .map(Path::of)
                .toList());
        Path debian = Path.of("/usr/lib/postgresql");
        if (Files.isDirectory(debian))
            MoreFiles.listFiles(debian).forEach(version -> places.add(version.resolve("bin")));
        return places.stream()
                .filter(place -> Files.isExecutable(place.resolve("initdb")))
                .findFirst()
                .orElseThrow(() ->
                        new IOException("PostgreSQL's initdb is not on the PATH. Install the server, or add --alone"));
    }

    /// PostgreSQL refuses to run as root.
    private static boolean isRoot() {
        return new UnixSystem().getUid() == 0;
    }

    private void run(String program, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(isRoot() ? List.of("runuser", "--user=nobody", "--") : List.of());
        command.add(programs.resolve(program).toString());
        command.addAll(List.of(arguments));
        command.add("--pgdata=" + directory.resolve("data"));
        Process process = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.onExit().join().exitValue() != 0) throw new IOException(program + " failed: " + output);
    }

    @Override
    public void close() throws IOException {
        run("pg_ctl", "stop", "--mode=immediate");
        MoreFiles.deleteRecursively(directory, RecursiveDeleteOption.ALLOW_INSECURE);
    }
}
