package henge.ingest.task;

import henge.ingest.build.Bench;
import henge.ingest.build.LoadException;
import henge.ingest.catalog.Catalog;
import henge.ingest.catalog.Change;
import henge.ingest.catalog.NewSegment;
import henge.ingest.catalog.SegmentInfo;
import henge.ingest.catalog.Snapshot;
import henge.ingest.catalog.TableVersion;
import henge.ingest.spec.DataSchema;
import henge.ingest.spec.GranularitySpec;
import henge.ingest.spec.Names;
import henge.query.druid.Spec;
import henge.query.time.Granularity;
import henge.query.time.Interval;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/// A `compact` task: writes the segments of an interval again, as few as will do.
record Compaction(String table, Interval interval, Optional<Granularity> chunks, Reshaping reshaping) implements Work {
    static Compaction from(Spec task) {
        task.allowOnly(
                "type",
                "id",
                "dataSource",
                "ioConfig",
                "interval",
                "granularitySpec",
                "segmentGranularity",
                "dimensionsSpec",
                "dimensions",
                "projections",
                // Which of Druid's engines would run the task cannot change its result.
                "compactionRunner",
                "metricsSpec",
                "transformSpec",
                "tuningConfig",
                "context",
                "groupId",
                "resource");
        DataSchema.refuseProjections(task.get("projections"));
        task.get("granularitySpec").allowOnly("segmentGranularity", "queryGranularity", "rollup");
        return new Compaction(
                Names.identifier(task.get("dataSource")), interval(task), chunks(task), new Reshaping(task));
    }

    /// Whether the work is a plain compaction of a declared table, whose segments are merged in their own way.
    static boolean merges(Work work, Snapshot snapshot) {
        return work instanceof Compaction compaction
                && compaction.chunks.isEmpty()
                && !compaction.reshaping.losesDetail()
                && snapshot.version(work.table()) instanceof TableVersion table
                && table.isDeclared();
    }

    private static Optional<Granularity> chunks(Spec task) {
        Spec older = task.get("segmentGranularity");
        Optional<Granularity> outer = older.optional(GranularitySpec::chunksFrom);
        Optional<Granularity> inner =
                task.get("granularitySpec").get("segmentGranularity").optional(GranularitySpec::chunksFrom);
        if (outer.isPresent() && inner.isPresent() && !outer.equals(inner)) {
            throw older.invalid("differs from the one in granularitySpec");
        }
        return inner.or(() -> outer);
    }

    private static Interval interval(Spec task) {
        Spec io = task.get("ioConfig");
        if (task.get("interval").isPresent() == io.isPresent()) {
            throw task.invalid("needs either ioConfig or interval, and not both");
        }
        if (!io.isPresent()) {
            return task.get("interval").parsed(Interval::parse);
        }
        // All that was in the interval is read and replaced, so neither of the two flags can change the result.
        io.allowOnly("type", "inputSpec", "dropExisting", "allowNonAlignedInterval");
        Spec input = io.get("inputSpec").required();
        if (!input.get("type").text().equals("interval")) {
            throw input.get("type").unsupported("interval");
        }
        input.allowOnly("type", "interval");
        return input.get("interval").parsed(Interval::parse);
    }

    @Override
    public String type() {
        return "compact";
    }

    @Override
    public Change prepare(Catalog catalog, Bench bench) throws IOException {
        try (Snapshot snapshot = catalog.snapshot()) {
            List<Interval> spans = spans(snapshot.segments(table));
            reshaping.checkNames(snapshot.segments(table).stream()
                    .flatMap(segment -> segment.fields().stream())
                    .map(field -> field.name())
                    .collect(Collectors.toSet()));
            List<SegmentInfo> basis = new ArrayList<>();
            List<NewSegment> written = new ArrayList<>();
            for (Interval span : spans) {
                Predicate<SegmentInfo> within = segment -> span.overlaps(segment.chunk());
                List<SegmentInfo> inputs =
                        snapshot.segments(table).stream().filter(within).toList();
                basis.addAll(inputs);
                written.addAll(reshaping.write(
                        snapshot.part(table, within),
                        inputs,
                        chunks.orElseGet(() -> GranularitySpec.oneChunk(span)),
                        bench));
            }
            return new Change(spans, written, Optional.of(basis));
        }
    }

    /// The stretches of time that are written apart: each chunk, or the span of chunks that overlap.
    private List<Interval> spans(List<SegmentInfo> segments) {
        List<Interval> spans = new ArrayList<>();
        for (SegmentInfo segment : segments) {
            boolean joins = !spans.isEmpty() && spans.getLast().overlaps(segment.chunk());
            spans.add(joins ? Change.span(spans.removeLast(), segment.chunk()) : segment.chunk());
        }
        spans.removeIf(span -> !span.overlaps(interval));
        Interval whole = spans.stream()
                .reduce(Change::span)
                .orElseThrow(() -> new LoadException("The table " + table + " has no segments in " + interval));
        if (reshaping.losesDetail() && !interval.encloses(whole)) {
            throw new LoadException(
                    "The interval cuts through a segment, so rows outside it would change. Widen it to " + whole);
        }
        return chunks.isPresent() ? List.of(whole) : spans;
    }
}
