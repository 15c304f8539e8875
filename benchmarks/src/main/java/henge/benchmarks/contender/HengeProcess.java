package henge.benchmarks.contender;

import henge.benchmarks.workload.Workload;
import java.io.IOException;

/// A Henge of the harness's own.
public final class HengeProcess extends DruidApi implements Restartable {
    private final ServerProcess server;

    public HengeProcess(ServerProcess server, Workload workload) {
        super("henge", server.uri(), workload);
        this.server = server;
    }

    public ServerProcess server() {
        return server;
    }

    @Override
    public void start() throws IOException {
        server.start();
    }

    @Override
    public void stop() {
        server.stop();
    }

    @Override
    public void close() {
        stop();
    }
}
