package henge.ingest.catalog;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import henge.query.time.Interval;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/// Works out what the segments of one commit cover.
///
/// A replacement covers all older segments in its time. A compaction covers only those that it read, so one that was
/// dropped can still come back. Both inherit what the segments that they retire covered: otherwise a time that an
/// earlier replacement emptied would be forgotten with them.
final class Succession {
    private final Change change;
    private final List<SegmentInfo> recorded = new ArrayList<>();
    private final SetMultimap<NewSegment, Cover> covers = LinkedHashMultimap.create();
    private final Map<Cover, Boolean> hidesSomething = new HashMap<>();

    /// @param version that of the first segment that the change leaves alone
    Succession(Change change, long version, List<StoredSegment> used, List<SegmentInfo> unused) {
        this.change = change;
        used.forEach(segment -> recorded.add(segment.info()));
        recorded.addAll(unused);
        if (!change.isCompaction()) {
            change.replaced().forEach(interval -> give(interval, List.of(new Cover(interval, version, null))));
        }
        for (StoredSegment segment : used) {
            if (segment.without(change.replaced()).info().liveRows() == 0) {
                retire(segment, unused);
            }
        }
    }

    List<Cover> coversOf(NewSegment segment) {
        return List.copyOf(covers.get(segment));
    }

    private void retire(StoredSegment segment, List<SegmentInfo> unused) {
        List<Cover> legacy = new ArrayList<>(segment.info().covers());
        if (change.isCompaction()) {
            // A replacement that was undone is older than the compacted rows, and could no longer hide them.
            Stream.concat(Stream.of(segment.info()), unused.stream().filter(segment::losesRowsTo))
                    .forEach(hidden -> legacy.add(Cover.of(hidden)));
        } else {
            legacy.removeIf(cover -> change.replaced().stream().anyMatch(time -> time.encloses(cover.interval())));
        }
        give(segment.info().chunk(), legacy);
    }

    /// Gives covers to the new segments in a time. If it has none, the commit's first stands in for them.
    private void give(Interval time, Collection<Cover> given) {
        List<NewSegment> heirs = change.added().stream()
                .filter(segment -> segment.chunk().overlaps(time))
                .toList();
        List<Cover> needed = given.stream().filter(this::isNeeded).toList();
        (heirs.isEmpty() ? change.added().stream().limit(1) : heirs.stream())
                .forEach(heir -> covers.putAll(heir, needed));
    }

    /// A cover is not passed on once all that it hid has been killed.
    private boolean isNeeded(Cover cover) {
        return hidesSomething.computeIfAbsent(cover, _ -> recorded.stream().anyMatch(cover::hides));
    }
}
