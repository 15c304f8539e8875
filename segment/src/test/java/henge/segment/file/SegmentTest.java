package henge.segment.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import henge.segment.Slice;
import henge.segment.column.DictionaryColumn;
import henge.segment.column.FlatTextColumn;
import henge.segment.column.NumberColumn;
import henge.segment.column.RowBits;
import henge.segment.column.Rows;
import henge.segment.column.StoredColumn;
import henge.segment.vector.Scratch;
import henge.segment.vector.TextVector;
import henge.segment.vector.Type;
import henge.segment.vector.ValueOrder;
import henge.segment.vector.Vector;
import henge.segment.vector.Vectors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// Whatever is written comes back, through every way of reading it; whatever is damaged is refused.
class SegmentTest {
    private static final List<Type> TYPES = List.of(
            Type.BIGINT,
            Type.DOUBLE,
            Type.FLOAT,
            Type.VARCHAR,
            Type.MULTI_VARCHAR,
            Type.array(Type.BIGINT),
            Type.array(Type.VARCHAR));

    @TempDir
    Path directory;

    @Property(tries = 250, seed = "1")
    void valuesSurviveTheRoundTrip(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        Type type = TYPES.get(random.nextInt(TYPES.size()));
        List<Object> values = RandomValues.column(type, random);
        List<Integer> order =
                new ArrayList<>(IntStream.range(0, values.size()).boxed().toList());
        Collections.shuffle(order, random);
        int[] rows = order.stream().skip(random.nextInt(2)).mapToInt(row -> row).toArray();
        List<Object> expected = IntStream.of(rows).mapToObj(values::get).toList();

        Path file = Files.createTempDirectory("henge").resolve("segment");
        SegmentWriter.write(file, List.of(new ColumnData("c", type, Vectors.of(type, values), true)), rows);
        try (Segment segment = Segment.open(file)) {
            StoredColumn column = segment.column("c");
            assertThat(read(column, type, Rows.range(0, rows.length))).isEqualTo(expected);
            if (rows.length == 0) return;
            int from = random.nextInt(rows.length);
            assertThat(read(column, type, Rows.range(from, rows.length - from)))
                    .isEqualTo(expected.subList(from, rows.length));
            int[] chosen =
                    random.ints(1 + random.nextInt(rows.length), 0, rows.length).toArray();
            assertThat(read(column, type, Rows.of(chosen, chosen.length)))
                    .isEqualTo(IntStream.of(chosen).mapToObj(expected::get).toList());
            checkFilter(column, expected, from, random);
        } finally {
            Files.delete(file);
            Files.delete(file.getParent());
        }
    }

    private static List<Object> read(StoredColumn column, Type written, Rows rows) {
        List<Object> values = Vectors.toList(column.read(rows, new Scratch()));
        if (!column.type().equals(written)) values.replaceAll(value -> value == null ? null : List.of(value));
        return values;
    }

    private static void checkFilter(StoredColumn column, List<Object> values, int from, Random random) {
        Object one = values.get(random.nextInt(values.size()));
        Object other = values.get(random.nextInt(values.size()));
        if (one == null || other == null) return;
        RowBits rows = RowBits.all(from, values.size());
        Predicate<Object> test;
        if (column instanceof NumberColumn numbers) {
            numbers.retainBetween(rows, key(one), key(other), new Scratch());
            test = value -> key(value) >= key(one) && key(value) <= key(other);
        } else if (column instanceof DictionaryColumn strings) {
            Object wanted = one instanceof List<?> list ? list.getFirst() : one;
            if (wanted == null) return;
            int id = strings.values().search((TextVector) Vectors.of(Type.VARCHAR, List.of(wanted)), 0, new Scratch());
            RowBits indexed = RowBits.none(from, values.size());
            strings.index().holders(id, id + 1, from, values.size()).addTo(indexed, new Scratch());
            rows.retainAll(indexed);
            test = value -> value instanceof List<?> list ? list.contains(wanted) : value.equals(wanted);
        } else {
            if (column instanceof FlatTextColumn flat && one instanceof String text) {
                assertThat(flat.mayContain((TextVector) Vectors.of(Type.VARCHAR, List.of(one)), 0))
                        .isTrue();
                checkSearch(flat, values, text.substring(random.nextInt(text.length())));
            }
            return;
        }
        List<Integer> found = new ArrayList<>();
        RowBits.Cursor cursor = rows.cursor(new Scratch());
        for (Rows batch = cursor.next(); batch != null; batch = cursor.next()) {
            for (int i = 0; i < batch.count(); i++) found.add(batch.get(i));
        }
        assertThat(found)
                .isEqualTo(IntStream.range(from, values.size())
                        .filter(row -> values.get(row) != null && test.test(values.get(row)))
                        .boxed()
                        .toList());
    }

    private static void checkSearch(FlatTextColumn column, List<Object> values, String needle) {
        RowBits kept = RowBits.all(0, values.size());
        column.text().retainMayContain(kept, needle.getBytes(UTF_8), new Scratch());
        RowBits lost = RowBits.none(0, values.size());
        for (int row = 0; row < values.size(); row++) {
            if (values.get(row) instanceof String text && text.contains(needle)) lost.add(row);
        }
        lost.removeAll(kept);
        assertThat(lost.count()).as("rows with %s that the search lost", needle).isZero();
    }

    private static long key(Object number) {
        return number instanceof Double value ? ValueOrder.sortable(value) : (Long) number;
    }

    @Test
    void everyFlippedByteIsFoundAndNamesTheFile() throws IOException {
        Path sound = directory.resolve("sound");
        List<ColumnData> columns = List.of(
                new ColumnData(Slice.TIME, Type.TIMESTAMP, Vectors.of(Type.TIMESTAMP, List.of(1L, 5L)), false),
                new ColumnData(
                        "tags",
                        Type.MULTI_VARCHAR,
                        Vectors.of(Type.MULTI_VARCHAR, List.of(List.of("a", "b"), List.of("c"))),
                        true));
        SegmentWriter.write(sound, columns, new int[] {0, 1});
        byte[] bytes = Files.readAllBytes(sound);
        for (int at = 0; at < bytes.length; at++) {
            byte[] flipped = bytes.clone();
            flipped[at] ^= 0x10;
            assertRefused(Files.write(directory.resolve("flipped"), flipped));
            assertRefused(Files.write(directory.resolve("short"), Arrays.copyOf(bytes, at)));
        }
    }

    private static void assertRefused(Path file) {
        assertThatThrownBy(() -> {
                    try (Segment segment = Segment.open(file)) {
                        segment.fields().forEach(field -> segment.column(field.name()));
                    }
                })
                .isInstanceOf(CorruptSegmentException.class)
                .hasMessageContaining(file.toString());
    }

    @Test
    void aSegmentStaysReadableUntilItsLastReferenceGoes() throws IOException {
        Path file = directory.resolve("segment");
        Vector times = Vectors.of(Type.TIMESTAMP, List.of(9L, 3L));
        SegmentWriter.write(file, List.of(new ColumnData(Slice.TIME, Type.TIMESTAMP, times, false)), new int[] {1, 0});
        Segment segment = Segment.open(file);
        segment.retain();
        segment.close();
        Files.delete(file);

        assertThat(segment.isSortedByTime()).isTrue();
        assertThat(Vectors.toList(segment.column(Slice.TIME).read(Rows.range(0, 2), new Scratch())))
                .containsExactly(3L, 9L);
        segment.close();
        assertThatThrownBy(segment::retain).hasMessageContaining("is closed");
    }

    @Test
    void repetitiveUniqueTextIsCompressed() throws IOException {
        List<String> urls = IntStream.range(0, 20_000)
                .mapToObj(page -> "/catalogue/kitchen/pots-and-pans/item?id=" + page)
                .toList();
        Path file = directory.resolve("segment");
        ColumnData column = new ColumnData("url", Type.VARCHAR, Vectors.of(Type.VARCHAR, urls), true);
        SegmentWriter.write(
                file, List.of(column), IntStream.range(0, urls.size()).toArray());

        assertThat(Files.size(file))
                .isLessThan(urls.stream().mapToInt(String::length).sum() / 3);
        try (Segment segment = Segment.open(file)) {
            RowBits rows = RowBits.all(0, urls.size());
            ((FlatTextColumn) segment.column("url"))
                    .text()
                    .retainMayContain(rows, "id=1999".getBytes(UTF_8), new Scratch());
            assertThat(rows.count()).isEqualTo(11);
        }
    }
}
