package henge.query.optimizer;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import henge.query.aggregate.Aggregates;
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
import henge.query.plan.SummaryShape;
import henge.query.plan.Table;
import henge.query.scan.TableScan;
import henge.query.time.Granularity;
import henge.query.time.Interval;
import henge.segment.Field;
import henge.segment.Slice;
import henge.segment.vector.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// How an aggregate's groups follow from those of a [Summary]: its keys, conditions and measures as expressions of a
/// part's columns.
final class SummaryMatch {
    private final ScanAggregate query;
    private final SummaryShape shape;
    private final Interval times;
    private final Map<Field, Column> columns = new LinkedHashMap<>();
    private final List<Expr> conditions = new ArrayList<>();
    private final List<Expr> keys = new ArrayList<>();
    /// Null where a measure has no stored result, or no stored states.
    private final List<@Nullable Expr> results = new ArrayList<>();

    private final List<@Nullable Merge> merges = new ArrayList<>();

    /// @param filter which groups of the part count
    record Merge(List<Expr> states, Expr filter) {}

    /// Ends a derivation that has met something which the summary lacks.
    private static final class Mismatch extends RuntimeException {
        Mismatch() {
            super(null, null, false, false);
        }
    }

    private SummaryMatch(ScanAggregate query, SummaryShape shape, Interval times) {
        this.query = query;
        this.shape = shape;
        this.times = times;
    }

    /// Null if the summary does not cover the query.
    ///
    /// @param others the query's conditions, but for its range of time
    /// @param times no row that counts lies outside
    static @Nullable SummaryMatch of(ScanAggregate query, List<Expr> others, Interval times, SummaryShape shape) {
        if (!Objects.equals(query.element(), shape.element())
                || !Exprs.map(query.conditions(), query::canonical).containsAll(shape.conditions())) return null;
        SummaryMatch match = new SummaryMatch(query, shape, times);
        try {
            match.matchKeys();
            for (Expr term : others)
                if (!shape.conditions().contains(query.canonical(term))) match.conditions.add(match.derive(term));
            for (Measure measure : query.plan().measures()) match.matchMeasure(measure.call());
        } catch (Mismatch _) {
            return null;
        }
        return match.givesResults() || match.givesStates() ? match : null;
    }

    /// A row counts once for each element of a key that explodes, so no such key can be left out or added.
    private void matchKeys() {
        List<SummaryShape.Key> exploding = new ArrayList<>(shape.keys());
        exploding.removeIf(key -> !key.explodes());
        for (Assignment key : query.plan().keys()) {
            Expr canonical = query.canonical(key.value());
            if (!Aggregate.explodes(key)) {
                keys.add(
                        plainKey(canonical) instanceof SummaryShape.Key same
                                ? column(same.field())
                                : derive(key.value()));
                continue;
            }
            int position = Iterables.indexOf(exploding, it -> it.value().equals(canonical));
            if (position < 0) throw new Mismatch();
            keys.add(column(exploding.remove(position).field()));
        }
        if (!exploding.isEmpty()) throw new Mismatch();
    }

    private SummaryShape.@Nullable Key plainKey(Expr canonical) {
        for (SummaryShape.Key key : shape.keys())
            if (!key.explodes() && key.value().equals(canonical)) return key;
        return null;
    }

    private void matchMeasure(AggregateCall call) {
        SummaryShape.Stored same = shape.measures().get(query.canonical(call));
        results.add(same == null ? null : column(same.result()));
        List<Expr> states = states(call);
        if (!states.isEmpty() || same != null) {
            merges.add(states.isEmpty() ? null : new Merge(states, Expr.Literal.TRUE));
            return;
        }
        states = states(new AggregateCall(
                call.function(), call.arguments(), Expr.Literal.TRUE, call.distinct(), call.orderBy()));
        if (states.isEmpty()) throw new Mismatch();
        merges.add(new Merge(states, derive(call.filter())));
    }

    /// None if they are not stored.
    private List<Expr> states(AggregateCall call) {
        if (shape.measures().get(query.canonical(call)) instanceof SummaryShape.Stored stored)
            return Exprs.map(stored.states(), this::column);
        if (!(Aggregates.sumWithin(call) instanceof AggregateCall sum)) return List.of();
        List<Expr> both = new ArrayList<>(states(sum));
        both.addAll(states(Aggregates.countBeside(sum)));
        return both.size() == 2 ? both : List.of();
    }

    /// The same value from a group, where it is the same for all of the group's rows.
    private Expr derive(Expr expr) {
        if (expr instanceof Expr.Literal) return expr;
        if (plainKey(query.canonical(expr)) instanceof SummaryShape.Key key
                && !hasTwins(key.field().type())) return column(key.field());
        return switch (expr) {
            case Column column when query.isOwn(column) -> throw new Mismatch();
            case Expr.Subquery _ -> throw new Mismatch();
            case Expr.Compare(var how, var value, Expr.Literal bound)
            when plainKey(query.canonical(value)) instanceof SummaryShape.Key key ->
                new Expr.Compare(how, column(key.field()), bound);
            case Expr.TimeFloor(var time, var coarse, var type)
            when TableScan.isTime(time, query.scan())
                    && shape.buckets() instanceof Granularity fine
                    && Floors.nest(fine, coarse, times) -> new Expr.TimeFloor(requireNonNull(bucket()), coarse, type);
            default -> Exprs.mapChildren(expr, this::derive);
        };
    }

    /// Whether values that group together can still be told apart, as 1.0 and 1.00 can, or the two zeros.
    private static boolean hasTwins(Type type) {
        return type.element() != null
                ? hasTwins(type.elementType())
                : type.layout() == Type.Layout.DOUBLE || type.layout() == Type.Layout.OBJECT;
    }

    private Column column(Field field) {
        return columns.computeIfAbsent(field, _ -> new Column(field.name(), field.type()));
    }

    /// The start of each group's bucket of time, if groups have one.
    @Nullable
    Column bucket() {
        return shape.time() < 0 ? null : column(shape.keys().get(shape.time()).field());
    }

    /// Whether a part's groups are the query's own, with their results.
    boolean givesResults() {
        return !results.contains(null)
                && keys.size() == shape.keys().size()
                && shape.keys().stream().allMatch(key -> keys.contains(columns.get(key.field())));
    }

    /// Whether a part's groups can be merged with others.
    boolean givesStates() {
        return !merges.contains(null);
    }

    List<Merge> merges() {
        return Exprs.map(merges, Objects::requireNonNull);
    }

    /// The keys and results of the groups of some parts.
    Plan results(String name, List<Slice> parts, Interval buckets) {
        List<Expr> values = new ArrayList<>(keys);
        results.forEach(result -> values.add(requireNonNull(result)));
        return read(name, parts, buckets, values);
    }

    /// The keys of the groups of some parts, and for each measure the columns of its state and then its filter.
    Plan states(String name, List<Slice> parts, Interval buckets) {
        List<Expr> values = new ArrayList<>(keys);
        for (Merge merge : merges()) {
            values.addAll(merge.states());
            values.add(merge.filter());
        }
        return read(name, parts, buckets, values);
    }

    private Plan read(String name, List<Slice> parts, Interval buckets, List<Expr> values) {
        List<Expr> filter = new ArrayList<>(conditions);
        if (bucket() instanceof Column start) filter.addAll(ScanAggregate.within(start, buckets));
        Map<Column, Column> renewed = new LinkedHashMap<>();
        for (Column column : columns.values()) renewed.put(column, new Column(column.name(), column.type()));
        Scan scan = new Scan(
                new Table(name, List.copyOf(columns.keySet()), parts),
                List.copyOf(renewed.values()),
                Exprs.substitute(Exprs.and(filter), renewed));
        return new Project(scan, Exprs.map(values, value -> {
            Expr own = Exprs.substitute(value, renewed);
            return own instanceof Column column
                    ? Assignment.identity(column)
                    : new Assignment(new Column("value", own.type()), own);
        }));
    }
}
