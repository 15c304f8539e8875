package henge.segment.intern;

import static org.assertj.core.api.Assertions.assertThat;

import henge.segment.MemoryBudget;
import henge.segment.file.RandomValues;
import henge.segment.vector.Batch;
import henge.segment.vector.DictionaryVector;
import henge.segment.vector.FlatVector;
import henge.segment.vector.Scratch;
import henge.segment.vector.Type;
import henge.segment.vector.Vector;
import henge.segment.vector.Vectors;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class KeyTableTest {
    private static final List<Type> TYPES = List.of(Type.BIGINT, Type.VARCHAR, Type.array(Type.VARCHAR));

    @Property(tries = 60, seed = "3")
    void numbersRowsAsAMapDoes(@ForAll long seed) {
        Random random = new Random(seed);
        List<Type> types = random.ints(1 + random.nextInt(3), 0, TYPES.size())
                .mapToObj(TYPES::get)
                .toList();
        List<FlatVector> pools = types.stream()
                .map(type -> Vectors.of(type, RandomValues.column(type, random)))
                .toList();
        MemoryBudget budget = MemoryBudget.unlimited();
        KeyTable table = new KeyTable(
                types.stream().map(type -> Interner.of(type, budget)).toList(), budget);
        table.expect(random.nextBoolean() ? 0 : 100_000);
        KeyTable.Cursor cursor = table.adding();
        Map<List<Object>, Integer> expected = new HashMap<>();

        for (int round = 0; round < 8; round++) {
            int size = 1 + random.nextInt(Batch.ROWS);
            Batch keys = Batch.of(
                    size, pools.stream().map(pool -> sample(pool, size, random)).toArray(Vector[]::new));
            int[] found = table.finding().numbers(keys);
            int[] numbers = cursor.numbers(keys);
            int before = expected.size();
            Batch back = Batch.of(
                    size,
                    IntStream.range(0, types.size())
                            .mapToObj(column -> table.key(column, numbers, size, new Scratch()))
                            .toArray(Vector[]::new));
            for (int row = 0; row < size; row++) {
                int number = expected.computeIfAbsent(row(keys, row), _ -> expected.size());
                assertThat(numbers[row]).isEqualTo(number);
                assertThat(found[row]).isEqualTo(number < before ? number : Interner.ABSENT);
                if (row % 50 == 0) assertThat(row(back, row)).isEqualTo(row(keys, row));
            }
        }
    }

    private static Vector sample(FlatVector pool, int size, Random random) {
        Vector ids = new DictionaryVector(random.ints(size, 0, pool.size()).toArray(), pool, size);
        return random.nextBoolean() ? ids : ids.flatten(new Scratch());
    }

    private static List<Object> row(Batch batch, int row) {
        return IntStream.range(0, batch.width())
                .mapToObj(column -> batch.column(column).get(row))
                .toList();
    }
}
