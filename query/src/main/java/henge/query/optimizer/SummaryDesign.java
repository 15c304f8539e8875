package henge.query.optimizer;

import henge.query.aggregate.Aggregates;
import henge.query.aggregate.Partials;
import henge.query.eval.Lenient;
import henge.query.plan.AggregateCall;
import henge.query.plan.Assignment;
import henge.query.plan.Column;
import henge.query.plan.Expr;
import henge.query.plan.Exprs;
import henge.query.plan.Plan;
import henge.query.plan.Plan.Aggregate;
import henge.query.plan.Plan.Measure;
import henge.query.plan.Plan.Scan;
import henge.query.plan.PlanPrinter;
import henge.query.plan.Plans;
import henge.query.plan.SummaryShape;
import henge.query.scan.TableScan;
import henge.segment.Field;
import henge.segment.Slice;
import henge.segment.vector.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// What to store for one aggregate of a materialized view, and the plan that makes a part.
public final class SummaryDesign {
    private final ScanAggregate source;
    private final Set<Expr> conditions;
    /// One for each column of a part, after the keys.
    private final List<AggregateCall> calls = new ArrayList<>();

    private final SummaryShape shape;

    private SummaryDesign(ScanAggregate source, Set<Expr> conditions, List<AggregateCall> measures) {
        this.source = source;
        this.conditions = conditions;
        List<Assignment> given = source.plan().keys();
        int time = finestFloor(given, source.scan());
        List<SummaryShape.Key> keys = new ArrayList<>();
        for (Assignment key : given) {
            String name = keys.size() == time ? Slice.TIME : "key_" + (keys.size() + 1);
            keys.add(new SummaryShape.Key(
                    source.canonical(key.value()),
                    Aggregate.explodes(key),
                    new Field(name, key.column().type())));
        }
        Map<AggregateCall, SummaryShape.Stored> stored = new LinkedHashMap<>();
        for (AggregateCall call : measures) stored.computeIfAbsent(source.canonical(call), _ -> store(call));
        shape = new SummaryShape(source.element(), conditions, keys, stored, time);
    }

    /// The designs for a view, from two of its plans that were bound at different times. Whatever differs between them
    /// depends on `now()`, and is left for reading.
    public static List<SummaryDesign> of(Plan plan, Plan atAnotherTime) {
        List<ScanAggregate> these = aggregates(plan);
        List<ScanAggregate> those = aggregates(atAnotherTime);
        List<SummaryDesign> designs = new ArrayList<>();
        for (int i = 0; i < these.size() && these.size() == those.size(); i++) {
            if (of(these.get(i), those.get(i)) instanceof SummaryDesign design) designs.add(design);
        }
        return designs;
    }

    private static @Nullable SummaryDesign of(ScanAggregate source, ScanAggregate other) {
        List<Expr> keys = Exprs.values(source.plan().keys());
        if (!Exprs.map(keys, source::canonical)
                        .equals(Exprs.map(Exprs.values(other.plan().keys()), other::canonical))
                || !Objects.equals(source.element(), other.element())
                || !keys.stream().allMatch(source::isSelfContained)
                || !Exprs.columns(source.plan().keys()).stream().allMatch(key -> isStorable(key.type()))) return null;
        Set<Expr> conditions = source.conditions().stream()
                .filter(source::isSelfContained)
                .map(source::canonical)
                .collect(Collectors.toSet());
        conditions.retainAll(Exprs.map(other.conditions(), other::canonical));
        List<AggregateCall> lasting = Exprs.map(other.plan().measures(), measure -> other.canonical(measure.call()));
        List<AggregateCall> measures = new ArrayList<>(List.of(AggregateCall.of(Aggregates.count())));
        for (Measure measure : source.plan().measures()) {
            AggregateCall call = measure.call();
            boolean isPlain = Plans.exprs(new Aggregate(source.scan(), List.of(), List.of(measure))).stream()
                    .allMatch(source::isSelfContained);
            if (!isPlain
                    || !lasting.contains(source.canonical(call))
                    || !isStorable(call.function().type())) continue;
            measures.add(call);
            // With its count, a sum also gives the average.
            if (Aggregates.isSum(call.function()) && Partials.canCut(call)) measures.add(Aggregates.countBeside(call));
        }
        return new SummaryDesign(source, conditions, measures);
    }

    private static List<ScanAggregate> aggregates(Plan plan) {
        List<ScanAggregate> found = new ArrayList<>();
        collect(Optimizer.forSummaries(plan), found);
        return found;
    }

    private static void collect(Plan plan, List<ScanAggregate> found) {
        if (ScanAggregate.of(plan) instanceof ScanAggregate aggregate) found.add(aggregate);
        for (Plan input : Plans.inputs(plan)) collect(input, found);
        for (Expr expr : Plans.exprs(plan)) collect(expr, found);
    }

    private static void collect(Expr expr, List<ScanAggregate> found) {
        if (expr instanceof Expr.Subquery subquery) found.addAll(aggregates(subquery.plan()));
        for (Expr child : Exprs.children(expr)) collect(child, found);
    }

    /// A segment gives a multi-value cell back in its own normal form, and not as it was.
    private static boolean isStorable(Type type) {
        return !type.isMulti() && (type.element() == null || isStorable(type.elementType()));
    }

    private static int finestFloor(List<Assignment> keys, Scan scan) {
        int finest = -1;
        long shortest = Long.MAX_VALUE;
        for (int i = 0; i < keys.size(); i++) {
            if (!(keys.get(i).value() instanceof Expr.TimeFloor(var time, var buckets, var _)
                    && TableScan.isTime(time, scan))) continue;
            long length = buckets.next(buckets.floor(0)) - buckets.floor(0);
            if (length < shortest) finest = i;
            shortest = Math.min(shortest, length);
        }
        return finest;
    }

    private SummaryShape.Stored store(AggregateCall call) {
        boolean cuts =
                Partials.canCut(call) && call.function().stateTypes().stream().allMatch(SummaryDesign::isStorable);
        return new SummaryShape.Stored(field(call), cuts ? Exprs.map(Partials.states(call), this::field) : List.of());
    }

    private Field field(AggregateCall call) {
        if (!calls.contains(call)) calls.add(call);
        return new Field(
                call.function().name().toLowerCase(Locale.ROOT) + "_" + (calls.indexOf(call) + 1),
                call.function().type());
    }

    /// The name of the table that it sums up.
    public String table() {
        return source.scan().table().name();
    }

    /// The names of the table's columns that it reads.
    public List<String> columns() {
        return Exprs.map(source.scan().columns(), Column::name);
    }

    public SummaryShape shape() {
        return shape;
    }

    /// Gives the groups of one slice, in the columns of [SummaryShape#fields].
    ///
    /// @param strict whether an expression that fails on a row is an error, as it must be for a part that any
    ///     query may read
    public Plan plan(List<Slice> slices, boolean strict) {
        Plan plan = source.over(slices, term -> conditions.contains(source.canonical(term)), null, calls);
        return strict ? Plans.rewriteExprs(plan, Lenient::strip) : plan;
    }

    /// Text that changes whenever the stored form of the same view's parts does.
    public String describe() {
        return PlanPrinter.print(plan(List.of(), true), List.of(), _ -> "", subquery -> subquery)
                + shape.fields()
                + Exprs.map(calls, call -> call.function().stateVersion());
    }
}
