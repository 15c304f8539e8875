package henge.query.exec;

import henge.query.aggregate.Aggregation;
import henge.query.eval.Evaluators;
import henge.query.plan.Column;
import henge.query.plan.Expr;
import henge.query.plan.Plan;
import henge.query.scan.TableScan;
import henge.segment.intern.Interner;
import henge.segment.vector.Type;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Runs a GROUP BY on as many threads as pay, and tells it what the scans below know.
final class AggregateStep implements Aggregation.Context {
    private final Source input;
    private final Evaluators compiler;
    private final Map<Column, TableScan> origins;
    private final QueryRun run;
    private final Map<Column, Interner> ranges = new HashMap<>();

    /// @param origins the scan that each stored column comes from
    AggregateStep(Source input, Evaluators compiler, Map<Column, TableScan> origins, QueryRun run) {
        this.input = input;
        this.compiler = compiler;
        this.origins = origins;
        this.run = run;
    }

    Source run(Plan.Aggregate plan) {
        Aggregation aggregation = new Aggregation(plan, this, run);
        run.drain(input, rows -> {
            aggregation.add(rows::next);
            return aggregation;
        });
        return new Source(() -> aggregation.newReader()::next, aggregation.groupCount(), aggregation.isShareable());
    }

    @Override
    public Evaluators compiler() {
        return compiler;
    }

    @Override
    public @Nullable Interner ordinals(Expr value, Type type) {
        return value instanceof Column column
                        && origins.get(column) instanceof TableScan scan
                        && scan.hasDictionaries(column, !type.equals(column.type()))
                ? run.ordinals().interner(new OrdinalCache.Key(scan.tableName(), column.name(), type))
                : null;
    }

    @Override
    public synchronized @Nullable Interner rangeOrdinals(Expr value) {
        return value instanceof Column column && origins.get(column) instanceof TableScan scan
                ? ranges.computeIfAbsent(column, scan::rangeOrdinals)
                : null;
    }

    @Override
    public long expectedRows() {
        return input.expectedRows().getAsLong();
    }

    @Override
    public int threads() {
        return run.threads();
    }

    @Override
    public boolean takesShortcuts() {
        return run.takesShortcuts();
    }
}
