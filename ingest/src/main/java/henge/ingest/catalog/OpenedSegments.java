package henge.ingest.catalog;

import henge.query.time.Interval;
import henge.segment.column.KeyIndex;
import henge.segment.file.Segment;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.roaringbitmap.RoaringBitmap;

/// New segment files, mapped so that a table can take them. They stay mapped until this is closed, and after that for
/// as long as a snapshot has them.
public final class OpenedSegments implements AutoCloseable {
    private final List<StoredSegment> segments = new ArrayList<>();

    OpenedSegments(String table, List<NewSegment> files, long version, Function<NewSegment, List<Cover>> covers)
            throws IOException {
        Map<Interval, Integer> partitions = new HashMap<>();
        try {
            for (NewSegment written : files) {
                Segment segment = Segment.open(written.file());
                SegmentInfo info = new SegmentInfo(
                        written.file().getFileName().toString(),
                        table,
                        written.chunk(),
                        version,
                        partitions.merge(written.chunk(), 1, Integer::sum) - 1,
                        segment.rowCount(),
                        segment.sizeInBytes(),
                        segment.fields().stream()
                                .filter(field -> !field.name().equals(KeyIndex.COLUMN))
                                .toList(),
                        written.metricCount(),
                        written.origin(),
                        covers.apply(written),
                        new RoaringBitmap(),
                        new RoaringBitmap());
                segments.add(new StoredSegment(info, segment));
            }
        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        }
    }

    List<StoredSegment> segments() {
        return segments;
    }

    @Override
    public void close() {
        segments.forEach(StoredSegment::release);
    }
}
