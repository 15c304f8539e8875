package henge.query.optimizer;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import henge.query.aggregate.Partials;
import henge.query.eval.KeyRange;
import henge.query.plan.AggregateCall;
import henge.query.plan.Assignment;
import henge.query.plan.Column;
import henge.query.plan.Expr;
import henge.query.plan.Exprs;
import henge.query.plan.Plan;
import henge.query.plan.Plan.Aggregate;
import henge.query.plan.Plan.Measure;
import henge.query.plan.Plan.Project;
import henge.query.plan.Plan.Scan;
import henge.query.plan.Plan.UnionAll;
import henge.query.plan.Plans;
import henge.query.plan.Summary;
import henge.query.scan.TableScan;
import henge.query.time.Interval;
import henge.segment.Slice;
import henge.segment.vector.Type;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/// Answers an aggregate of a table from the parts of the cheapest [Summary] that covers it. A query of a
/// materialized view is no different, since the view's plan is in it.
///
/// ```
/// Union all
///   closed parts, as they are
///   Aggregate, merging states
///     Union all
///       open parts
///       Aggregate to states, of the slices without a part
///       Aggregate to states, of each ragged end
/// ```
final class SummaryRewrite {
    private final ScanAggregate query;
    private final SummaryMatch match;
    private final Coverage coverage;
    private final String name;

    private SummaryRewrite(
            ScanAggregate query, Summary summary, SummaryMatch match, List<Slice> slices, Interval times) {
        this.query = query;
        this.match = match;
        coverage = new Coverage(summary, match, slices, times);
        name = "view " + summary.view();
    }

    static boolean mayApply(Plan plan) {
        if (plan instanceof Scan scan) return !scan.table().summaries().isEmpty();
        for (Plan input : Plans.inputs(plan)) if (mayApply(input)) return true;
        return false;
    }

    static Plan apply(Plan plan) {
        if (!(ScanAggregate.of(plan) instanceof ScanAggregate query))
            return Plans.mapInputs(plan, SummaryRewrite::apply);
        List<Expr> others = new ArrayList<>();
        Interval times = timeRange(query, others);
        List<Slice> slices = Coverage.within(query.scan().table().slices(), times);
        Interval present = present(slices, times);
        SummaryRewrite best = null;
        long least = Long.MAX_VALUE;
        for (Summary summary : query.scan().table().summaries()) {
            if (!(SummaryMatch.of(query, others, present, summary.shape()) instanceof SummaryMatch match)) continue;
            SummaryRewrite rewrite = new SummaryRewrite(query, summary, match, slices, times);
            long cost = rewrite.coverage.cost();
            if (!rewrite.coverage.covered.isEmpty() && cost < least) {
                best = rewrite;
                least = cost;
            }
        }
        return best == null ? plan : best.plan();
    }

    /// @param others takes the conditions that are not part of it
    private static Interval timeRange(ScanAggregate query, List<Expr> others) {
        long start = Interval.ETERNITY.start();
        long end = Interval.ETERNITY.end();
        for (Expr condition : query.conditions()) {
            if (KeyRange.of(condition) instanceof KeyRange(var value, var low, var high)
                    && TableScan.isTime(value, query.scan())
                    && (low > Interval.ETERNITY.start() || high < Interval.ETERNITY.end() - 1)) {
                start = Math.max(start, low);
                end = Math.min(end - 1, high) + 1;
            } else {
                others.add(condition);
            }
        }
        return new Interval(start, Math.max(start, end));
    }

    /// The part of a range in which there are rows.
    private static Interval present(List<Slice> slices, Interval times) {
        long start = times.end();
        long last = times.start();
        for (Slice slice : slices) {
            start = Math.min(start, slice.minTime());
            last = Math.max(last, slice.maxTime());
        }
        start = Math.max(start, times.start());
        return new Interval(start, Math.max(start, Math.min(last, times.end() - 1) + 1));
    }

    private Plan plan() {
        List<Plan> shares = new ArrayList<>();
        if (!coverage.closedParts.isEmpty()) shares.add(match.results(name, coverage.closedParts, coverage.buckets));
        if (coverage.openParts.isEmpty())
            shares.addAll(fromRows(Exprs.map(query.plan().measures(), Measure::call), false));
        else shares.add(merged());
        return union(query.plan().output(), shares);
    }

    /// Aggregates of the rows that no part stands for.
    ///
    /// @param mayShareGroups false if each is to have whole groups
    private List<Plan> fromRows(List<AggregateCall> calls, boolean mayShareGroups) {
        List<Plan> plans = new ArrayList<>();
        List<Interval> ends = coverage.raggedEnds();
        boolean isCut = !mayShareGroups && !ends.isEmpty();
        if (!coverage.uncovered.isEmpty())
            plans.add(query.over(coverage.uncovered, _ -> true, isCut ? coverage.buckets : null, calls));
        List<Slice> atEnds =
                isCut ? ImmutableList.copyOf(Iterables.concat(coverage.covered, coverage.uncovered)) : coverage.covered;
        for (Interval end : ends) {
            List<Slice> slices = Coverage.within(atEnds, end);
            if (!slices.isEmpty()) plans.add(query.over(slices, _ -> true, end, calls));
        }
        return plans;
    }

    private Plan merged() {
        Plan parts = match.states(name, coverage.openParts, coverage.buckets);
        List<Plan> shares = new ArrayList<>(List.of(parts));
        List<AggregateCall> states = new ArrayList<>();
        for (Measure measure : query.plan().measures()) states.addAll(Partials.states(measure.call()));
        for (Plan partial : fromRows(states, true)) shares.add(withFilters(partial));
        List<Column> columns = Exprs.map(parts.output(), column -> new Column(column.name(), column.type()));
        Iterator<Column> next = columns.iterator();
        List<Assignment> keys = Exprs.map(
                query.plan().keys(),
                key -> new Assignment(
                        new Column(key.column().name(), key.column().type()), next.next()));
        List<Measure> measures = new ArrayList<>();
        for (Measure measure : query.plan().measures()) {
            SummaryMatch.Merge merge = match.merges().get(measures.size());
            List<Expr> arguments = Exprs.map(merge.states(), _ -> next.next());
            Column filter = next.next();
            AggregateCall call = Partials.merge(
                    measure.call().function(),
                    arguments,
                    merge.filter().equals(Expr.Literal.TRUE) ? Expr.Literal.TRUE : filter);
            measures.add(new Measure(
                    new Column(measure.column().name(), measure.column().type()), call));
        }
        return new Aggregate(union(columns, shares), keys, measures);
    }

    /// In the layout of [SummaryMatch#states]. Its measures have had their filters already.
    private Plan withFilters(Plan partial) {
        Iterator<Column> next = partial.output().iterator();
        List<Assignment> columns = Exprs.map(query.plan().keys(), _ -> Assignment.identity(next.next()));
        for (SummaryMatch.Merge merge : match.merges()) {
            merge.states().forEach(_ -> columns.add(Assignment.identity(next.next())));
            columns.add(new Assignment(new Column("counts", Type.BOOLEAN), Expr.Literal.TRUE));
        }
        return new Project(partial, columns);
    }

    private static Plan union(List<Column> output, List<Plan> shares) {
        if (shares.size() > 1) return new UnionAll(output, shares);
        Iterator<Column> own = shares.getFirst().output().iterator();
        return new Project(shares.getFirst(), Exprs.map(output, column -> new Assignment(column, own.next())));
    }
}
