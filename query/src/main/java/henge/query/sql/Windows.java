package henge.query.sql;

import com.google.common.collect.ImmutableSet;
import henge.query.QueryException;
import henge.query.function.Coercions;
import henge.query.function.Literals;
import henge.query.function.Spelling;
import henge.query.function.library.Functions;
import henge.query.plan.Column;
import henge.query.plan.Expr;
import henge.query.plan.Plan;
import henge.query.plan.SortKey;
import henge.query.plan.WindowCall;
import henge.query.plan.WindowCall.Frame;
import henge.query.plan.WindowCall.Rank;
import henge.query.sql.syntax.Expression;
import henge.query.sql.syntax.Expression.Bound;
import henge.query.sql.syntax.Expression.Window;
import henge.query.sql.syntax.Identifier;
import henge.query.sql.syntax.Mistake;
import henge.query.sql.syntax.Query;
import henge.query.time.TimeSpan;
import henge.segment.vector.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The window functions of one SELECT. Those that partition and order alike share a plan node.
final class Windows {
    /// The functions that exist only over a window.
    static final ImmutableSet<String> FUNCTIONS = ImmutableSet.of(
            "row_number",
            "rank",
            "dense_rank",
            "percent_rank",
            "cume_dist",
            "ntile",
            "lag",
            "lead",
            "first_value",
            "last_value",
            "nth_value");

    private record Arrangement(List<Expr> partitionBy, List<SortKey> orderBy) {}

    private final Binding binding;
    private final Map<String, Window> named = new HashMap<>();
    private final Map<Arrangement, Map<WindowCall, Column>> calls = new LinkedHashMap<>();

    Windows(Binding binding, List<Query.NamedWindow> definitions) {
        this.binding = binding;
        for (Query.NamedWindow definition : definitions) {
            if (named.put(definition.name().text(), resolve(definition.window())) != null) {
                throw new Mistake(definition.name().at(), "WINDOW defines '" + definition.name() + "' twice");
            }
        }
    }

    private Window resolve(Window window) {
        Identifier name = window.base();
        if (name == null) return window;
        Window base = named.get(name.text());
        if (base == null) {
            throw new Mistake(
                    name.at(), "There is no window '" + name + "'" + Spelling.hint(name.text(), named.keySet()));
        }
        if (!window.partitionBy().isEmpty()
                || (!window.orderBy().isEmpty() && !base.orderBy().isEmpty())) {
            throw new Mistake(
                    window.at(), "A window can add an order and a frame to '" + name + "', but not change it");
        }
        return new Window(
                window.at(),
                null,
                base.partitionBy(),
                window.orderBy().isEmpty() ? base.orderBy() : window.orderBy(),
                window.frame() == null ? base.frame() : window.frame());
    }

    /// @param binder for the window's keys and the function's arguments
    Expr bind(Expression.Call call, Window written, ExpressionBinder binder) {
        Window window = resolve(written);
        Arrangement arrangement =
                new Arrangement(binder.values(window.partitionBy()), binder.sortKeys(window.orderBy()));
        Frame frame = frame(window, arrangement.orderBy(), binder);
        if (Functions.isAggregate(call.name())) {
            return new CallBinder(binder)
                    .aggregate(call, it -> add(arrangement, new WindowCall.Aggregating(it, frame), call.name()));
        }
        CallBinder.refuseAggregateClauses(call);
        List<Expr> arguments = new ArrayList<>();
        for (Expression argument : call.arguments()) {
            boolean isCount = arguments.size() == (call.name().equals("ntile") ? 0 : 1);
            arguments.add(isCount ? binder.valueAs(argument, Type.BIGINT, Integer.BYTES) : binder.value(argument));
        }
        binder.keepDigits(call.arguments(), arguments);
        return binding.sizes()
                .noteCall(
                        call.name(), arguments, add(arrangement, function(call.name(), arguments, frame), call.name()));
    }

    private Expr add(Arrangement arrangement, WindowCall call, String name) {
        return calls.computeIfAbsent(arrangement, _ -> new LinkedHashMap<>())
                .computeIfAbsent(call, _ -> new Column(name, type(call)));
    }

    private static Type type(WindowCall call) {
        return switch (call) {
            case WindowCall.Ranking(Rank rank) when rank == Rank.PERCENT_RANK || rank == Rank.CUME_DIST -> Type.DOUBLE;
            case WindowCall.Ranking _, WindowCall.Ntile _ -> Type.BIGINT;
            case WindowCall.Shift shift -> shift.value().type();
            case WindowCall.NthValue nth -> nth.value().type();
            case WindowCall.Aggregating aggregating ->
                aggregating.call().function().type();
        };
    }

    private WindowCall function(String name, List<Expr> arguments, Frame frame) {
        String upper = name.toUpperCase(Locale.ROOT);
        if (!FUNCTIONS.contains(name)) {
            throw QueryException.invalid("There is no window function '" + name + "'" + Spelling.hint(name, FUNCTIONS));
        }
        return switch (name) {
            case "ntile" -> {
                expect(upper + "(buckets)", arguments, 1, 1);
                yield new WindowCall.Ntile(Literals.whole(arguments.getFirst(), 1, "The number of buckets"));
            }
            case "lag", "lead" -> {
                expect(upper + "(value[, offset[, default]])", arguments, 1, 3);
                long offset =
                        arguments.size() > 1 ? Literals.whole(arguments.get(1), -Integer.MAX_VALUE, "The offset") : 1;
                Expr otherwise = arguments.size() > 2 ? arguments.get(2) : Literals.NULL;
                List<Expr> both = Coercions.unify(List.of(arguments.getFirst(), otherwise), binding.zone());
                yield new WindowCall.Shift(both.getFirst(), name.equals("lag") ? -offset : offset, both.getLast());
            }
            case "first_value", "last_value" -> {
                expect(upper + "(value)", arguments, 1, 1);
                yield new WindowCall.NthValue(arguments.getFirst(), name.equals("first_value") ? 1 : -1, frame);
            }
            case "nth_value" -> {
                expect(upper + "(value, n)", arguments, 2, 2);
                yield new WindowCall.NthValue(
                        arguments.getFirst(), Literals.whole(arguments.get(1), 1, "The n"), frame);
            }
            default -> {
                expect(upper + "()", arguments, 0, 0);
                yield new WindowCall.Ranking(Rank.valueOf(upper));
            }
        };
    }

    private static void expect(String form, List<Expr> arguments, int least, int most) {
        if (arguments.size() < least || arguments.size() > most) {
            throw QueryException.invalid("This is written " + form);
        }
    }

    private static Frame frame(Window window, List<SortKey> order, ExpressionBinder binder) {
        Expression.Frame frame = window.frame();
        if (frame == null) return Frame.DEFAULT;
        Bound start = frame.start();
        Bound end = frame.end();
        boolean endless =
                (start.direction() > 0 && start.distance() == null) || (end.direction() < 0 && end.distance() == null);
        if (endless || start.direction() > end.direction()) {
            throw new Mistake(window.at(), "This frame ends before it starts");
        }
        return new Frame(
                !frame.rows(),
                distance(start, frame.rows(), order, binder),
                distance(end, frame.rows(), order, binder));
    }

    private static @Nullable Number distance(Bound bound, boolean rows, List<SortKey> order, ExpressionBinder binder) {
        Expression written = bound.distance();
        if (written == null) return bound.direction() == 0 ? Long.valueOf(0) : null;
        if (rows) return bound.direction() * Literals.whole(binder.value(written), 0, "A number of rows");
        Type key = order.size() == 1 ? order.getFirst().value().type() : Type.NULL;
        if (written instanceof Expression.Literal(int _, TimeSpan span)) {
            if (Coercions.isTime(key) && span.months() == 0 && span.averageMicros() >= 0) {
                return bound.direction() * span.averageMicros();
            }
        } else if (Coercions.isNumber(key)
                && Literals.value(binder.value(written)) instanceof Number number
                && number.doubleValue() >= 0) {
            if (number instanceof Long whole) return bound.direction() * whole;
            return bound.direction() * number.doubleValue();
        }
        throw new Mistake(
                written.at(),
                "A RANGE with a distance needs one sort key: a number, with a constant of 0 or more, or a time, with an INTERVAL of days or less");
    }

    Plan over(Plan rows) {
        Plan plan = rows;
        for (Map.Entry<Arrangement, Map<WindowCall, Column>> entry : calls.entrySet()) {
            List<Plan.WindowColumn> columns = new ArrayList<>();
            entry.getValue().forEach((call, column) -> columns.add(new Plan.WindowColumn(column, call)));
            plan = new Plan.Window(
                    plan, entry.getKey().partitionBy(), entry.getKey().orderBy(), columns);
        }
        return plan;
    }
}
