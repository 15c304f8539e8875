package henge.query.druid.query;

import henge.query.druid.Filters;
import henge.query.druid.Formula;
import henge.query.druid.Spec;
import henge.query.function.Casts;
import henge.query.function.Coercions;
import henge.query.function.Literals;
import henge.query.plan.Assignment;
import henge.query.plan.Column;
import henge.query.plan.Comparison;
import henge.query.plan.Expr;
import henge.query.plan.Exprs;
import henge.query.plan.Plan;
import henge.query.plan.SortKey;
import henge.query.plan.WindowCall;
import henge.query.time.Interval;
import henge.segment.Slice;
import henge.segment.vector.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Rows whose columns go by name, in order.
///
/// @param columns each an expression over the plan's output; `__time`, if there, is a TIMESTAMP
/// @param span from the first row's time to just after the last's; all time for a subquery's rows
record Relation(
        Plan plan, Map<String, Expr> columns, @Nullable Interval span) {
    Relation(Plan plan, Map<String, Expr> columns) {
        this(plan, columns, null);
    }

    /// A column as native expressions see it: null if it is unknown, and milliseconds if it is a time.
    Expr column(String name) {
        Expr value = columns.getOrDefault(name, Literals.NULL);
        return name.equals(Slice.TIME) ? Casts.cast(value, Type.BIGINT) : value;
    }

    /// Rows without a time count as being at the start of 1970.
    Expr time() {
        return columns.getOrDefault(Slice.TIME, Literals.timestamp(0));
    }

    Expr bind(Formula formula) {
        return formula.binder().bind(this::column);
    }

    Relation on(Plan next) {
        return new Relation(next, columns, span);
    }

    Relation with(String name, Expr value) {
        Map<String, Expr> more = new LinkedHashMap<>(columns);
        more.put(name, name.equals(Slice.TIME) ? Casts.cast(value, Type.TIMESTAMP) : value);
        return new Relation(plan, more, span);
    }

    Relation where(Expr condition) {
        return on(new Plan.Filter(plan, condition));
    }

    /// Changes nothing if the spec is absent.
    Relation where(Spec filter) {
        return filter.isPresent() ? where(filter.checked(() -> bind(Filters.from(filter)))) : this;
    }

    Relation sorted(List<SortKey> keys) {
        List<SortKey> varying = keys.stream()
                .filter(key -> !(key.value() instanceof Expr.Literal))
                .toList();
        return varying.isEmpty() ? this : on(new Plan.Sort(plan, varying));
    }

    /// Applies the `offset` and `limit` of a spec.
    Relation limited(Spec spec) {
        if (spec.get("limit").count(Plan.Limit.ALL) == 0)
            throw spec.get("limit").invalid("must be above zero");
        return limitedUnlessZero(spec);
    }

    /// As [#limited], where a limit of 0 means none.
    Relation limitedUnlessZero(Spec spec) {
        long given = spec.get("limit").count(0);
        long limit = given == 0 ? Plan.Limit.ALL : given;
        long offset = spec.get("offset").count(0);
        return limit == Plan.Limit.ALL && offset == 0 ? this : on(new Plan.Limit(plan, offset, limit));
    }

    /// The first `count` rows of each time by `keys`, in the order of time and then of those.
    Relation firstOfEachTime(List<SortKey> keys, long count) {
        if (time() instanceof Expr.Literal)
            return on(new Plan.Limit(sorted(keys).plan(), 0, count));
        Column rank = new Column("rank", Type.BIGINT);
        WindowCall rowNumber = new WindowCall.Ranking(WindowCall.Rank.ROW_NUMBER);
        return on(new Plan.Window(plan, List.of(time()), keys, List.of(new Plan.WindowColumn(rank, rowNumber))))
                .where(new Expr.Compare(Comparison.LESS_OR_EQUAL, rank, Literals.of(count)))
                .sorted(List.of(SortKey.ascending(time()), SortKey.ascending(rank)));
    }

    /// The same rows with each column worked out, so that they can stand on the padded side of a join.
    Relation materialized() {
        Map<String, Expr> named = new LinkedHashMap<>();
        List<Assignment> assignments = new ArrayList<>();
        columns.forEach((name, value) -> {
            assignments.add(new Assignment(new Column(name, value.type()), value));
            named.put(name, assignments.getLast().column());
        });
        return new Relation(new Plan.Project(plan, assignments), named, span);
    }

    /// The rows of each in turn, matched by name. A column that one lacks is null there.
    static Relation stack(List<Relation> parts) {
        if (parts.size() == 1) return parts.getFirst();
        Map<String, Expr> named = new LinkedHashMap<>();
        for (Relation part : parts) {
            for (String name : part.columns.keySet()) {
                named.computeIfAbsent(name, _ -> new Column(name, Coercions.common(values(parts, name))));
            }
        }
        List<Plan> inputs = Exprs.map(parts, part -> {
            Map<String, Expr> aligned = new LinkedHashMap<>(named);
            aligned.replaceAll(
                    (name, column) -> Casts.cast(part.columns.getOrDefault(name, Literals.NULL), column.type()));
            return new Relation(part.plan, aligned).materialized().plan();
        });
        Interval span = parts.stream()
                .map(Relation::span)
                .filter(Objects::nonNull)
                .reduce(Relation::hull)
                .orElse(null);
        return new Relation(
                new Plan.UnionAll(Exprs.map(List.copyOf(named.values()), Column.class::cast), inputs), named, span);
    }

    static Interval hull(Interval first, Interval second) {
        return new Interval(Math.min(first.start(), second.start()), Math.max(first.end(), second.end()));
    }

    private static List<Expr> values(List<Relation> parts, String name) {
        return Exprs.map(parts, part -> part.columns.getOrDefault(name, Literals.NULL));
    }
}
