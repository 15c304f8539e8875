package henge.ingest.shape;

import henge.ingest.format.Block;
import henge.ingest.format.Cells;
import henge.ingest.format.RawRows;
import henge.ingest.spec.DataSchema;
import henge.ingest.spec.Dimension;
import henge.ingest.spec.DimensionsSpec;
import henge.ingest.spec.TimestampSpec;
import henge.query.druid.AggregatorSpec;
import henge.query.druid.Formula;
import henge.segment.Slice;
import henge.segment.vector.Buckets;
import henge.segment.vector.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/// Applies a schema to blocks of parsed rows. Thread-safe: all that belongs to one block is in a [BlockColumns].
public final class RowShaper {
    private static final TimestampSpec TRANSFORMED_TIME =
            new TimestampSpec(Slice.TIME, "millis", TimestampSpec.MILLIS, Optional.empty());

    private final DataSchema schema;
    private final HeaderCheck header;
    private final RecentChunks chunks;
    private final Predicate<String> discoverable;
    private final BiPredicate<String, Boolean> offered;
    private final Map<String, Computation> transforms = new HashMap<>();
    private final Optional<Computation> filter;
    private final List<Metric> metrics;

    private record Metric(AggregatorSpec spec, Optional<Computation> input, Optional<Computation> filter) {}

    /// @param offered whether the input lets a field be discovered, given whether it has only nulls
    public RowShaper(DataSchema schema, BiPredicate<String, Boolean> offered) {
        this.schema = schema;
        header = new HeaderCheck(schema);
        chunks = new RecentChunks(schema.time());
        discoverable = schema.discoverableFields();
        this.offered = offered;
        schema.transforms()
                .forEach((name, formula) ->
                        transforms.put(name, new Computation("the transform [" + name + "]", formula)));
        filter = schema.filter().map(formula -> new Computation("the filter", formula));
        metrics = schema.metrics().stream().map(RowShaper::metric).toList();
    }

    private static Metric metric(AggregatorSpec spec) {
        Function<Formula, Computation> compute =
                formula -> new Computation("the metric [" + spec.name() + "]", formula);
        return new Metric(spec, spec.input().map(compute), spec.filter().map(compute));
    }

    public ShapedBlock shape(RawRows block) {
        header.check(block);
        RowFields fields = new RowFields(block, schema.timestamp(), transforms);
        long[] times = transforms.containsKey(Slice.TIME)
                ? Times.read(TRANSFORMED_TIME, fields.get(Slice.TIME), fields.liveRows(), block)
                : fields.inputTimes();
        int filteredOut = filter.map(fields::keepOnly).orElse(0);
        Chunking chunking = new Chunking(schema.time(), chunks::chunkOf, times, fields.liveRows());

        // All is computed before anything is converted, since a failure takes the whole row away.
        fields.keepOnly(chunking.group(block).rows());
        List<Dimension> dimensions = dimensions(block, fields);
        dimensions.forEach(dimension -> fields.get(dimension.name()));
        List<Cells> measures =
                metrics.stream().map(metric -> measure(metric, fields)).toList();

        Buckets groups = chunking.group(block);
        BlockColumns columns = new BlockColumns(block, groups.rows(), schema.exactNumbers());
        columns.addTime(chunking.truncatedTimes(groups));
        for (Dimension dimension : dimensions) {
            columns.addDimension(dimension, fields.get(dimension.name()), discoverable.test(dimension.name()));
        }
        for (int index = 0; index < metrics.size(); index++) {
            columns.addMetric(metrics.get(index).spec(), measures.get(index));
        }
        return new ShapedBlock(
                columns.frame(),
                chunking.chunks(),
                groups.starts(),
                columns.seenTypes(),
                block.badRows(),
                filteredOut,
                chunking.outsideIntervals(),
                block.lineCount());
    }

    private List<Dimension> dimensions(RawRows block, RowFields fields) {
        List<Dimension> dimensions = new ArrayList<>(schema.dimensions().declared());
        for (String name : block.fields().keySet()) {
            if (discoverable.test(name) && isWorthDiscovering(name, fields.get(name), fields.liveRows())) {
                dimensions.add(schema.dimensions().discovered(name));
            }
        }
        return dimensions;
    }

    /// Discovery of strings passes over what is nested, and over nulls unless it was asked not to.
    private boolean isWorthDiscovering(String name, Cells cells, int[] rows) {
        boolean takesNested = schema.dimensions().discovery() == DimensionsSpec.Discovery.WITH_TYPES;
        boolean sawNested = false;
        for (int row : rows) {
            Type type = ColumnTypes.of(cells, row);
            if (type.equals(Type.JSON) && !takesNested) {
                sawNested = true;
            } else if (!type.equals(Type.NULL)) {
                return offered.test(name, false);
            }
        }
        return !sawNested && offered.test(name, !takesNested);
    }

    /// What each row would give the metric if it were alone, so that roll-up has only to merge.
    private static Cells measure(Metric metric, RowFields fields) {
        int[] all = fields.liveRows();
        int[] taken =
                metric.filter().map(condition -> fields.passing(condition, all)).orElse(all);
        if (metric.input().isEmpty()) {
            Block digits = new Block();
            digits.append("01");
            Cells counts = new Cells(digits, all.length);
            IntStream.of(all).forEach(row -> counts.set(row, Cells.INTEGER, 0, 1));
            IntStream.of(taken).forEach(row -> counts.set(row, Cells.INTEGER, 1, 2));
            return counts;
        }
        Cells values = fields.compute(metric.input().get(), taken);
        return taken.length == all.length ? values : values.only(taken);
    }
}
