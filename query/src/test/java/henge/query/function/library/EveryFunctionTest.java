package henge.query.function.library;

import static org.assertj.core.api.Assertions.assertThat;

import henge.query.QueryException;
import henge.query.eval.Evaluator;
import henge.query.eval.Evaluators;
import henge.query.function.CallContext;
import henge.query.function.Casts;
import henge.query.function.Literals;
import henge.query.function.postgres.StrictCasts;
import henge.query.plan.Column;
import henge.query.plan.Expr;
import henge.query.plan.Exprs;
import henge.query.time.Interval;
import henge.query.time.Intervals;
import henge.query.time.TimeSpan;
import henge.segment.vector.Batch;
import henge.segment.vector.DictionaryVector;
import henge.segment.vector.FlatVector;
import henge.segment.vector.Scratch;
import henge.segment.vector.Type;
import henge.segment.vector.Vector;
import henge.segment.vector.Vectors;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// Calls every function and cast with awkward values of every type. It may refuse them, but only by a QueryException,
/// and a row's result must not depend on the other rows or on the shape of its vectors.
class EveryFunctionTest {
    private static final int CALLS = Integer.getInteger("calls", 60);
    private static final int ROWS = 4;
    private static final CallContext CONTEXT = new CallContext(ZoneId.of("Europe/Berlin"), Literals.timestamp(0));

    private record Samples(Type type, List<Object> values) {
        static Samples of(Type type, Object... values) {
            return new Samples(type, Arrays.asList(values));
        }
    }

    private static final List<Samples> SAMPLES = List.of(
            Samples.of(Type.BIGINT, null, 0L, 1L, 2L, -1L, 40L, Long.MIN_VALUE, Long.MAX_VALUE),
            Samples.of(Type.DOUBLE, null, 0.0, -2.5, 1e300, Double.NaN, Double.NEGATIVE_INFINITY),
            Samples.of(
                    Type.VARCHAR,
                    null,
                    "",
                    "a",
                    "é🍕",
                    "12",
                    "%s",
                    "(a)|\\",
                    "$",
                    "$.a",
                    "$9",
                    "P1M",
                    "day",
                    "UTC",
                    "2024"),
            Samples.of(Type.TIMESTAMP, null, 0L, 1_711_846_800_000_001L, Interval.ETERNITY.end() - 1),
            Samples.of(Type.LOCAL_TIMESTAMP, null, -1L, 1_711_846_800_000_001L, Interval.ETERNITY.end() - 1),
            Samples.of(Type.LOCAL_DATE, null, 0L, 1_711_843_200_000_000L),
            Samples.of(
                    Type.INTERVAL,
                    null,
                    Intervals.encode(new TimeSpan(1, -2, 3)),
                    Intervals.encode(new TimeSpan(3_000_000, 0, 0))),
            Samples.of(Type.BOOLEAN, null, 0L, 1L),
            Samples.of(Type.DECIMAL, null, BigDecimal.ZERO, new BigDecimal("-1.50"), new BigDecimal("9".repeat(38))),
            Samples.of(Type.JSON, null, "1", "\"a\"", "{\"a\":[1,null,{}]}", "[null,true]"),
            Samples.of(Type.MULTI_VARCHAR, null, List.of("a"), Arrays.asList("12", null, "a")),
            Samples.of(Type.array(Type.BIGINT), null, List.of(), Arrays.asList(2L, null, 1L)),
            Samples.of(Type.NULL, (Object) null));

    private record Argument(Column column, List<Object> values, boolean constant) {
        static Argument random(Random random) {
            // The first three types are what most functions take.
            Samples samples = SAMPLES.get(random.nextInt(random.nextBoolean() ? 3 : SAMPLES.size()));
            boolean constant = random.nextInt(3) == 0;
            List<Object> values = new ArrayList<>();
            for (int row = 0; row < ROWS; row++) {
                Object value =
                        samples.values().get(random.nextInt(samples.values().size()));
                values.add(constant && row > 0 ? values.getFirst() : value);
            }
            return new Argument(new Column("x", samples.type()), values, constant);
        }

        Expr expr() {
            return constant ? new Expr.Literal(column.type(), values.getFirst()) : column;
        }

        Vector vector(Random random) {
            FlatVector flat = Vectors.of(column.type(), values);
            return random.nextBoolean() ? flat : new DictionaryVector(Vectors.sequence(ROWS), flat, ROWS);
        }
    }

    static Stream<Named<Function<List<Expr>, Expr>>> functions() {
        Map<String, Function<List<Expr>, Expr>> all = new TreeMap<>();
        Functions.SQL.forEach((name, entry) -> all.put(name, arguments -> entry.call(arguments, CONTEXT)));
        Functions.NATIVE.forEach(
                (name, entry) -> all.put("native " + name, arguments -> entry.call(arguments, CONTEXT)));
        Functions.POSTGRES.forEach(
                (name, entry) -> all.put("postgres " + name, arguments -> entry.call(arguments, CONTEXT)));
        for (Samples to : SAMPLES) {
            all.put("cast to " + to.type(), it -> Casts.cast(it.getFirst(), to.type(), CONTEXT.zone()));
            all.put("strict cast to " + to.type(), it -> StrictCasts.cast(it.getFirst(), to.type(), CONTEXT.zone()));
        }
        return all.entrySet().stream().map(entry -> Named.of(entry.getKey(), entry.getValue()));
    }

    @ParameterizedTest
    @MethodSource("functions")
    void takesAnyValues(Function<List<Expr>, Expr> function) {
        Random random = new Random(1);
        for (int call = 0; call < CALLS; call++) {
            List<Argument> arguments = Stream.generate(() -> Argument.random(random))
                    .limit(1 + random.nextInt(3))
                    .toList();
            try {
                check(function.apply(Exprs.map(arguments, Argument::expr)), arguments, random);
            } catch (QueryException e) {
                assertThat(e.getMessage()).as("%s", arguments).isNotBlank().isNotEqualTo("null");
            } catch (RuntimeException e) {
                throw new AssertionError(arguments + ": " + e, e);
            }
        }
    }

    private static void check(Expr call, List<Argument> arguments, Random random) {
        Evaluator evaluator = Evaluators.compile(call, Exprs.map(arguments, Argument::column));
        List<Vector> columns = Exprs.map(arguments, argument -> argument.vector(random));
        List<Object> singly = IntStream.range(0, ROWS)
                .mapToObj(row -> Exprs.map(columns, column -> column.take(new int[] {row}, 1, new Scratch())))
                .map(row -> evaluator
                        .evaluate(Batch.of(1, row.toArray(Vector[]::new)))
                        .get(0))
                .toList();
        assertThat(Vectors.toList(evaluator.evaluate(Batch.of(ROWS, columns.toArray(Vector[]::new)))))
                .as("%s", arguments)
                .isEqualTo(singly);
    }
}
