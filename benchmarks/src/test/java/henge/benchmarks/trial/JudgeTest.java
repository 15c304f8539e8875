package henge.benchmarks.trial;

import static org.assertj.core.api.Assertions.assertThat;

import henge.benchmarks.contender.Answer;
import henge.benchmarks.contender.Asked;
import henge.benchmarks.workload.Query;
import java.io.IOException;
import java.math.BigInteger;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class JudgeTest {
    @Test
    void acceptsOtherSpellingsOfTheSameValue() {
        assertThat(differ(3L, 3)).isFalse();
        assertThat(differ(0.3, 0.1 + 0.2)).isFalse();
        assertThat(differ(BigInteger.TEN, 10.0)).isFalse();
        assertThat(differ(LocalDate.of(2024, 5, 1), "2024-05-01T00:00:00.000Z")).isFalse();
        assertThat(differ(Timestamp.valueOf("1970-01-01 00:00:01.5"), 1500)).isFalse();
    }

    @Test
    void objectsToAnyOtherValue() {
        assertThat(differ(Long.MAX_VALUE, Long.MAX_VALUE - 1)).isTrue();
        assertThat(differ(1.0, 1.00001)).isTrue();
        assertThat(differ(1e-6, 1.0001e-6)).isTrue();
        assertThat(differ(Double.POSITIVE_INFINITY, 7)).isTrue();
        assertThat(differ(null, 0)).isTrue();
        assertThat(differ("7", 7)).isTrue();
        assertThat(differ(LocalDate.of(2024, 5, 1), "2024-05-01T00:00:01Z")).isTrue();
    }

    @Test
    void objectsToMissingRowsAndToAnotherOrder() {
        List<List<Object>> rows = List.of(List.of(1), List.of(2));

        assertThat(Judge.difference(rows, rows.subList(0, 1))).contains("expected 2 rows, got 1");
        assertThat(Judge.difference(rows, rows.reversed())).contains("row 1: expected [1], got [2]");
    }

    @Test
    void aSystemThatIsWrongOnlyInTheWarmUpHasNoTime() throws IOException {
        List<Query> queries = List.of(new Query("family", "name", Map.of(), List.of()));
        Asked right = new WrongAt("right", -1);

        Timings timings = QueryTimes.measure(queries, List.of(new WrongAt("wrong", 0), right), new Judge(right));

        assertThat(timings.millis(queries, "wrong")).isNaN();
        assertThat(timings.millis(queries, "right")).isOne();
    }

    private record WrongAt(String name, int wrongVariant) implements Asked {
        @Override
        public Answer run(Query query, int variant) {
            return new Answer(1, List.of(List.of(variant == wrongVariant ? "wrong" : "right")));
        }
    }

    private static boolean differ(Object expected, Object actual) {
        return Judge.difference(List.of(Arrays.asList(expected)), List.of(Arrays.asList(actual)))
                .isPresent();
    }
}
