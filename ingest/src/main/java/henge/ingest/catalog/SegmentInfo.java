package henge.ingest.catalog;

import henge.query.plan.Exprs;
import henge.query.time.Interval;
import henge.query.time.Timestamps;
import henge.segment.Field;
import java.util.List;
import org.roaringbitmap.RoaringBitmap;

/// What the catalog records of a segment.
///
/// @param version when it was committed, in microseconds; later commits to a table have higher ones
/// @param partition tells apart the segments that one commit gave one chunk
/// @param rowCount counts deleted rows too
/// @param covers what it took the place of; nothing if it was appended
/// @param deleted never changed once it is here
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
        RoaringBitmap deleted) {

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
        return Exprs.map(fields.subList(1, fields.size() - metricCount), Field::name);
    }

    public List<String> metrics() {
        return Exprs.map(fields.subList(fields.size() - metricCount, fields.size()), Field::name);
    }

    SegmentInfo withDeleted(RoaringBitmap rows) {
        return new SegmentInfo(
                file, table, chunk, version, partition, rowCount, size, fields, metricCount, origin, covers, rows);
    }
}
