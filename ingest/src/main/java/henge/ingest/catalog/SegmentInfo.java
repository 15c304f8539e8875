package henge.ingest.catalog;

import henge.query.plan.Exprs;
import henge.query.time.Interval;
import henge.query.time.Timestamps;
import henge.segment.Field;
import henge.segment.Slice;
import java.util.List;
import org.roaringbitmap.RoaringBitmap;

/// What the catalog records of a segment.
///
/// @param version when it was committed, in microseconds; later commits to a table have higher ones
/// @param partition tells apart the segments that one commit gave one chunk
/// @param rowCount counts deleted rows too
/// @param covers what it took the place of; nothing if it was appended
/// @param deleted never changed once it is here
/// @param replaced those of the deleted rows that a task took the place of, and that can come back
public record SegmentInfo(
        String file,
        String table,
        Interval chunk,
        long version,
        int partition,
        int rowCount,
        long size,
        List<Field> fields,
        int metricCount,
        Origin origin,
        List<Cover> covers,
        RoaringBitmap deleted,
        RoaringBitmap replaced) {

    /// So few are put into a copy of a bitmap in less time than a union takes to walk it.
    private static final int FEW_ROWS = 32;

    /// The name that Druid would give it.
    public String id() {
        return String.join(
                        "_",
                        table,
                        Timestamps.format(chunk.start()),
                        Timestamps.format(chunk.end()),
                        Timestamps.format(version))
                + (partition == 0 ? "" : "_" + partition);
    }

    public int liveRows() {
        return rowCount - deleted.getCardinality();
    }

    public List<String> dimensions() {
        return fields.subList(0, fields.size() - metricCount).stream()
                .map(Field::name)
                .filter(name -> !name.equals(Slice.TIME))
                .toList();
    }

    public List<String> metrics() {
        return Exprs.map(fields.subList(fields.size() - metricCount, fields.size()), Field::name);
    }

    /// With the rows back that were replaced.
    SegmentInfo whole() {
        return with(table, RoaringBitmap.andNot(deleted, replaced), new RoaringBitmap());
    }

    /// Without some rows, for good.
    SegmentInfo erasing(RoaringBitmap rows) {
        if (rows.getCardinality() > FEW_ROWS) return with(table, RoaringBitmap.or(deleted, rows), replaced);
        RoaringBitmap all = deleted.clone();
        all.add(rows.toArray());
        return with(table, all, replaced);
    }

    SegmentInfo replacing(RoaringBitmap rows) {
        RoaringBitmap allReplaced = RoaringBitmap.or(replaced, RoaringBitmap.andNot(rows, deleted));
        RoaringBitmap allDeleted = RoaringBitmap.or(deleted, rows);
        allReplaced.runOptimize();
        allDeleted.runOptimize();
        return with(table, allDeleted, allReplaced);
    }

    SegmentInfo withFields(List<Field> others) {
        return new SegmentInfo(
                file,
                table,
                chunk,
                version,
                partition,
                rowCount,
                size,
                others,
                metricCount,
                origin,
                covers,
                deleted,
                replaced);
    }

    SegmentInfo inTable(String name) {
        return with(name, deleted, replaced);
    }

    private SegmentInfo with(String name, RoaringBitmap gone, RoaringBitmap hidden) {
        return new SegmentInfo(
                file,
                name,
                chunk,
                version,
                partition,
                rowCount,
                size,
                fields,
                metricCount,
                origin,
                covers,
                gone,
                hidden);
    }
}
