package henge.query.schema;

import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/// A view that exists, and the failures that it has turned into nulls since the server started.
public final class View {
    private final ViewDefinition definition;
    private final LongAdder failures = new LongAdder();
    private volatile @Nullable String lastFailure;

    public View(ViewDefinition definition) {
        this.definition = definition;
    }

    public ViewDefinition definition() {
        return definition;
    }

    public void noteFailure(String message) {
        failures.increment();
        lastFailure = message;
    }

    public long failures() {
        return failures.sum();
    }

    public @Nullable String lastFailure() {
        return lastFailure;
    }
}
