package henge.ingest.spec;

import henge.query.druid.Granularities;
import henge.query.druid.Spec;
import henge.query.time.Granularity;
import henge.query.time.Interval;
import java.util.List;

/// How time is cut.
///
/// @param chunks each segment covers one of these buckets
/// @param precision each row's time is truncated to one of these
/// @param intervals the times to load, widened to whole chunks; none for all time
public record GranularitySpec(Granularity chunks, Granularity precision, List<Interval> intervals) {
    static GranularitySpec from(Spec spec) {
        spec.allowOnly("type", "segmentGranularity", "queryGranularity", "rollup", "intervals");
        Granularity chunks = switch (spec.get("type").text("uniform")) {
            case "uniform" ->
                spec.get("segmentGranularity")
                        .optional(GranularitySpec::chunksFrom)
                        .orElse(Granularity.named("day"));
            case "arbitrary" -> chunksThatAre(spec.get("intervals"));
            default -> throw spec.get("type").unsupported("uniform", "arbitrary");
        };
        List<Interval> intervals = spec.get("intervals").elements().stream()
                .map(interval -> interval.parsed(text -> widen(nonEmpty(text), chunks)))
                .toList();
        return new GranularitySpec(
                chunks,
                spec.get("queryGranularity").optional(Granularities::from).orElse(Granularity.NONE),
                intervals);
    }

    /// Reads a `segmentGranularity`.
    public static Granularity chunksFrom(Spec spec) {
        Granularity chunks = Granularities.from(spec);
        if (chunks.equals(Granularity.NONE)) {
            throw spec.invalid("may not be none. For one chunk that holds all time, use all");
        }
        return chunks;
    }

    /// In an `arbitrary` spec each interval is a chunk, whatever `segmentGranularity` says.
    private static Granularity chunksThatAre(Spec intervals) {
        List<Granularity> fitting = intervals.elements().stream()
                .map(interval -> interval.parsed(text -> oneChunk(nonEmpty(text))))
                .distinct()
                .toList();
        if (fitting.size() != 1) {
            throw intervals.invalid(
                    "must, for the type arbitrary, be one interval, or several of one length that are whole lengths apart. Otherwise use the type uniform");
        }
        return fitting.getFirst();
    }

    /// A granularity of which the span is one bucket.
    public static Granularity oneChunk(Interval span) {
        long length = span.end() - span.start();
        return span.equals(Interval.ETERNITY)
                ? Granularity.ALL
                : new Granularity.Fixed(length, Math.floorMod(span.start(), length));
    }

    private static Interval nonEmpty(String text) {
        Interval interval = Interval.parse(text);
        if (interval.start() == interval.end()) {
            throw new IllegalArgumentException("the interval is empty, because its end is not part of it");
        }
        return interval;
    }

    private static Interval widen(Interval interval, Granularity chunks) {
        return new Interval(chunks.floor(interval.start()), chunks.ceiling(interval.end()));
    }

    public Interval chunkOf(long micros) {
        long start = chunks.floor(micros);
        return new Interval(start, chunks.next(start));
    }

    public boolean admits(Interval chunk) {
        return intervals.isEmpty() || intervals.stream().anyMatch(chunk::overlaps);
    }
}
