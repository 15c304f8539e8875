package henge.query.exec;

import henge.query.plan.Table;
import henge.query.plan.Tables;
import henge.segment.Field;
import henge.segment.Slice;
import henge.segment.file.ColumnData;
import henge.segment.file.Segment;
import henge.segment.file.SegmentWriter;
import henge.segment.vector.Type;
import henge.segment.vector.Vectors;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.roaringbitmap.RoaringBitmap;

/// The same random rows twice: as segments of every encoding, and as plain vectors in memory.
final class RandomTable implements AutoCloseable {
    static final long DAY = 86_400_000_000L;
    static final List<Field> FIELDS = List.of(
            new Field(Slice.TIME, Type.TIMESTAMP),
            new Field("id", Type.BIGINT),
            new Field("n", Type.BIGINT),
            new Field("price", Type.DOUBLE),
            new Field("few", Type.VARCHAR),
            new Field("many", Type.VARCHAR),
            new Field("code", Type.VARCHAR),
            new Field("visitor", Type.BIGINT),
            new Field("tags", Type.MULTI_VARCHAR),
            new Field("words", Type.MULTI_VARCHAR));

    private final Random random;
    private final List<Segment> segments = new ArrayList<>();
    private final List<Slice> slices = new ArrayList<>();
    private final List<List<Object>> rows = new ArrayList<>();
    private long nextId;

    RandomTable(Path directory, Random random, int... sizes) throws IOException {
        this.random = random;
        for (int i = 0; i < sizes.length; i++) addSegment(directory.resolve("segment" + i), i, sizes[i]);
    }

    List<List<Object>> rows() {
        return rows;
    }

    Tables stored() {
        return tables(new Table("t", FIELDS, slices), new Table("d", FIELDS, slices.subList(0, 1)));
    }

    Tables inMemory() {
        return tables(Table.of("t", FIELDS, rows), Table.of("d", FIELDS, rows.subList(0, firstSegmentRows())));
    }

    /// Those rows are also the table `d`.
    int firstSegmentRows() {
        return slices.getFirst().rowCount();
    }

    /// Segments differ: some overlap in time, lack an index or a column, have no real lists, or have deleted rows.
    private void addSegment(Path file, int number, int size) throws IOException {
        List<List<Object>> made = new ArrayList<>();
        for (int row = 0; row < size; row++) made.add(row(number, size));
        made.sort(Comparator.comparing(row -> (Long) row.getFirst()));
        List<ColumnData> columns = new ArrayList<>();
        for (Field field : FIELDS) {
            int index = FIELDS.indexOf(field);
            List<Object> values = made.stream().map(row -> row.get(index)).toList();
            if (values.stream().allMatch(Objects::isNull)) continue;
            columns.add(new ColumnData(field.name(), field.type(), Vectors.of(field.type(), values), number % 3 != 1));
        }
        SegmentWriter.write(file, columns, IntStream.range(0, size).toArray());
        RoaringBitmap deleted = new RoaringBitmap();
        for (int row = 0; row < size; row++) {
            if (number % 4 == 2 && random.nextInt(5) == 0) deleted.add(row);
            else rows.add(made.get(row));
        }
        segments.add(Segment.open(file));
        slices.add(segments.getLast().without(deleted));
    }

    private List<Object> row(int segment, int size) {
        return Arrays.asList(
                segment * 3 / 4 * DAY + random.nextInt(86_400) / 20 * 20_000_000L,
                nextId++,
                sometimes(random.nextInt(12) - 3L),
                sometimes((random.nextInt(400) - 40) / 4.0),
                segment == 3 ? null : sometimes("f" + skewed(6)),
                sometimes("m" + skewed(900)),
                sometimes(
                        segment == 1
                                ? "c" + random.nextInt(50)
                                : "c" + random.nextInt(1_000_000) + "/long/enough/to/compress"),
                sometimes(new SplittableRandom(skewed(size)).nextLong()),
                list("t", 5, segment == 4 ? 1 : 3),
                list("w", 300, 5));
    }

    private Object list(String prefix, int distinct, int longest) {
        List<Object> list = new ArrayList<>();
        for (int left = random.nextInt(longest + 1); left > 0; left--) {
            list.add(list.isEmpty() || random.nextInt(30) > 0 ? prefix + skewed(distinct) : null);
        }
        return list.isEmpty() ? null : list;
    }

    private int skewed(int distinct) {
        return random.nextInt(1 + random.nextInt(distinct));
    }

    private Object sometimes(Object value) {
        return random.nextInt(25) == 0 ? null : value;
    }

    private static Tables tables(Table all, Table first) {
        return new Tables() {
            @Override
            public Table find(String schema, String name) {
                return name.equals(all.name()) ? all : name.equals(first.name()) ? first : null;
            }

            @Override
            public Collection<String> names(String schema) {
                return List.of(all.name(), first.name());
            }
        };
    }

    @Override
    public void close() {
        segments.forEach(Segment::close);
    }
}
