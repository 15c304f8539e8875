package henge.ingest.view;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import henge.ingest.catalog.SegmentInfo;
import henge.ingest.catalog.TableSlice;
import henge.ingest.catalog.TableVersion;
import henge.query.optimizer.SummaryDesign;
import henge.query.plan.Exprs;
import henge.segment.Slice;
import henge.segment.file.Segment;
import java.lang.ref.WeakReference;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/// One summary of one table, and the parts that it has so far. One thread makes parts, and any may read them.
final class StoredSummary {
    /// A segment that is still losing rows would outdate its part before it was of use.
    private static final long STEADY_MILLIS = 2_000;

    private final SummaryDesign design;
    private final String fingerprint;
    private final Map<String, Part> parts = new ConcurrentHashMap<>();
    /// For the segments whose parts are behind: their deletions when last seen, and since when they have had those.
    private final Map<String, Map.Entry<RoaringBitmap, Long>> changing = new HashMap<>();

    /// The version of the table that it has every part for.
    private WeakReference<@Nullable TableVersion> finished = new WeakReference<>(null);

    /// @param rows null if the segment can have no part, since an expression fails on one of its rows
    record Part(
            RoaringBitmap deleted, String name, @Nullable Segment rows) {}

    StoredSummary(SummaryDesign design, String fingerprint) {
        this.design = design;
        this.fingerprint = fingerprint;
    }

    SummaryDesign design() {
        return design;
    }

    String fingerprint() {
        return fingerprint;
    }

    Collection<Part> parts() {
        return parts.values();
    }

    @Nullable
    Slice rowsFor(Slice slice) {
        return slice instanceof TableSlice stored
                        && stored.segment() instanceof SegmentInfo segment
                        && partOf(segment) instanceof Part part
                ? part.rows
                : null;
    }

    /// Null unless it was made of just the rows that the segment has now.
    @Nullable
    Part partOf(SegmentInfo segment) {
        Part part = parts.get(segment.file());
        return part != null && areEqual(part.deleted, segment.deleted()) ? part : null;
    }

    /// Makes the parts that are missing or behind, the newest first, until it is told to stop. Returns whether
    /// any changed.
    ///
    /// @param atOnce false to wait for a segment that has lost rows to be steady
    boolean fill(TableVersion table, PartFiles files, boolean atOnce, BooleanSupplier goesOn) {
        if (table.equals(finished.get())) return false;
        boolean waits = false;
        Set<String> live = Set.copyOf(Exprs.map(table.segments(), SegmentInfo::file));
        changing.keySet().retainAll(live);
        boolean changed = parts.keySet().retainAll(live);
        for (int index = table.segmentCount() - 1; index >= 0 && goesOn.getAsBoolean(); index--) {
            TableSlice slice = table.slice(index);
            SegmentInfo segment = requireNonNull(slice.segment());
            if (partOf(segment) != null) continue;
            if (!atOnce && !isSteady(segment)) {
                waits = true;
                continue;
            }
            String name = nameOf(segment);
            parts.put(segment.file(), new Part(segment.deleted(), name, files.obtain(name, design, slice)));
            changed = true;
        }
        finished = waits || !goesOn.getAsBoolean() ? new WeakReference<>(null) : new WeakReference<>(table);
        return changed;
    }

    /// The two are nearly always one object, or differ in size.
    @SuppressWarnings("ReferenceEquality")
    private static boolean areEqual(RoaringBitmap left, RoaringBitmap right) {
        return left == right || (left.getCardinality() == right.getCardinality() && left.equals(right));
    }

    private boolean isSteady(SegmentInfo segment) {
        if (!parts.containsKey(segment.file())) return true;
        long now = System.currentTimeMillis();
        Map.Entry<RoaringBitmap, Long> seen = changing.get(segment.file());
        if (seen != null && areEqual(seen.getKey(), segment.deleted())) return now - seen.getValue() >= STEADY_MILLIS;
        changing.put(segment.file(), Map.entry(segment.deleted(), now));
        return false;
    }

    private String nameOf(SegmentInfo segment) {
        Hasher hasher = Hashing.sha256().newHasher().putString(fingerprint + segment.file(), UTF_8);
        for (int row : segment.deleted()) hasher.putInt(row);
        return hasher.hash().toString();
    }
}
