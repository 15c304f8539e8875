package henge.ingest.build;

import henge.ingest.catalog.NewSegment;
import henge.ingest.catalog.Origin;
import henge.ingest.shape.Frame;
import henge.ingest.shape.ShapedBlock;
import henge.ingest.shape.TypedRows;
import henge.ingest.spec.DataSchema;
import henge.ingest.spec.Dimension;
import henge.ingest.spec.DimensionsSpec;
import henge.ingest.spec.GranularitySpec;
import henge.ingest.spec.TimestampSpec;
import henge.query.Execution;
import henge.query.druid.AggregatorSpec;
import henge.query.exec.Operator;
import henge.query.function.Casts;
import henge.query.plan.Assignment;
import henge.query.plan.Column;
import henge.query.plan.Expr;
import henge.query.plan.Exprs;
import henge.query.plan.Plan;
import henge.segment.Field;
import henge.segment.Slice;
import henge.segment.vector.Batch;
import henge.segment.vector.FlatVector;
import henge.segment.vector.Scratch;
import henge.segment.vector.Type;
import henge.segment.vector.Vectors;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/// Turns a query's rows into segment files, as they stream out of the engine. It commits nothing.
public final class QueryLoad {
    private final Plan input;
    private final List<Assignment> dimensionValues = new ArrayList<>();
    private final List<Assignment> metricValues = new ArrayList<>();
    private final List<Dimension> dimensions = new ArrayList<>();
    private final List<AggregatorSpec> metrics = new ArrayList<>();
    private final Expr time;

    public QueryLoad(Plan input, Expr time) {
        this.input = input;
        this.time = Casts.cast(time, Type.TIMESTAMP);
    }

    public void addDimension(String name, Expr value, Dimension.MultiValueHandling handling, boolean indexed) {
        Type type = storedType(value.type());
        dimensionValues.add(assign(name, value, type));
        dimensions.add(new Dimension(name, Optional.of(type.isMulti() ? Type.VARCHAR : type), handling, indexed));
    }

    /// @param value in the form that the metric merges
    public void addMetric(AggregatorSpec metric, Expr value) {
        metricValues.add(assign(metric.name(), value, metric.type()));
        metrics.add(metric);
    }

    private static Assignment assign(String name, Expr value, Type type) {
        return new Assignment(new Column(name, type), Casts.cast(value, type));
    }

    /// Druid's tables have fewer types than its SQL.
    private static Type storedType(Type type) {
        return switch (type.kind()) {
            case INTERVAL -> Type.VARCHAR;
            case BOOLEAN, TIMESTAMP, DATE, LOCAL_TIMESTAMP, LOCAL_DATE -> Type.BIGINT;
            case DECIMAL -> Type.DOUBLE;
            case NULL -> Type.VARCHAR;
            case MULTI -> Type.MULTI_VARCHAR;
            case ARRAY -> Type.array(storedType(type.elementType()));
            default -> type;
        };
    }

    /// Fails on a row whose time is null, or outside the intervals of `cut`.
    public List<NewSegment> run(GranularitySpec cut, boolean rollup, Origin origin, Bench bench) throws IOException {
        DataSchema schema = schema(ExternalTable.TIME_COLUMN, dimensions, metrics, cut, rollup);
        List<Assignment> values = new ArrayList<>(List.of(assign(Slice.TIME, time, Type.TIMESTAMP)));
        values.addAll(dimensionValues);
        values.addAll(metricValues);
        Plan plan = new Plan.Project(input, values);
        List<Field> fields = Exprs.map(plan.output(), column -> new Field(column.name(), column.type()));
        try (Segmenter segments = new Segmenter(schema, origin, bench);
                Execution execution = bench.workshop().engine().start(Workshop.NO_TIMEOUT)) {
            Operator rows = execution.run(plan);
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                bench.checkCanceled().run();
                segments.add(shape(fields, batch, schema));
            }
            return segments.finish();
        }
    }

    private static ShapedBlock shape(List<Field> fields, Batch batch, DataSchema schema) {
        List<FlatVector> columns = IntStream.range(0, fields.size())
                .mapToObj(index -> Vectors.flattenDeeply(batch.column(index), new Scratch()))
                .toList();
        if (IntStream.range(0, batch.size()).anyMatch(columns.getFirst()::isNull)) {
            throw new LoadException("A row's __time is null. Filter such rows out, or give them a time with COALESCE");
        }
        ShapedBlock block = TypedRows.shape(new Frame(fields, columns, batch.size()), schema);
        if (block.outsideIntervals() > 0) {
            throw new LoadException("A row's __time is outside the time to overwrite, "
                    + schema.time().intervals() + ". Put the same condition in the query's WHERE");
        }
        return block;
    }

    /// A schema that takes the given columns as they are.
    static DataSchema schema(
            TimestampSpec timestamp,
            List<Dimension> dimensions,
            List<AggregatorSpec> metrics,
            GranularitySpec cut,
            boolean rollup) {
        DimensionsSpec declared = new DimensionsSpec(dimensions, DimensionsSpec.Discovery.NONE, List.of());
        return new DataSchema("", timestamp, Map.of(), Optional.empty(), declared, metrics, cut, rollup, false);
    }
}
