package henge.ingest.catalog;

import com.google.common.base.Suppliers;
import henge.ingest.shape.ColumnTypes;
import henge.segment.Field;
import henge.segment.vector.Type;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/// The segments of a table, for as long as none is added or retired. All versions of the table in that time share it,
/// so a small write and the snapshot that follows it do no work for each segment.
final class SegmentFiles {
    private static final Comparator<SegmentInfo> BY_TIME = Comparator.<SegmentInfo>comparingLong(
                    segment -> segment.chunk().start())
            .thenComparingLong(SegmentInfo::version)
            .thenComparingInt(SegmentInfo::partition);

    private final List<StoredSegment> segments;
    private final Map<String, Integer> positions = new HashMap<>();
    private final Supplier<List<Field>> fields = Suppliers.memoize(this::gatherFields);
    private int holders;

    SegmentFiles(Collection<StoredSegment> unordered) {
        segments = unordered.stream()
                .sorted(Comparator.comparing(StoredSegment::info, BY_TIME))
                .toList();
        for (StoredSegment segment : segments) positions.put(segment.info().file(), positions.size());
    }

    /// In the order of time, with the deletions that they had at first.
    List<StoredSegment> segments() {
        return segments;
    }

    /// -1 if the file is not among them.
    int positionOf(String file) {
        return positions.getOrDefault(file, -1);
    }

    List<Field> fields() {
        return fields.get();
    }

    /// The newest segment's columns come first.
    private List<Field> gatherFields() {
        return union(segments.stream()
                .map(StoredSegment::info)
                .sorted(Comparator.comparingLong(SegmentInfo::version).reversed())
                .map(SegmentInfo::fields));
    }

    /// Each column once, with a type that holds all that it is anywhere.
    static List<Field> union(Stream<List<Field>> lists) {
        Map<String, Type> types = new LinkedHashMap<>();
        lists.flatMap(List::stream).forEach(field -> types.merge(field.name(), field.type(), ColumnTypes::widen));
        return types.entrySet().stream()
                .map(entry -> new Field(entry.getKey(), entry.getValue()))
                .toList();
    }

    synchronized void retain() {
        if (holders++ == 0) segments.forEach(StoredSegment::retain);
    }

    synchronized void release() {
        if (--holders == 0) segments.forEach(StoredSegment::release);
    }
}
