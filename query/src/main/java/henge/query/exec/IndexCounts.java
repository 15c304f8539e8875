package henge.query.exec;

import henge.query.aggregate.Aggregates;
import henge.query.plan.AggregateCall;
import henge.query.plan.Assignment;
import henge.query.plan.Column;
import henge.query.plan.Plan;
import henge.query.scan.TableScan;
import henge.query.scan.ValueCounts;
import henge.segment.vector.Scratch;
import henge.segment.vector.Type;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// `SELECT key, COUNT(*) ... GROUP BY key` over a scan, as the sum of the counts that its indexes give.
///
/// @param total has the output of the aggregate that it stands for
record IndexCounts(Source source, List<Column> layout, Plan.Aggregate total) {
    /// Null if the rows must be read.
    ///
    /// @param origins the scan that each stored column comes from, to which the counted values are added
    static @Nullable IndexCounts of(Plan.Aggregate plan, Map<Column, TableScan> origins) {
        if (!countsByOneKey(plan)
                || !(plan.keys().getFirst().value() instanceof Column stored)
                || !(origins.get(stored) instanceof TableScan scan)
                || !(scan.valueCounts(stored) instanceof ValueCounts counts)) {
            return null;
        }
        Column value = new Column(stored.name(), stored.type().single());
        Column count = new Column("count", Type.BIGINT);
        origins.put(value, scan);
        Supplier<Operator> readers = () -> {
            Scratch scratch = new Scratch();
            return () -> counts.next(scratch);
        };
        Assignment key = new Assignment(plan.keys().getFirst().column(), value);
        Plan.Measure sum = new Plan.Measure(
                plan.measures().getFirst().column(), AggregateCall.of(Aggregates.sum(Type.BIGINT), count));
        return new IndexCounts(
                new Source(readers, scan.rowsInRange(), true),
                List.of(value, count),
                new Plan.Aggregate(plan.input(), List.of(key), List.of(sum)));
    }

    private static boolean countsByOneKey(Plan.Aggregate plan) {
        return plan.groupingSets() == null
                && plan.keys().size() == 1
                && !plan.keys().getFirst().column().type().isMulti()
                && plan.measures().size() == 1
                && plan.measures().getFirst().call().equals(AggregateCall.of(Aggregates.count()));
    }
}
