package henge.query.aggregate;

import com.google.common.base.Suppliers;
import henge.query.eval.Evaluators;
import henge.query.plan.Expr;
import henge.query.plan.Exprs;
import henge.query.plan.Plan;
import henge.query.plan.Supervisor;
import henge.segment.MemoryBudget;
import henge.segment.intern.Interner;
import henge.segment.vector.Batch;
import henge.segment.vector.Type;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// One GROUP BY, shared by the threads that work on it. Each first adds its share of the rows, and then reads its share
/// of the groups.
public final class Aggregation {
    /// What the query around it provides.
    public interface Context {
        /// Compiles expressions over the input.
        Evaluators compiler();

        /// The table-wide ordinals of an expression's values, which are of the given type, if it has any.
        @Nullable
        Interner ordinals(Expr value, Type type);

        /// Ordinals with gaps, which all threads share, for an expression whose values are known to lie in a range.
        @Nullable
        Interner rangeOrdinals(Expr value);

        /// About how many rows all threads will add. Asked once the first have come.
        long expectedRows();

        int threads();

        /// False to use only the most general way.
        boolean takesShortcuts();
    }

    private final Plan.Aggregate plan;
    private final Context context;
    private final Supervisor query;
    private final Supplier<Grouping> grouping = Suppliers.memoize(this::chooseGrouping);
    private final Supplier<List<Grouping.Part>> parts =
            Suppliers.memoize(() -> grouping.get().finish());
    private final AtomicInteger nextPart = new AtomicInteger();

    public Aggregation(Plan.Aggregate plan, Context context, Supervisor query) {
        this.query = query;
        this.plan = plan;
        this.context = context;
    }

    static boolean hasSmallStates(Plan.Aggregate plan) {
        for (Plan.Measure measure : plan.measures()) if (!MeasureFeed.hasSmallState(measure.call())) return false;
        return true;
    }

    private Grouping chooseGrouping() {
        List<Numbering> keys = Exprs.map(
                plan.keys(), key -> Numbering.of(key.value(), key.column().type(), context));
        boolean hasParts =
                context.takesShortcuts() && plan.groupingSets() == null && !keys.isEmpty() && hasSmallStates(plan);
        Interner ordinals = hasParts && keys.size() == 1 ? keys.getFirst().shared() : null;
        return ordinals != null
                        && OrdinalGrouping.pays(
                                plan, ordinals, context, query.budget().limit())
                ? new OrdinalGrouping(plan, ordinals)
                : new HashGrouping(plan, keys, hasParts, context, query);
    }

    /// Takes one thread's rows, until `rows` gives null.
    public void add(Supplier<@Nullable Batch> rows) {
        Batch batch = rows.get();
        Measures measures = newMeasures();
        MemoryBudget budget = query.budget().child(Long.MAX_VALUE);
        Aggregator share = new Aggregator(
                plan, context.compiler(), measures, grouping.get().newStore(measures, budget), budget);
        for (; batch != null; batch = rows.get()) share.add(batch);
        share.finish();
    }

    private Measures newMeasures() {
        return new Measures(plan.measures(), context.compiler());
    }

    /// At most how many groups there are. Like the rest, it is for when all rows have been added.
    public long groupCount() {
        long count = 0;
        for (Grouping.Part part : parts.get()) count += part.maxGroups();
        return count;
    }

    /// Whether several threads may read. If not, the groups come in the order of their grouping sets.
    public boolean isShareable() {
        return parts.get().size() > 1 && plan.groupingSets() == null;
    }

    /// One thread's share of the groups.
    public GroupReader newReader() {
        List<Grouping.Part> all = parts.get();
        Supplier<Grouping.@Nullable Part> unread = () -> {
            query.checkpoint();
            int index = nextPart.getAndIncrement();
            return index < all.size() ? all.get(index) : null;
        };
        return new GroupReader(
                plan,
                unread,
                Suppliers.memoize(this::newMeasures),
                query.budget().child(Long.MAX_VALUE));
    }
}
