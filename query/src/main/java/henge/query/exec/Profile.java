package henge.query.exec;

import static java.util.Objects.requireNonNull;

import henge.query.plan.Plan;
import henge.query.plan.PlanPrinter;
import henge.segment.vector.Batch;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// How many rows each step of one query gave, and how long it took. A step's time includes that of its inputs, and adds
/// up the threads' shares. Columns are read when they are first needed, which counts for the step that needs them.
public final class Profile {
    private final Map<Plan, Step> steps = Collections.synchronizedMap(new IdentityHashMap<>());
    private @Nullable Plan plan;

    private record Step(LongAdder rows, LongAdder nanos) {}

    void start(Plan optimized) {
        plan = optimized;
    }

    Source measure(Plan node, Supplier<Source> compile) {
        if (steps.containsKey(node)) return compile.get();
        Step step = new Step(new LongAdder(), new LongAdder());
        steps.put(node, step);
        return timed(step, compile).then(input -> () -> {
            Batch batch = timed(step, input::next);
            if (batch != null) step.rows.add(batch.size());
            return batch;
        });
    }

    private static <T extends @Nullable Object> T timed(Step step, Supplier<T> work) {
        long start = System.nanoTime();
        T result = work.get();
        step.nanos.add(System.nanoTime() - start);
        return result;
    }

    /// The plan as it ran.
    public String print(List<String> names) {
        return PlanPrinter.print(
                requireNonNull(plan),
                names,
                node -> steps.get(node) instanceof Step step
                        ? String.format(Locale.ROOT, " [rows=%d, ms=%.2f]", step.rows.sum(), step.nanos.sum() / 1e6)
                        : "",
                subquery -> subquery);
    }
}
