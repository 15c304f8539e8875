package henge.query.sql;

import static java.util.Objects.requireNonNull;

import com.google.common.math.LongMath;
import henge.query.QueryException;
import henge.query.SqlState;
import henge.query.function.Casts;
import henge.query.function.Coercions;
import henge.query.function.Lists;
import henge.query.function.Literals;
import henge.query.function.Overload;
import henge.query.function.library.Functions;
import henge.query.function.postgres.ClockFunctions;
import henge.query.plan.Assignment;
import henge.query.plan.Column;
import henge.query.plan.Comparison;
import henge.query.plan.Expr;
import henge.query.plan.Exprs;
import henge.query.plan.Plan;
import henge.query.plan.Table;
import henge.query.sql.Source.Member;
import henge.query.sql.syntax.Expression;
import henge.query.sql.syntax.Mistake;
import henge.query.sql.syntax.Relation;
import henge.query.time.Granularity;
import henge.segment.Field;
import henge.segment.Slice;
import henge.segment.column.StoredColumn;
import henge.segment.vector.LongVector;
import henge.segment.vector.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/// Binds the functions that stand in FROM without TABLE around them.
record FromFunctions(QueryBinder queries) {
    private static final int MAX_HOPS = 10_000;
    private static final int SERIES_SLICE_ROWS = 1 << 16;
    private static final long MAX_SERIES_ROWS = 1L << 32;
    private static final Overload SHIFT = Overload.of(FromFunctions.class, "addMicros", "add_micros");

    static boolean isWindowing(Relation.Called called) {
        return called.call().name().equals("tumble") || called.call().name().equals("hop");
    }

    /// `TUMBLE(table, time, size[, offset])` and `HOP(table, time, hop, size[, offset])`: each row, once for each
    /// window that holds its time. Windows count from the start of 1970 in UTC.
    Source windows(Expression.Call call) {
        List<Expression> arguments = call.arguments();
        int required = call.name().equals("hop") ? 4 : 3;
        if (arguments.size() < required
                || arguments.size() > required + 1
                || !(arguments.getFirst() instanceof Expression.Name table)) {
            throw QueryException.invalid("This is written "
                    + (required == 4
                            ? "HOP(table, time, hop, size[, offset])"
                            : "TUMBLE(table, time, size[, offset])"));
        }
        Source rows = new RelationBinder(queries).bind(new Relation.Table(table.parts()));
        ExpressionBinder binder = ExpressionBinder.over(queries, rows, "a window's definition");
        Expr time = binder.value(arguments.get(1));
        if (!Coercions.isTime(time.type()))
            throw new Mistake(
                    arguments.get(1).at(), "A time is needed here, and this is " + Coercions.name(time.type()));
        List<Long> lengths = Exprs.map(
                arguments.subList(2, arguments.size()),
                it -> ClockFunctions.fixedLength(binder.value(it), "A window's length"));
        return windows(
                rows,
                time,
                lengths.getFirst(),
                lengths.get(required - 3),
                arguments.size() > required ? lengths.getLast() : 0);
    }

    private static Source windows(Source rows, Expr time, long hop, long size, long offset) {
        if (hop <= 0 || size <= 0 || Math.ceilDiv(size, hop) > MAX_HOPS) {
            throw QueryException.invalid(
                    "A window must be longer than zero, and a row may lie in at most " + MAX_HOPS + " of them");
        }
        Type type = time.type().isLocal() ? Type.LOCAL_TIMESTAMP : Type.TIMESTAMP;
        Expr start = Casts.floor(time, new Granularity.Fixed(hop, Math.floorMod(offset, hop)), type);
        Plan plan = rows.plan();
        if (size > hop) {
            Column back = new Column("hop", Type.BIGINT);
            List<Long> steps = LongStream.range(0, Math.ceilDiv(size, hop))
                    .map(step -> -step * hop)
                    .boxed()
                    .toList();
            plan = new Plan.Unnest(plan, new Assignment(back, new Expr.Literal(Type.array(Type.BIGINT), steps)));
            start = later(start, back);
        }
        Expr end = later(start, Literals.of(size));
        if (size % hop != 0) plan = new Plan.Filter(plan, new Expr.Compare(Comparison.LESS, time, end));
        List<Member> members = new ArrayList<>(rows.members());
        List<String> table = members.getFirst().table();
        members.add(new Member(table, "window_start", start, false));
        members.add(new Member(table, "window_end", end, false));
        // They are written in either case, and Druid's dialect tells those apart.
        members.add(new Member(table, "WINDOW_START", start, false, true));
        members.add(new Member(table, "WINDOW_END", end, false, true));
        return new Source(plan, members);
    }

    private static Expr later(Expr time, Expr micros) {
        return SHIFT.call(List.of(time, micros), time.type());
    }

    static long addMicros(long time, long micros) {
        return Math.addExact(time, micros);
    }

    /// The array whose elements are the function's rows. A function that gives a value gives one row.
    Expr elements(Expression.Call call, Source input) {
        ExpressionBinder binder = ExpressionBinder.over(queries, input, "FROM");
        if (CallBinder.givesRows(call)) return new CallBinder(binder).scalar(call);
        Expr value = binder.value(call);
        return queries.binding()
                .sizes()
                .note(
                        Lists.of(List.of(value), value.type(), queries.binding().zone()),
                        queries.binding().sizes().of(value));
    }

    /// `generate_series` of constant whole numbers as a table that is made as it is read; else null.
    @Nullable
    Source series(Relation.Called called, Source input) {
        Expression.Call call = called.call();
        if (!call.name().equals("generate_series")
                || called.withOrdinality()
                || !queries.binding().isPostgres()) return null;
        List<Expr> bounds = new PostgresTyping(ExpressionBinder.over(queries, input, "FROM"))
                .arguments(Functions.inPostgres(call.name()), call.arguments());
        if (bounds.size() < 2
                || bounds.size() > 3
                || !bounds.stream().allMatch(it -> it.type().equals(Type.BIGINT) && Literals.value(it) != null))
            return null;
        List<Long> numbers = Exprs.map(bounds, it -> (Long) requireNonNull(Literals.value(it)));
        long step = numbers.size() > 2 ? numbers.get(2) : 1;
        if (step == 0) return null;
        long count = LongMath.saturatedAdd(
                Math.floorDiv(LongMath.saturatedSubtract(numbers.get(1), numbers.get(0)), step), 1);
        if (count > MAX_SERIES_ROWS)
            throw SqlState.LIMIT_EXCEEDED.error("A series may have at most " + MAX_SERIES_ROWS + " rows");
        List<Slice> slices = new ArrayList<>();
        for (long done = 0; done < count; done += SERIES_SLICE_ROWS) {
            slices.add(new Run(numbers.get(0) + done * step, step, (int) Math.min(SERIES_SLICE_ROWS, count - done)));
        }
        Plan.Scan scan = Plan.Scan.of(new Table(call.name(), List.of(new Field(call.name(), Type.BIGINT)), slices));
        queries.binding().sizes().noteWidest(scan.columns().getFirst(), bounds);
        return Source.of(scan, List.of(call.name()), List.of(call.name()));
    }

    private record Run(long first, long step, int rowCount) implements Slice {
        @Override
        public @Nullable StoredColumn column(String name) {
            if (name.equals(Slice.TIME)) return null;
            long[] values = new long[rowCount];
            Arrays.setAll(values, row -> first + row * step);
            return StoredColumn.of(Type.BIGINT, new LongVector(values, null, rowCount));
        }
    }
}
