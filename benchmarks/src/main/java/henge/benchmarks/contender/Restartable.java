package henge.benchmarks.contender;

import java.io.IOException;

/// A system whose process, or embedded instance, the harness owns.
public interface Restartable extends Contender {
    void stop() throws IOException;

    /// Returns once it takes queries.
    void start() throws IOException;
}
