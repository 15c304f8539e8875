package henge.query.aggregate;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import henge.query.eval.Evaluators;
import henge.query.function.Decimals;
import henge.query.function.library.Functions;
import henge.query.plan.Column;
import henge.query.plan.Comparison;
import henge.query.plan.Expr;
import henge.segment.MemoryBudget;
import henge.segment.vector.Batch;
import henge.segment.vector.Type;
import henge.segment.vector.Vectors;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/// Decimals take the scaled form where they fit it, and objects where they do not. Both must agree with
/// BigDecimal, to the number of decimals shown.
class RandomDecimalTest {
    @Test
    void sumsAndArithmeticAgreeWithBigDecimal() {
        Random random = new Random(1);
        for (int round = 0; round < 300; round++) {
            int digits = 1 + random.nextInt(21);
            int scales = 1 + random.nextInt(random.nextBoolean() ? 3 : 20);
            DecimalSum sum = new DecimalSum(MemoryBudget.unlimited());
            sum.reserve(2);
            BigDecimal[] totals = new BigDecimal[2];
            for (int batch = 0; batch < 20; batch++) {
                List<BigDecimal> xs = draw(random, digits, scales);
                List<BigDecimal> ys = draw(random, 1 + random.nextInt(digits), scales);
                checkArithmetic(xs, ys);
                int[] groups = random.ints(xs.size(), 0, batch % 2 + 1).toArray();
                Batch values = Batch.of(xs.size(), Vectors.of(Type.DECIMAL, xs));
                if (batch % 2 == 0) sum.addAll(0, values);
                else sum.add(groups, values);
                for (int row = 0; row < xs.size(); row++) {
                    if (xs.get(row) != null)
                        totals[groups[row]] = xs.get(row).add(requireNonNullElse(totals[groups[row]], BigDecimal.ZERO));
                }
            }
            assertThat(Vectors.toList(sum.results(new int[] {0, 1}, 2))).isEqualTo(Arrays.asList(totals));
        }
    }

    private static void checkArithmetic(List<BigDecimal> xs, List<BigDecimal> ys) {
        Column x = new Column("x", Type.DECIMAL);
        Column y = new Column("y", Type.DECIMAL);
        Batch both = Batch.of(xs.size(), Vectors.of(Type.DECIMAL, xs), Vectors.of(Type.DECIMAL, ys));
        assertThat(Vectors.toList(both.column(0))).isEqualTo(xs);
        Map<Expr, BiFunction<BigDecimal, BigDecimal, Object>> expected = Map.of(
                Functions.call("+", x, y),
                BigDecimal::add,
                Functions.call("-", x, y),
                BigDecimal::subtract,
                Functions.call("*", x, y),
                BigDecimal::multiply,
                new Expr.Compare(Comparison.LESS, x, y),
                (a, b) -> a.compareTo(b) < 0 ? 1L : 0L);
        expected.forEach((expr, operation) -> {
            List<Object> wanted = new ArrayList<>();
            for (int row = 0; row < xs.size(); row++)
                wanted.add(
                        xs.get(row) == null || ys.get(row) == null ? null : operation.apply(xs.get(row), ys.get(row)));
            if (wanted.stream()
                    .anyMatch(it -> it instanceof BigDecimal number
                            && number.precision() - number.scale() > Decimals.MAX_PRECISION)) return;
            assertThat(Vectors.toList(Evaluators.compile(expr, List.of(x, y)).evaluate(both)))
                    .isEqualTo(wanted);
        });
    }

    private static List<BigDecimal> draw(Random random, int digits, int scales) {
        boolean hasNulls = random.nextBoolean();
        return Stream.generate(() -> hasNulls && random.nextInt(4) == 0
                        ? null
                        : new BigDecimal(
                                new BigInteger(digits * 10 / 3, random)
                                        .multiply(BigInteger.valueOf(random.nextInt(8) == 0 ? -1 : 1)),
                                random.nextInt(scales)))
                .limit(6)
                .toList();
    }
}
