package henge.segment.file;

import henge.segment.vector.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/// Columns of random values, in the shapes that call for each encoding.
public final class RandomValues {
    private static final long[] EXTREME_LONGS = {Long.MIN_VALUE, Long.MAX_VALUE, Long.MIN_VALUE + 1, 0, -1};
    private static final double[] EXTREME_DOUBLES = {Double.NaN, Double.NEGATIVE_INFINITY, -0.0, 0.0, 1e300, 0.1};
    private static final List<String> ODD_TEXTS =
            List.of("", "a", "a\0", "Z", "é", "🍕", "Ａ", "a".repeat(70), "a".repeat(71));

    private RandomValues() {}

    public static List<Object> column(Type type, Random random) {
        int size = new int[] {1, 7, 130, 2500, 9000, 70_000}[random.nextInt(random.nextInt(8) == 0 ? 6 : 5)];
        double nullShare = new double[] {0, 0, 0.02, 0.5, 1}[random.nextInt(5)];
        Supplier<Object> values = values(type, random);
        List<Object> column = new ArrayList<>();
        for (int row = 0; row < size; row++) column.add(random.nextDouble() < nullShare ? null : values.get());
        return column;
    }

    private static Supplier<Object> values(Type type, Random random) {
        int shape = random.nextInt(4);
        int bits = 1 + random.nextInt(64);
        int distinct = 1 + random.nextInt(1 << random.nextInt(12));
        return switch (type.kind()) {
            case BIGINT ->
                () -> switch (shape) {
                    case 0 -> EXTREME_LONGS[random.nextInt(EXTREME_LONGS.length)];
                    case 1 -> 1000L * random.nextInt(distinct) - 77;
                    case 2 -> new SplittableRandom(random.nextInt(distinct)).nextLong() >> (64 - bits);
                    default -> random.nextLong() >> (64 - bits);
                };
            case DOUBLE ->
                () -> switch (shape) {
                    case 0 -> EXTREME_DOUBLES[random.nextInt(EXTREME_DOUBLES.length)];
                    case 1 -> random.nextGaussian();
                    default -> (random.nextLong() >> (64 - bits)) / 100.0;
                };
            case FLOAT -> () -> (double) (float) random.nextGaussian();
            case VARCHAR ->
                () -> switch (shape) {
                    case 0 -> ODD_TEXTS.get(random.nextInt(ODD_TEXTS.size()));
                    case 1 -> Long.toHexString(random.nextLong());
                    case 2 -> "a/long/shared/path/to/the/page/number/" + random.nextInt();
                    default -> "v" + random.nextInt(1 + random.nextInt(distinct));
                };
            default -> lists(type, shape, values(type.elementType(), random), random);
        };
    }

    private static Supplier<Object> lists(Type type, int longest, Supplier<Object> elements, Random random) {
        return () -> {
            List<Object> list = new ArrayList<>();
            int length = (type.isMulti() ? 1 : 0) + random.nextInt(longest + 1);
            for (int i = 0; i < length; i++) list.add(i > 0 && random.nextInt(9) == 0 ? null : elements.get());
            return list;
        };
    }
}
