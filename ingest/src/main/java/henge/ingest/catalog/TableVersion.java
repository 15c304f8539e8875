package henge.ingest.catalog;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Suppliers;
import henge.ingest.shape.Frame;
import henge.query.plan.Exprs;
import henge.query.plan.Table;
import henge.query.schema.TableDefinition;
import henge.segment.Field;
import henge.segment.Slice;
import henge.segment.column.KeyIndex;
import henge.segment.vector.FlatVector;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/// One table at one moment. It never changes: a write gives another, which shares all that it can with this one, and
/// which nobody else sees until the catalog commits it.
///
/// Its *slices* are its segments, in the order of time, and then the runs of its tail.
public final class TableVersion {
    private final String name;
    private final @Nullable Schema schema;
    private final SegmentFiles files;
    private final List<StoredSegment> segments;
    private final Tail tail;
    private final @Nullable KeyFilter keyFilter;
    private final Supplier<Table> table = Suppliers.memoize(this::makeTable);

    private TableVersion(
            String name,
            @Nullable Schema schema,
            SegmentFiles files,
            List<StoredSegment> segments,
            Tail tail,
            @Nullable KeyFilter keyFilter) {
        this.name = name;
        this.schema = schema;
        this.files = files;
        this.segments = segments;
        this.tail = tail;
        this.keyFilter = keyFilter;
    }

    public static TableVersion empty(String name, @Nullable Schema schema) {
        return new TableVersion(name, schema, new SegmentFiles(List.of()), List.of(), Tail.EMPTY, null);
    }

    public String name() {
        return name;
    }

    public @Nullable Schema schema() {
        return schema;
    }

    public boolean isDeclared() {
        return schema != null && schema.declared();
    }

    public TableDefinition definition() {
        return schema != null && schema.declared() ? schema.definition() : TableDefinition.of(fields());
    }

    /// Its columns, under the names that they are stored by.
    public List<Field> storedFields() {
        return Exprs.map(fields(), field -> new Field(storedName(field.name()), field.type()));
    }

    public String storedName(String column) {
        return schema == null ? column : schema.storedName(column);
    }

    private List<Field> fields() {
        if (schema != null
                && (schema.declared() || (segments.isEmpty() && tail.runs().isEmpty())))
            return schema.definition().fields();
        if (tail.runs().isEmpty()) return files.fields();
        return SegmentFiles.union(Stream.concat(
                Stream.of(files.fields()),
                tail.runs().stream().map(run -> run.rows().fields()).distinct()));
    }

    public Table table() {
        return table.get();
    }

    private Table makeTable() {
        List<Slice> slices = new ArrayList<>(sliceCount());
        for (int index = 0; index < sliceCount(); index++) slices.add(slice(index));
        String time = schema == null ? null : schema.definition().time();
        return new Table(
                name,
                fields(),
                slices,
                requireNonNullElse(time, Slice.TIME),
                schema == null ? List.of() : schema.definition().key(),
                List.of());
    }

    public long liveRows() {
        return segments.stream().mapToLong(segment -> segment.info().liveRows()).sum()
                + tail.runs().stream()
                        .mapToLong(run -> run.rows().size() - run.deleted().getCardinality())
                        .sum();
    }

    public int sliceCount() {
        return segments.size() + tail.runs().size();
    }

    public int segmentCount() {
        return segments.size();
    }

    public TableSlice slice(int index) {
        return index < segments.size()
                ? new TableSlice(
                        segments.get(index).slice(), schema, segments.get(index).info())
                : new TableSlice(run(index).slice(), schema, null);
    }

    /// A slice with its deleted rows too, under its stored names. It tells its bounds at no cost.
    public Slice source(int index) {
        return index < segments.size()
                ? segments.get(index).source()
                : run(index).source();
    }

    public List<SegmentInfo> segments() {
        return Exprs.map(segments, StoredSegment::info);
    }

    /// Its segments, each with the columns that a query finds in it.
    List<SegmentInfo> describedSegments() {
        if (schema == null || !schema.declared()) return segments();
        List<Field> fields = new ArrayList<>(fields());
        int time = schema.definition().indexOf(schema.definition().time());
        if (time >= 0 && !fields.get(time).name().equals(Slice.TIME))
            fields.addFirst(new Field(Slice.TIME, fields.get(time).type()));
        return Exprs.map(segments(), segment -> segment.withFields(fields));
    }

    private Run run(int slice) {
        return tail.runs().get(slice - segments.size());
    }

    /// A lasting name for some rows of a slice.
    public RowSet rowSet(int slice, RoaringBitmap rows) {
        return slice < segments.size()
                ? new RowSet(segments.get(slice).info().file(), 0, rows)
                : new RowSet(null, run(slice).first(), rows);
    }

    /// The number that the tail's next row gets.
    public long tailEnd() {
        return tail.end();
    }

    /// The memory of the runs that have rows from this number on.
    public long tailBytes(long from) {
        return tail.runs().stream()
                .filter(run -> run.end() > from)
                .mapToLong(run -> run.rows().bytes())
                .sum();
    }

    /// Those of the rows that are not deleted. Null if their segment has left the table.
    public @Nullable RoaringBitmap live(RowSet set) {
        if (set.file() == null) return tail.live(set);
        int position = files.positionOf(set.file());
        return position < 0
                ? null
                : RoaringBitmap.andNot(set.rows(), segments.get(position).info().deleted());
    }

    /// The stored names of the primary key's columns.
    public List<String> storedKey() {
        return schema == null ? List.of() : Exprs.map(schema.definition().key(), schema::storedName);
    }

    /// The primary key's columns, out of rows under their stored names.
    public List<FlatVector> keyOf(Frame rows) {
        return Exprs.map(storedKey(), column -> requireNonNull(rows.column(column)));
    }

    public KeyIndex keyIndex(int slice) {
        return requireNonNull(source(slice).keyIndex());
    }

    /// The same table, with a [#keyFilter] that has room for so many more keys.
    public TableVersion readyForKeys(int count) {
        if (keyFilter != null && keyFilter.hasRoomFor(count)) return this;
        KeyFilter filter = KeyFilter.of(
                IntStream.range(0, sliceCount()).mapToObj(this::keyIndex).toList(), count);
        return new TableVersion(name, schema, files, segments, tail, filter);
    }

    public KeyFilter keyFilter() {
        return requireNonNull(keyFilter);
    }

    /// Adds rows to the tail. No row that is left may have one of their keys.
    ///
    /// @param rows under their stored names
    /// @param keys their entries for a [KeyIndex]; none if the table has no key
    /// @param deleted those that are deleted from the start
    public TableVersion with(Frame rows, long[] keys, RoaringBitmap deleted) {
        if (keyFilter != null) keyFilter.add(keys);
        return withTail(tail.with(Run.of(tail.end(), rows, keys, deleted)));
    }

    public TableVersion without(List<RowSet> sets) {
        List<StoredSegment> left = new ArrayList<>(segments);
        Tail rest = tail;
        for (RowSet set : sets) {
            if (set.file() == null) {
                rest = rest.without(set);
            } else {
                int position = files.positionOf(set.file());
                left.set(position, left.get(position).erasing(set.rows()));
            }
        }
        return new TableVersion(name, schema, files, left, rest, keyFilter);
    }

    /// With a schema, so that it stays when its rows go.
    public TableVersion remembered() {
        if (schema != null && (schema.declared() || schema.definition().fields().equals(fields()))) return this;
        Schema now = Schema.remember(fields());
        return withSchema(
                schema == null ? now : new Schema(schema.id(), false, now.definition(), Map.of(), Set.of(), Map.of()));
    }

    public TableVersion withSchema(Schema changed) {
        return new TableVersion(name, changed, files, segments, tail, keyFilter);
    }

    public TableVersion emptied() {
        return empty(name, schema).withTail(new Tail(List.of(), tail.end()));
    }

    public TableVersion renamed(String to) {
        return new TableVersion(to, schema, files, segments, tail, keyFilter)
                .withSegments(Exprs.map(
                        segments, segment -> new StoredSegment(segment.info().inTable(to), segment.source())));
    }

    /// With more segments. Their keys must be keys that the table has had.
    public TableVersion with(OpenedSegments added) {
        List<StoredSegment> all = new ArrayList<>(segments);
        all.addAll(added.segments());
        return withSegments(all).withTail(tail.withoutDeadRuns());
    }

    TableVersion withSegments(Collection<StoredSegment> changed) {
        SegmentFiles sorted = new SegmentFiles(changed);
        return new TableVersion(name, schema, sorted, sorted.segments(), tail, keyFilter);
    }

    TableVersion withTail(Tail changed) {
        return new TableVersion(name, schema, files, segments, changed, keyFilter);
    }

    /// Without the segments and runs that have no rows left.
    TableVersion trimmed() {
        return withSegments(segments.stream()
                        .filter(segment -> segment.info().liveRows() > 0)
                        .toList())
                .withTail(tail.withoutDeadRuns());
    }

    SegmentFiles files() {
        return files;
    }

    List<StoredSegment> storedSegments() {
        return segments;
    }

    Tail tail() {
        return tail;
    }
}
