package henge.query.sql;

import com.google.common.collect.ImmutableSet;
import henge.query.QueryException;
import henge.query.SqlState;
import henge.query.function.Casts;
import henge.query.function.Literals;
import henge.query.function.library.Aggregation;
import henge.query.function.library.Functions;
import henge.query.function.postgres.ListFunctions;
import henge.query.plan.AggregateCall;
import henge.query.plan.Expr;
import henge.query.sql.syntax.Expression;
import henge.query.sql.syntax.Expression.Call;
import henge.query.sql.syntax.Expression.Clauses;
import henge.query.time.TimeSpan;
import henge.segment.vector.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Binds calls of scalar, aggregate and window functions.
record CallBinder(ExpressionBinder binder) {
    private static final ImmutableSet<String> SESSION_WORDS = ImmutableSet.of(
            "user", "current_user", "session_user", "current_role", "current_schema", "current_catalog");
    private static final ImmutableSet<String> NEED_NO_BRACKETS =
            ImmutableSet.of("current_timestamp", "current_date", "localtimestamp", "pi");

    /// The aggregates that gather the elements of a cell, so that a CASE in them works element by element too.
    private static final ImmutableSet<String> COLLECTING =
            ImmutableSet.of("array_agg", "array_concat_agg", "string_agg", "listagg");

    private static final String GROUPING = "grouping";
    private static final String TIME_COLUMN = "__time";

    /// `count` times an INTERVAL.
    private record Shift(TimeSpan span, Expression count) {}

    static boolean isAggregate(Expression expression) {
        return expression instanceof Call call
                && call.clauses().over() == null
                && (Functions.isAggregate(call.name()) || call.name().equals(GROUPING));
    }

    static boolean isWindowed(Expression expression) {
        return expression instanceof Call call && call.clauses().over() != null;
    }

    static boolean givesRows(Call call) {
        return ListFunctions.GIVE_ROWS.contains(call.name());
    }

    boolean needsNoBrackets(String word) {
        return NEED_NO_BRACKETS.contains(word) || (binder.binding().isPostgres() && SESSION_WORDS.contains(word));
    }

    Expr bind(Call call) {
        Expression.Window over = call.clauses().over();
        if (over != null) {
            Windows windows = binder.windows();
            if (windows == null) throw misplaced("A window function");
            return windows.bind(call, over, binder.with(null).in("another window function"));
        }
        if (isAggregate(call)) {
            Grouping grouping = binder.grouping();
            if (grouping == null || !grouping.takesAggregates()) throw misplaced("An aggregate");
            if (call.name().equals(GROUPING)) return grouping.mask(binder.values(call.arguments()));
            return new CallBinder(grouping.input().in("another aggregate")).aggregate(call, grouping::measure);
        }
        if (Windows.FUNCTIONS.contains(call.name())) throw QueryException.invalid(upper(call) + " needs OVER (...)");
        if (!binder.binding().isPostgres() || !givesRows(call)) return scalar(call);
        for (Source.Member member : binder.source().members()) {
            if (member.name().equals(SelectedRows.member(call))) return binder.member(member);
        }
        throw misplaced("A function that gives rows");
    }

    /// A function that gives rows gives them as an array here.
    Expr scalar(Call call) {
        Binding binding = binder.binding();
        if (binding.isPostgres() && CatalogCalls.call(binder, call) instanceof Expr fact) return fact;
        Functions.Entry function = binding.isPostgres()
                ? Functions.inPostgres(call.name())
                : Functions.scalar(call.name().equals("extract") ? "time_extract" : call.name());
        refuseAggregateClauses(call);
        if (binding.isPostgres()) {
            List<Expr> arguments = new PostgresTyping(binder).arguments(function, call.arguments());
            return binding.sizes().noteCall(call.name(), arguments, function.call(arguments, binding.context()));
        }
        if (shiftedTime(call) instanceof Expr shifted) return shifted;
        List<Expr> arguments = binder.values(call.arguments());
        boolean isOperator = !Character.isLetter(call.name().charAt(0));
        return (isOperator && hasInterval(arguments) ? Functions.inPostgres(call.name()) : function)
                .call(arguments, binding.context());
    }

    /// Druid has no such values, so they follow PostgreSQL's rules in both dialects.
    private static boolean hasInterval(List<Expr> arguments) {
        for (Expr argument : arguments) if (argument.type().equals(Type.INTERVAL)) return true;
        return false;
    }

    private QueryException misplaced(String what) {
        Grouping grouping = binder.grouping();
        return SqlState.GROUPING_ERROR.error(
                grouping != null && !grouping.takesAggregates()
                        ? "With SELECT DISTINCT, ORDER BY can only use what is selected"
                        : what + " cannot stand in " + binder.clause());
    }

    static void refuseAggregateClauses(Call call) {
        Clauses clauses = call.clauses();
        if (clauses.distinct() || clauses.filter() != null || !clauses.orderBy().isEmpty()) {
            throw QueryException.invalid(
                    upper(call) + " is not an aggregate, so it takes no DISTINCT, ORDER BY or FILTER");
        }
    }

    /// @param measure has a call computed, and gives its result
    Expr aggregate(Call call, Function<AggregateCall, Expr> measure) {
        Clauses clauses = call.clauses();
        Aggregation site = new Aggregation(
                binder.binding().context(),
                clauses.distinct(),
                clauses.filter() == null ? Expr.Literal.TRUE : binder.filter(clauses.filter()),
                binder.sortKeys(clauses.orderBy()),
                () -> timeColumn(call),
                measure);
        List<Expr> arguments =
                binder.filteringCases(!COLLECTING.contains(call.name())).values(call.arguments());
        if (!binder.binding().isPostgres() && !hasInterval(arguments))
            return Functions.aggregate(call.name(), arguments, site);
        Expr result = Functions.aggregateInPostgres(call.name(), arguments, site);
        Sizes sizes = binder.binding().sizes();
        boolean sumsBigints = call.name().equals("sum") && Sizes.isWhole(result) && sizes.of(arguments.getFirst()) == 0;
        return sumsBigints ? Casts.cast(result, Type.DECIMAL) : sizes.noteCall(call.name(), arguments, result);
    }

    private Expr timeColumn(Call call) {
        for (Source.Member member : binder.source().members()) {
            if (member.name().equals(TIME_COLUMN)) return binder.member(member);
        }
        throw QueryException.invalid(
                upper(call) + " goes by " + TIME_COLUMN + ", which these rows lack; use " + upper(call) + "_BY");
    }

    /// A time plus or minus an INTERVAL, or null for any other call.
    private @Nullable Expr shiftedTime(Call call) {
        boolean adds = call.name().equals("+");
        if (call.arguments().size() != 2 || !(adds || call.name().equals("-"))) return null;
        List<Expression> operands = adds && shift(call.arguments().getFirst()) != null
                ? call.arguments().reversed()
                : call.arguments();
        Shift shift = shift(operands.getLast());
        if (shift == null) return null;
        Expr time = binder.value(operands.getFirst());
        Expr count = binder.value(shift.count());
        if (!count.type().equals(Type.BIGINT)) {
            throw QueryException.invalid("An INTERVAL can only be multiplied by a whole number");
        }
        if (time.type().equals(Type.INTERVAL)) return null;
        boolean staysDate = List.of(Type.DATE, Type.LOCAL_DATE).contains(time.type())
                && shift.span().micros() == 0;
        // In Druid, the days that are added to a timestamp have 24 hours, even where a zone's clocks change.
        TimeSpan span = staysDate ? shift.span() : shift.span().byClock();
        List<Expr> arguments = List.of(time, Literals.of(span.toString()), adds ? count : Functions.call("-", count));
        Expr shifted =
                Functions.scalar("time_shift").call(arguments, binder.binding().context());
        return staysDate ? Casts.relabel(shifted, Type.DATE) : shifted;
    }

    private static @Nullable Shift shift(Expression written) {
        if (written instanceof Expression.Literal(int at, TimeSpan span)) {
            return new Shift(span, new Expression.Literal(at, 1L));
        }
        if (!(written instanceof Call call)
                || !(call.name().equals("*")
                        || (call.name().equals("-") && call.arguments().size() == 1))) return null;
        for (int i = 0; i < call.arguments().size(); i++) {
            Shift inner = shift(call.arguments().get(i));
            if (inner == null) continue;
            List<Expression> operands = new ArrayList<>(call.arguments());
            operands.set(i, inner.count());
            return new Shift(inner.span(), new Call(call.at(), call.name(), operands));
        }
        return null;
    }

    private static String upper(Call call) {
        return call.name().toUpperCase(Locale.ROOT);
    }
}
