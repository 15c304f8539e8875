package henge.query.optimizer;

import henge.query.eval.Lenient;
import henge.query.plan.AggregateCall;
import henge.query.plan.Assignment;
import henge.query.plan.Column;
import henge.query.plan.Comparison;
import henge.query.plan.Expr;
import henge.query.plan.Exprs;
import henge.query.plan.Plan;
import henge.query.plan.Plan.Aggregate;
import henge.query.plan.Plan.Filter;
import henge.query.plan.Plan.Measure;
import henge.query.plan.Plan.Scan;
import henge.query.plan.Plan.Unnest;
import henge.query.plan.Plans;
import henge.query.plan.Table;
import henge.query.scan.TableScan;
import henge.query.time.Interval;
import henge.segment.Slice;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// An aggregate that reads one table, with at most an UNNEST and a filter between the two. Only such a one can be
/// summed up slice by slice.
final class ScanAggregate {
    /// Stands for a column wherever it is equal to another: one of the table's by its name, or an element by its place.
    private record Named(Object name) {}

    private final Aggregate plan;
    private final Scan scan;
    private final @Nullable Assignment element;
    private final List<Expr> conditions = new ArrayList<>();
    private final Map<Column, Expr> names = new HashMap<>();

    private ScanAggregate(Aggregate plan, Scan scan, @Nullable Assignment element, List<Expr> above) {
        this.plan = plan;
        this.scan = scan;
        this.element = element;
        for (Expr term : Exprs.conjuncts(scan.filter())) {
            if (!(term instanceof Expr.Attempt(var condition) && above.contains(condition))) conditions.add(term);
        }
        conditions.addAll(above);
        for (Column column : scan.columns()) names.put(column, standIn(column, column.name()));
        if (element != null) names.put(element.column(), standIn(element.column(), -1));
    }

    static @Nullable ScanAggregate of(Plan plan) {
        if (!(plan instanceof Aggregate aggregate) || aggregate.groupingSets() != null) return null;
        Plan filtered = aggregate.input() instanceof Filter filter ? filter.input() : aggregate.input();
        List<Expr> above = aggregate.input() instanceof Filter filter ? Exprs.conjuncts(filter.condition()) : List.of();
        return switch (filtered) {
            case Scan scan -> new ScanAggregate(aggregate, scan, null, above);
            case Unnest(Scan scan, var element) -> new ScanAggregate(aggregate, scan, element, above);
            default -> null;
        };
    }

    Aggregate plan() {
        return plan;
    }

    Scan scan() {
        return scan;
    }

    /// All that a row must pass, in the order in which it is tested.
    List<Expr> conditions() {
        return conditions;
    }

    /// Canonical. Null if rows are not repeated.
    @Nullable
    Expr element() {
        return element == null ? null : canonical(element.value());
    }

    /// Whether it is a value of the row, and not one from an enclosing query or of a list's element.
    boolean isOwn(Column column) {
        return names.containsKey(column);
    }

    /// Whether it can be computed from the row alone.
    boolean isSelfContained(Expr expr) {
        return names.keySet().containsAll(Exprs.inputs(expr)) && !Exprs.contains(expr, Expr.Subquery.class::isInstance);
    }

    AggregateCall canonical(AggregateCall call) {
        return Plans.mapExprs(call, this::canonical);
    }

    /// See [SummaryShape]. A view's leniency is left out, since a part is made only where nothing fails.
    Expr canonical(Expr expr) {
        return canonical(expr, names);
    }

    private static Expr canonical(Expr expr, Map<Column, Expr> names) {
        return switch (expr) {
            case Column column -> names.getOrDefault(column, column);
            case Expr.Call(Lenient function, var arguments) ->
                canonical(new Expr.Call(function.strict(), arguments), names);
            case Expr.AnyMatch(var elements, var test) -> overElements(expr, elements, test, names);
            case Expr.MapElements(var elements, var body) -> overElements(expr, elements, body, names);
            default -> Exprs.mapChildren(expr, child -> canonical(child, names));
        };
    }

    private static Expr overElements(Expr whole, List<Assignment> elements, Expr body, Map<Column, Expr> outer) {
        Map<Column, Expr> names = new HashMap<>(outer);
        List<Expr> parts = new ArrayList<>();
        for (Assignment element : elements) {
            parts.add(canonical(element.value(), outer));
            names.put(element.column(), standIn(element.column(), names.size() - outer.size() + depth(outer)));
        }
        parts.add(canonical(body, names));
        return standIn(whole, parts);
    }

    private static long depth(Map<Column, Expr> names) {
        return names.values().stream()
                .filter(it -> it instanceof Expr.Literal(var _, Named(Long _)))
                .count();
    }

    private static Expr standIn(Expr expr, Object name) {
        return new Expr.Literal(expr.type(), new Named(name));
    }

    /// The same aggregate of other slices, with other measures and new columns throughout.
    ///
    /// @param kept which of its conditions stay
    /// @param times what the table's time must lie in besides, if anything
    Aggregate over(List<Slice> slices, Predicate<Expr> kept, @Nullable Interval times, List<AggregateCall> calls) {
        Map<Column, Expr> renamed = new HashMap<>();
        UnaryOperator<Column> renew =
                column -> (Column) renamed.computeIfAbsent(column, old -> new Column(old.name(), old.type()));
        List<Column> columns = Exprs.map(scan.columns(), renew);
        List<Expr> own = new ArrayList<>(Exprs.conjuncts(scan.filter()));
        own.removeIf(kept.negate());
        for (Column column : scan.columns())
            if (times != null && TableScan.isTime(column, scan)) own.addAll(within(column, times));
        Table table = scan.table().with(scan.table().fields(), slices);
        Plan input = new Scan(table, columns, Exprs.and(own));
        if (element != null) input = new Unnest(input, new Assignment(renew.apply(element.column()), element.value()));
        if (plan.input() instanceof Filter filter)
            input = Plans.filter(
                    input,
                    Exprs.conjuncts(filter.condition()).stream().filter(kept).toList());
        Aggregate copy = new Aggregate(
                input,
                Exprs.map(
                        plan.keys(),
                        key -> new Assignment(
                                new Column(key.column().name(), key.column().type()), key.value())),
                Exprs.map(
                        calls,
                        call -> new Measure(
                                new Column(
                                        call.function().name(), call.function().type()),
                                call)));
        return (Aggregate) Plans.rewriteExprs(copy, expr -> Exprs.substitute(expr, renamed));
    }

    /// An end of eternity is no condition.
    static List<Expr> within(Column time, Interval times) {
        List<Expr> bounds = new ArrayList<>();
        if (times.start() > Interval.ETERNITY.start())
            bounds.add(
                    new Expr.Compare(Comparison.GREATER_OR_EQUAL, time, new Expr.Literal(time.type(), times.start())));
        if (times.end() < Interval.ETERNITY.end())
            bounds.add(new Expr.Compare(Comparison.LESS, time, new Expr.Literal(time.type(), times.end())));
        return bounds;
    }
}
