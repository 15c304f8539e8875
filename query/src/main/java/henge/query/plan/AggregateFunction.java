package henge.query.plan;

import henge.segment.MemoryBudget;
import henge.segment.vector.Type;
import java.util.List;

/// An aggregate with its argument types and constant settings, such as a separator, settled. Two that compute the
/// same must be `equals`.
public interface AggregateFunction {
    String name();

    Type type();

    /// The columns of its partial state. If that is one column of the result's type, the state must be the result.
    List<Type> stateTypes();

    /// Raised whenever the meaning of the state changes, so that stored states are not misread.
    default int stateVersion() {
        return 1;
    }

    /// Whether a state is a few values however many rows went into it, so that merging is as cheap as adding a row.
    boolean hasSmallState();

    Accumulator newAccumulator(MemoryBudget budget);
}
