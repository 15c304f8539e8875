package henge.query.druid;

import com.google.common.collect.Ordering;
import henge.segment.Slice;
import henge.segment.column.DictionaryColumn;
import henge.segment.column.NumberColumn;
import henge.segment.vector.Scratch;
import henge.segment.vector.Type;
import henge.segment.vector.Vector;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// What a `segmentMetadata` query tells of a column's values. Only a column of strings has more than `hasNulls`.
///
/// @param cardinality counts null as a value
public record ColumnFacts(
        boolean hasNulls,
        long cardinality,
        @Nullable String min,
        @Nullable String max) {
    public static ColumnFacts ofNulls(boolean hasNulls) {
        return new ColumnFacts(hasNulls, 0, null, null);
    }

    /// The facts, if the column's header or dictionary has them. Those know nothing of deletions.
    public static Optional<ColumnFacts> withoutReading(Slice slice, String name) {
        if (slice.deleted() != null && !slice.deleted().isEmpty()) return Optional.empty();
        return switch (slice.column(name)) {
            case NumberColumn numbers -> Optional.of(ofNulls(numbers.mayHaveNulls()));
            case DictionaryColumn strings when strings.type().single().equals(Type.VARCHAR) -> Optional.of(of(strings));
            case null, default -> Optional.empty();
        };
    }

    /// The dictionary is sorted, and its first entry is null whether or not a row is.
    private static ColumnFacts of(DictionaryColumn strings) {
        int lastId = strings.values().size() - 1;
        Vector ends = strings.values().take(new int[] {Math.min(1, lastId), lastId}, 2, new Scratch());
        return new ColumnFacts(
                strings.mayHaveNulls(), lastId + (strings.mayHaveNulls() ? 1L : 0L), (String) ends.get(0), (String)
                        ends.get(1));
    }

    /// What Druid reports for two segments together.
    public ColumnFacts merge(ColumnFacts other) {
        return new ColumnFacts(
                hasNulls || other.hasNulls,
                Math.max(cardinality, other.cardinality),
                Ordering.<String>natural().nullsLast().min(min, other.min),
                Ordering.<String>natural().nullsFirst().max(max, other.max));
    }
}
