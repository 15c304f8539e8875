package henge.ingest.live;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import henge.ingest.catalog.Change;
import henge.ingest.catalog.SegmentInfo;
import henge.ingest.catalog.TableVersion;
import henge.query.time.Interval;
import henge.query.time.Timestamps;
import henge.segment.Slice;
import henge.segment.column.NumberColumn;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/// Picks the rows of a table that are to be merged next.
///
/// A segment is *narrow* if it was written for one day, or for rows without a time, and *wide* if its days were
/// too small for segments of their own. Wide segments give their rows up a few days at a time.
final class MergeChoice {
    /// So many segments of like size are merged even while the table is busy.
    private static final int TIER = 4;

    private static final int MAX_WIDE_ROWS = 1 << 19;

    private final Map<Interval, List<Candidate>> narrow = new TreeMap<>(Comparator.comparingLong(Interval::start));
    private final List<Candidate> wide = new ArrayList<>();

    /// @param position among the table's slices
    private record Candidate(int position, SegmentInfo info, Slice source) {
        /// From the day of its first row that is left to that of its last.
        Interval span() {
            int last = (int) info.deleted().previousAbsentValue(info.rowCount() - 1);
            return new Interval(
                    Timestamps.startOfDay(times().keyAt((int) info.deleted().nextAbsentValue(0))),
                    Timestamps.startOfDay(times().keyAt(last)) + Timestamps.MICROS_PER_DAY);
        }

        RoaringBitmap rows(Interval time) {
            RoaringBitmap rows = info.chunk().equals(Interval.ETERNITY) || time.encloses(info.chunk())
                    ? RoaringBitmap.bitmapOfRange(0, info.rowCount())
                    : RoaringBitmap.bitmapOfRange(firstRowFrom(time.start()), firstRowFrom(time.end()));
            rows.andNot(info.deleted());
            return rows;
        }

        private int firstRowFrom(long time) {
            return times().firstRowAtLeast(time, 0, info.rowCount());
        }

        private NumberColumn times() {
            return (NumberColumn) requireNonNull(source.column(Slice.TIME));
        }
    }

    MergeChoice(TableVersion table, Set<String> full) {
        List<SegmentInfo> segments = table.segments();
        for (int position = 0; position < segments.size(); position++) {
            SegmentInfo info = segments.get(position);
            if (!info.origin().cameThroughTail()
                    || info.liveRows() == 0
                    || (full.contains(info.file()) && !isMostlyDeleted(info))) continue;
            Candidate candidate = new Candidate(position, info, table.source(position));
            boolean isNarrow = info.chunk().equals(Interval.ETERNITY)
                    || info.chunk().end() - info.chunk().start() == Timestamps.MICROS_PER_DAY;
            (isNarrow ? narrow.computeIfAbsent(info.chunk(), _ -> new ArrayList<>()) : wide).add(candidate);
        }
    }

    private static boolean isMostlyDeleted(SegmentInfo segment) {
        return 2 * segment.liveRows() < segment.rowCount();
    }

    /// The rows by the position of their segment, or null if there is nothing to do.
    ///
    /// @param tidyRows how many rows may be rewritten where that is not urgent
    @Nullable
    Map<Integer, RoaringBitmap> next(long tidyRows) {
        List<List<Candidate>> clusters = overlapping();
        for (List<Candidate> group : Iterables.concat(narrow.values(), clusters)) {
            List<Candidate> urgent = urgent(group);
            if (!urgent.isEmpty()) return earliestRows(urgent);
        }
        return tidyRows <= 0
                ? null
                : untidy(clusters)
                        .filter(rows -> rows.values().stream()
                                        .mapToLong(RoaringBitmap::getCardinality)
                                        .sum()
                                <= tidyRows)
                        .findFirst()
                        .orElse(null);
    }

    /// The smaller segments, if there are many and none dwarfs the rest; or else those that are mostly deleted.
    private static List<Candidate> urgent(List<Candidate> group) {
        List<Candidate> rest = group.stream()
                .sorted(Comparator.comparingInt(it -> -it.info.liveRows()))
                .toList();
        for (; rest.size() >= TIER; rest = rest.subList(1, rest.size())) {
            if (2L * rest.getFirst().info.liveRows()
                    <= rest.stream().mapToLong(it -> it.info.liveRows()).sum()) return rest;
        }
        return group.stream().filter(it -> isMostlyDeleted(it.info)).toList();
    }

    private Stream<Map<Integer, RoaringBitmap>> untidy(List<List<Candidate>> clusters) {
        Stream<Map<Integer, RoaringBitmap>> days = narrow.entrySet().stream().flatMap(day -> {
            List<Candidate> all = new ArrayList<>(day.getValue());
            for (Candidate other : day.getKey().equals(Interval.ETERNITY) ? List.<Candidate>of() : wide) {
                if (other.info.chunk().overlaps(day.getKey())
                        && !other.rows(day.getKey()).isEmpty()) all.add(other);
            }
            return isUntidy(all) ? Stream.of(rows(all, day.getKey())) : Stream.empty();
        });
        return Stream.concat(
                days, clusters.stream().filter(MergeChoice::isUntidy).map(this::earliestRows));
    }

    private static boolean isUntidy(List<Candidate> group) {
        return group.size() > 1 || !group.getFirst().info.deleted().isEmpty();
    }

    /// The wide segments, in groups whose rows lie among each other.
    private List<List<Candidate>> overlapping() {
        List<List<Candidate>> clusters = new ArrayList<>();
        long end = Long.MIN_VALUE;
        for (Candidate next : wide.stream()
                .sorted(Comparator.comparingLong(it -> it.span().start()))
                .toList()) {
            if (next.span().start() >= end) clusters.add(new ArrayList<>());
            clusters.getLast().add(next);
            end = Math.max(end, next.span().end());
        }
        return clusters;
    }

    /// All rows of narrow segments. Of wide ones, as many whole days from the first on as are not too many,
    /// and at least one.
    private Map<Integer, RoaringBitmap> earliestRows(List<Candidate> group) {
        if (!wide.contains(group.getFirst())) return rows(group, Interval.ETERNITY);
        Interval time = group.stream().map(Candidate::span).reduce(Change::span).orElseThrow();
        while (true) {
            Map<Integer, RoaringBitmap> rows = rows(group, time);
            long days = (time.end() - time.start()) / Timestamps.MICROS_PER_DAY;
            if (days == 1
                    || rows.values().stream()
                                    .mapToLong(RoaringBitmap::getCardinality)
                                    .sum()
                            <= MAX_WIDE_ROWS) return rows;
            time = new Interval(time.start(), time.start() + days / 2 * Timestamps.MICROS_PER_DAY);
        }
    }

    private static Map<Integer, RoaringBitmap> rows(List<Candidate> group, Interval time) {
        return group.stream().collect(Collectors.toMap(Candidate::position, it -> it.rows(time)));
    }
}
