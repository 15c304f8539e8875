package henge.query.scan;

import com.google.common.base.Suppliers;
import henge.query.eval.Conditions;
import henge.query.eval.Evaluators;
import henge.query.eval.KeyRange;
import henge.query.eval.Selector;
import henge.query.plan.Column;
import henge.query.plan.Comparison;
import henge.query.plan.Expr;
import henge.query.plan.Expr.And;
import henge.query.plan.Expr.Compare;
import henge.query.plan.Expr.In;
import henge.query.plan.Expr.IsNull;
import henge.query.plan.Expr.Literal;
import henge.query.plan.Expr.Not;
import henge.query.plan.Expr.Or;
import henge.query.plan.Exprs;
import henge.segment.column.NumberColumn;
import henge.segment.column.RowBits;
import henge.segment.column.Rows;
import henge.segment.vector.Scratch;
import henge.segment.vector.Type;
import henge.segment.vector.Vectors;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Picks the way to apply each condition. Whether a slice allows that way is seen only when it is opened, so each
/// shortcut has the general way to fall back on.
final class RowFilters {
    /// A longer IN list is looked up by hash.
    private static final int MAX_RANGES = 8;

    private final List<Column> columns;
    private final Evaluators compiler;

    /// In the order that they are applied. Conditions of one kind keep their order, so one may guard the next.
    private enum Cost {
        FEW_VALUES,
        NUMBER_RANGE,
        OTHER
    }

    private RowFilters(List<Column> columns, Evaluators compiler) {
        this.columns = columns;
        this.compiler = compiler;
    }

    static RowFilter allOf(List<Expr> conditions, List<Column> columns, Evaluators compiler) {
        return new RowFilters(columns, compiler).allOf(conditions);
    }

    private RowFilter allOf(List<Expr> conditions) {
        List<Expr> ordered = new ArrayList<>(conditions);
        ordered.sort(Comparator.comparing(RowFilters::cost));
        List<RowFilter> filters = new ArrayList<>();
        Map<Expr, KeyRange> ranges = new HashMap<>();
        for (Expr condition : ordered) {
            if (columnRange(condition) instanceof KeyRange range)
                ranges.merge(range.value(), range, KeyRange::intersect);
        }
        for (KeyRange range : ranges.values()) filters.add(bySliceBounds(range));
        for (Expr condition : ordered) {
            KeyRange range = columnRange(condition);
            if (range == null) {
                filters.add(of(condition));
            } else if (ranges.remove(range.value()) instanceof KeyRange merged) {
                List<Expr> merges = ordered.stream()
                        .filter(other -> columnRange(other) instanceof KeyRange its
                                && its.value().equals(merged.value()))
                        .toList();
                filters.add(inRange(merged, general(Exprs.and(merges))));
            }
        }
        return (slice, rows) -> {
            for (RowFilter filter : filters) if (!rows.isEmpty()) filter.retain(slice, rows);
        };
    }

    private RowFilter of(Expr condition) {
        if (condition instanceof And(var terms)) return allOf(terms);
        ValueTest test = ValueTest.of(condition);
        if (test != null && columns.contains(test.column())) return new StringFilter(test, general(condition));
        if (condition instanceof Compare(var how, Column column, Literal(var _, BigDecimal bound))
                && how != Comparison.NOT_EQUAL) {
            return new DecimalFilter(column, how, bound, general(condition), new Scratch());
        }
        if (asRanges(condition) instanceof Expr ranges) return allOf(List.of(ranges));
        if (condition instanceof IsNull(Column column) && isNumber(column)) return noneOf(of(new Not(condition)));
        if (condition instanceof Or(var terms)) return anyOf(Exprs.map(terms, term -> allOf(List.of(term))));
        return general(condition);
    }

    /// A test of a number column that passes the same rows as a few ranges do, as those. Otherwise null.
    private static @Nullable Expr asRanges(Expr condition) {
        return switch (condition) {
            case Compare(var how, Column column, Literal literal)
            when how == Comparison.NOT_EQUAL && isNumber(column) ->
                new Or(List.of(
                        new Compare(Comparison.LESS, column, literal),
                        new Compare(Comparison.GREATER, column, literal)));
            case In(Column column, var set)
            when isNumber(column) && set.size() > 0 && set.size() <= MAX_RANGES ->
                new Or(Exprs.map(
                        Vectors.toList(set.first(set.size())),
                        value -> new Compare(Comparison.EQUAL, column, new Literal(column.type(), value))));
            case Not(IsNull(Column column))
            when isNumber(column) ->
                new Compare(Comparison.GREATER_OR_EQUAL, column, new Literal(column.type(), lowest(column.type())));
            default -> null;
        };
    }

    private static Object lowest(Type type) {
        return type.layout() == Type.Layout.LONG ? (Object) Long.MIN_VALUE : (Object) Double.NEGATIVE_INFINITY;
    }

    private static boolean isNumber(Column column) {
        return column.type().layout() == Type.Layout.LONG || column.type().layout() == Type.Layout.DOUBLE;
    }

    private static Cost cost(Expr condition) {
        if (columnRange(condition) != null || asRanges(condition) != null) return Cost.NUMBER_RANGE;
        return ValueTest.of(condition) instanceof ValueTest test && test.namesValues() ? Cost.FEW_VALUES : Cost.OTHER;
    }

    private static @Nullable KeyRange columnRange(Expr condition) {
        KeyRange range = KeyRange.of(condition);
        return range != null && range.value() instanceof Column ? range : null;
    }

    /// Costs nothing, and so goes before all others.
    private static RowFilter bySliceBounds(KeyRange range) {
        return (slice, rows) -> {
            NumberColumn numbers = numbers(slice, range);
            if (numbers != null && (range.low() > numbers.maxKey() || range.high() < numbers.minKey())) rows.clear();
        };
    }

    private static @Nullable NumberColumn numbers(SliceBatch slice, KeyRange range) {
        Column column = (Column) range.value();
        return slice.slice().column(column.name(), column.type()) instanceof NumberColumn numbers ? numbers : null;
    }

    private static RowFilter inRange(KeyRange range, RowFilter fallback) {
        Scratch scratch = new Scratch();
        return (slice, rows) -> {
            if (numbers(slice, range) instanceof NumberColumn numbers) {
                numbers.retainBetween(rows, range.low(), range.high(), scratch);
            } else {
                fallback.retain(slice, rows);
            }
        };
    }

    private static RowFilter noneOf(RowFilter filter) {
        return (slice, rows) -> {
            RowBits passed = rows.copy();
            filter.retain(slice, passed);
            rows.removeAll(passed);
        };
    }

    private static RowFilter anyOf(List<RowFilter> filters) {
        return (slice, rows) -> {
            RowBits open = rows.copy();
            for (RowFilter filter : filters) {
                if (open.isEmpty()) break;
                RowBits passed = open.copy();
                filter.retain(slice, passed);
                open.removeAll(passed);
            }
            rows.removeAll(open);
        };
    }

    /// Runs the condition on the rows that are left. It is compiled only if it comes to that.
    private RowFilter general(Expr condition) {
        Supplier<Selector> selector = Suppliers.memoize(() -> Conditions.compile(condition, compiler));
        Scratch scratch = new Scratch();
        return (slice, rows) -> {
            slice.expect(rows.count());
            RowBits.Cursor cursor = rows.cursor(scratch.child(0));
            for (Rows batch = cursor.next(); batch != null; batch = cursor.next()) {
                int[] passed = scratch.ints(batch.count());
                int count = selector.get().select(slice.at(batch), passed);
                if (count < batch.count()) rows.keepOnly(batch, passed, count);
            }
        };
    }
}
