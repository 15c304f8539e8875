package henge.query.sql;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Sets;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import henge.query.QueryException;
import henge.query.SqlState;
import henge.query.function.Literals;
import henge.query.function.MultiValues;
import henge.query.function.Predicates;
import henge.query.plan.AggregateCall;
import henge.query.plan.AggregateFunction;
import henge.query.plan.Assignment;
import henge.query.plan.Column;
import henge.query.plan.Expr;
import henge.query.plan.Exprs;
import henge.query.plan.Plan;
import henge.query.plan.Plans;
import henge.query.sql.syntax.Expression;
import henge.query.sql.syntax.Mistake;
import henge.query.sql.syntax.Query;
import henge.segment.vector.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// The keys and measures of one GROUP BY, or of one DISTINCT, and how later expressions are matched to them.
///
/// A later expression is a key if it binds, over the input, to the same as one. That is tried from the outside in, so
/// `UPPER(tags)` is either a key itself, or is applied to the single value that the key `tags` has become.
final class Grouping {
    private static final int MAX_SETS = 4096;

    private final ExpressionBinder input;
    private final Binding binding;
    private final boolean isDistinct;
    private final List<Assignment> keys = new ArrayList<>();
    private final Map<Expr, Column> keysByValue = new HashMap<>();
    private final IdentityHashMap<Expression, Column> keysAsWritten = new IdentityHashMap<>();

    /// The kinds of node that the keys are. No other kind is worth binding on trial.
    private final Set<Class<?>> shapes = new HashSet<>();

    private final Map<AggregateCall, Plan.Measure> measures = new LinkedHashMap<>();
    private final Column setIndex = new Column("grouping_set", Type.BIGINT);
    private List<Set<Column>> sets = List.of(Set.of());

    private Grouping(ExpressionBinder input, boolean isDistinct) {
        this.input = input;
        this.binding = input.binding();
        this.isDistinct = isDistinct;
    }

    static Grouping of(List<Query.Grouping> groupBy, SelectList items, ExpressionBinder input) {
        Grouping grouping = new Grouping(input, false);
        for (Query.Grouping element : groupBy) grouping.sets = product(grouping.sets, grouping.sets(element, items));
        return grouping;
    }

    static Grouping distinct(SelectList items, ExpressionBinder input) {
        Grouping grouping = new Grouping(input, true);
        for (Expression item : items.values()) grouping.addKey(item);
        return grouping;
    }

    ExpressionBinder input() {
        return input;
    }

    boolean takesAggregates() {
        return !isDistinct;
    }

    private List<Set<Column>> sets(Query.Grouping element, SelectList items) {
        List<Set<Column>> result = new ArrayList<>();
        switch (element) {
            case Query.Keys plain -> result.add(addKeys(plain.keys(), items));
            case Query.Sets nested ->
                nested.sets().forEach(inner -> {
                    result.addAll(sets(inner, items));
                    checkCount(result.size());
                });
            case Query.Rollup rollup -> {
                checkCount(rollup.keys().size() + 1L);
                result.add(Set.of());
                for (Expression key : rollup.keys()) {
                    result.addFirst(union(result.getFirst(), addKeys(key.fields(), items)));
                }
            }
            case Query.Cube cube -> {
                List<Set<Column>> subsets = List.of(Set.of());
                for (Expression key : cube.keys()) {
                    subsets = product(subsets, List.of(addKeys(key.fields(), items), Set.of()));
                }
                result.addAll(subsets);
            }
        }
        return result;
    }

    private static List<Set<Column>> product(List<Set<Column>> left, List<Set<Column>> right) {
        checkCount((long) left.size() * right.size());
        List<Set<Column>> product = new ArrayList<>();
        for (Set<Column> first : left) for (Set<Column> second : right) product.add(union(first, second));
        return product;
    }

    private static Set<Column> union(Set<Column> first, Set<Column> second) {
        return Sets.union(first, second).copyInto(new HashSet<>());
    }

    private static void checkCount(long sets) {
        if (sets > MAX_SETS) {
            throw QueryException.invalid("GROUP BY makes more than the limit of " + MAX_SETS + " grouping sets");
        }
    }

    /// A key may be the number of a selected item or, if no column has that name, its alias.
    private Set<Column> addKeys(List<Expression> written, SelectList items) {
        Set<Column> added = new HashSet<>();
        for (Expression key : written) {
            Expression item =
                    key instanceof Expression.Name name && !input.source().has(name)
                            ? items.named(key)
                            : items.numbered(key);
            added.add(addKey(requireNonNullElse(item, key)));
        }
        return added;
    }

    @CanIgnoreReturnValue
    private Column addKey(Expression written) {
        Expr value = input.value(written);
        Column key = keysByValue.computeIfAbsent(binding.comparable(value), _ -> {
            Column column = new Column(
                    value instanceof Column it ? it.name() : "key" + keys.size(),
                    value.type().single());
            binding.sizes().copy(List.of(value), List.of(column));
            keys.add(new Assignment(column, binding.options().explodesKeys() ? value : MultiValues.only(value)));
            return column;
        });
        keysAsWritten.put(written, key);
        shapes.add(written.getClass());
        return key;
    }

    /// The key that an expression other than a name is, if any.
    @Nullable
    Column match(Expression written) {
        Column key = keysAsWritten.get(written);
        if (key != null || !shapes.contains(written.getClass()) || written instanceof Expression.Name) return key;
        if (!isDistinct && written.contains(it -> CallBinder.isAggregate(it) || CallBinder.isWindowed(it))) return null;
        try {
            Expr value = input.value(written);
            return value instanceof Expr.Literal ? null : keysByValue.get(binding.comparable(value));
        } catch (Mistake e) {
            // It may use an alias. If it is truly wrong, binding it in earnest will say so.
            return null;
        }
    }

    /// The key that a column of the input is.
    Expr key(Expr column, String name) {
        Column key = keysByValue.get(binding.comparable(column));
        if (key != null) return key;
        throw SqlState.GROUPING_ERROR.error(
                isDistinct
                        ? "With SELECT DISTINCT, ORDER BY can only use what is selected, and '" + name + "' is not"
                        : "The column '" + name + "' must be in GROUP BY, or inside an aggregate such as ANY_VALUE");
    }

    Expr measure(AggregateCall call) {
        AggregateFunction function = call.function();
        return measures.computeIfAbsent(
                        Plans.mapExprs(call, binding::comparable),
                        _ -> new Plan.Measure(new Column(function.name() + measures.size(), function.type()), call))
                .column();
    }

    /// `GROUPING(a, b)`: a bit for each key that a row's set leaves out, the first key highest.
    Expr mask(List<Expr> arguments) {
        if (arguments.isEmpty()
                || arguments.size() >= Long.SIZE
                || !Exprs.columns(keys).containsAll(arguments)) {
            throw QueryException.invalid("GROUPING takes 1 to 63 of the keys of GROUP BY");
        }
        List<Expr> masks = Exprs.map(sets, set -> {
            long mask = 0;
            for (Expr key : arguments) mask = mask << 1 | (set.contains(key) ? 0 : 1);
            return Literals.of(mask);
        });
        return Predicates.byIndex(setIndex, masks, binding.zone());
    }

    Plan over(Plan rows) {
        Plan.GroupingSets several = null;
        if (sets.size() > 1) {
            List<Column> columns = Exprs.columns(keys);
            several = new Plan.GroupingSets(
                    Exprs.map(
                            sets,
                            set -> set.stream().map(columns::indexOf).sorted().toList()),
                    setIndex);
        }
        return new Plan.Aggregate(rows, keys, List.copyOf(measures.values()), several);
    }
}
