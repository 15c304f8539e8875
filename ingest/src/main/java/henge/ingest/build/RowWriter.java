package henge.ingest.build;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import henge.ingest.catalog.NewSegment;
import henge.ingest.catalog.Origin;
import henge.ingest.shape.Frame;
import henge.query.plan.Exprs;
import henge.query.time.Interval;
import henge.query.time.Timestamps;
import henge.segment.Field;
import henge.segment.Slice;
import henge.segment.column.KeyIndex;
import henge.segment.file.ColumnData;
import henge.segment.file.SegmentWriter;
import henge.segment.vector.LongVector;
import henge.segment.vector.RowSorter;
import henge.segment.vector.Type;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/// Writes rows that are already in their table as segments, with nothing rolled up, converted or left out.
///
/// A day with enough rows gets a segment. The rows of all other days share a *wide* one, so that writes which are
/// spread over years do not make a file for each day. Rows without a time have one too.
///
/// @param key the stored names of the primary key's columns
public record RowWriter(
        Workshop workshop, Supplier<Path> files, List<String> key, int metricCount, Origin origin, int minDayRows) {
    /// Each segment is a mapped file, and a process can map only so many.
    private static final int MAX_DAYS = 1000;

    /// @param rows which of the given rows it has, in its own order
    public record Written(NewSegment segment, int[] rows) {}

    private record Group(Interval chunk, int[] rows) {}

    public List<Written> write(Frame rows) {
        List<Written> written = new ArrayList<>();
        try (Jobs<Written> jobs = workshop.jobs(2 * workshop.threads(), written::add)) {
            for (Group group : groups(rows)) {
                Path file = files.get();
                long bytes = rows.bytes() / rows.size() * group.rows.length;
                jobs.submit(() -> workshop.withRoomFor(bytes, () -> write(rows.take(group.rows), group, file)));
            }
            jobs.finish();
        }
        return written;
    }

    private List<Group> groups(Frame rows) {
        if (rows.size() == 0) return List.of();
        if (!(rows.column(Slice.TIME) instanceof LongVector times)) {
            return List.of(
                    new Group(Interval.ETERNITY, IntStream.range(0, rows.size()).toArray()));
        }
        int[] order = RowSorter.sort(times);
        List<Group> groups = new ArrayList<>();
        IntArrayList rest = new IntArrayList();
        for (int from = 0, to = 0; from < order.length; from = to) {
            Interval day = times.isNull(order[from]) ? null : days(times, order[from], order[from]);
            while (to < order.length && (day == null ? times.isNull(order[to]) : times.values()[order[to]] < day.end()))
                to++;
            if (day == null || (to - from >= minDayRows && groups.size() < MAX_DAYS)) {
                groups.add(new Group(requireNonNullElse(day, Interval.ETERNITY), Arrays.copyOfRange(order, from, to)));
            } else {
                rest.addElements(rest.size(), order, from, to - from);
            }
        }
        if (!rest.isEmpty()) groups.add(new Group(days(times, rest.getInt(0), rest.topInt()), rest.toIntArray()));
        return groups;
    }

    private static Interval days(LongVector times, int firstRow, int lastRow) {
        return new Interval(
                Timestamps.startOfDay(times.values()[firstRow]),
                Timestamps.startOfDay(times.values()[lastRow]) + Timestamps.MICROS_PER_DAY);
    }

    private Written write(Frame rows, Group group, Path file) throws IOException {
        List<ColumnData> columns = new ArrayList<>();
        for (Field field : rows.fields()) {

            columns.add(new ColumnData(
                    field.name(),
                    field.type(),
                    rows.columns().get(columns.size()),
                    field.type().single().equals(Type.VARCHAR)));
        }
        if (!key.isEmpty()) {
            long[] entries =
                    KeyIndex.entries(KeyIndex.hashes(Exprs.map(key, name -> requireNonNull(rows.column(name)))));
            columns.add(
                    new ColumnData(KeyIndex.COLUMN, Type.BIGINT, new LongVector(entries, null, entries.length), false));
        }
        SegmentWriter.write(file, columns, IntStream.range(0, rows.size()).toArray());
        return new Written(new NewSegment(file, group.chunk, rows.size(), metricCount, origin), group.rows);
    }
}
