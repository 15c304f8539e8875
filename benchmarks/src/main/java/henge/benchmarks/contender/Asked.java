package henge.benchmarks.contender;

import henge.benchmarks.workload.Query;
import java.io.IOException;

/// Something that answers a workload's queries.
public interface Asked {
    String name();

    /// @throws IOException if it refuses the query or fails
    Answer run(Query query, int variant) throws IOException;
}
