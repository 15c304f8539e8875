package henge.ingest.catalog;

import henge.query.time.Interval;
import java.util.List;
import java.util.Optional;

/// What one commit does to a table.
///
/// @param replaced the times in which the table loses the rows that it has
/// @param basis the segments in those times, if the change was computed from them and holds only while they stay
public record Change(List<Interval> replaced, List<NewSegment> added, Optional<List<SegmentInfo>> basis) {
    public static final Change NONE = new Change(List.of(), List.of());

    public Change(List<Interval> replaced, List<NewSegment> added) {
        this(replaced, added, Optional.empty());
    }

    /// The shortest interval that holds both.
    public static Interval span(Interval first, Interval second) {
        return new Interval(Math.min(first.start(), second.start()), Math.max(first.end(), second.end()));
    }

    /// Whether the new segments hold the rows of those that they retire.
    boolean isCompaction() {
        return basis.isPresent();
    }

    boolean holdsFor(List<SegmentInfo> segments) {
        return basis.isEmpty()
                || basis.get()
                        .equals(segments.stream()
                                .filter(segment -> replaced.stream().anyMatch(segment.chunk()::overlaps))
                                .toList());
    }
}
