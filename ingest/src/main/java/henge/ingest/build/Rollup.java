package henge.ingest.build;

import henge.ingest.shape.Coercion;
import henge.ingest.shape.Frame;
import henge.query.Engine;
import henge.query.Execution;
import henge.query.druid.AggregatorSpec;
import henge.query.exec.Operator;
import henge.query.plan.AggregateCall;
import henge.query.plan.Assignment;
import henge.query.plan.Column;
import henge.query.plan.Exprs;
import henge.query.plan.Plan;
import henge.query.plan.Table;
import henge.segment.Field;
import henge.segment.MemoryBudget;
import henge.segment.Slice;
import henge.segment.intern.Partitioner;
import henge.segment.vector.Batch;
import henge.segment.vector.Buckets;
import henge.segment.vector.DoubleVector;
import henge.segment.vector.FlatVector;
import henge.segment.vector.Scratch;
import henge.segment.vector.Type;
import henge.segment.vector.Vector;
import henge.segment.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/// Merges the rows that agree in time and every dimension, as a query on the engine.
///
/// Metrics arrive as the results for single rows, and leave in the same form. So rolled-up rows can be rolled up again.
final class Rollup {
    private Rollup() {}

    static Frame apply(Frame rows, Layout layout, Engine engine) {
        Batch batch = Batch.of(rows.size(), rows.columns().toArray(Vector[]::new));
        Plan.Scan scan = Plan.Scan.of(new Table("input", rows.fields(), List.of(Slice.of(rows.fields(), batch))));
        List<Assignment> keys = Exprs.map(scan.columns().subList(0, layout.keyCount()), Rollup::key);
        List<Plan.Measure> measures = new ArrayList<>();
        for (AggregatorSpec metric : layout.metrics()) {
            AggregateCall call = metric.merge(scan.columns().get(keys.size() + measures.size()));
            measures.add(
                    new Plan.Measure(new Column(metric.name(), call.function().type()), call));
        }
        return collect(new Plan.Aggregate(scan, keys, measures), rows.fields(), engine);
    }

    /// The key has the column's own type, so a multi-value cell groups whole and does not explode.
    private static Assignment key(Column column) {
        return new Assignment(new Column(column.name(), column.type()), column);
    }

    private static Frame collect(Plan plan, List<Field> fields, Engine engine) {
        List<VectorBuilder> builders =
                Exprs.map(fields, field -> VectorBuilder.of(field.type(), MemoryBudget.unlimited()));
        try (Execution execution = engine.start(Workshop.NO_TIMEOUT)) {
            Operator rows = execution.run(plan);
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                for (int index = 0; index < fields.size(); index++) {
                    builders.get(index).appendAll(batch.column(index));
                }
            }
        }
        List<FlatVector> columns = Exprs.map(builders, VectorBuilder::build);
        for (int index = 0; index < fields.size(); index++) {
            if (fields.get(index).type().equals(Type.FLOAT)) {
                // Floats are added up as doubles.
                double[] values = ((DoubleVector) columns.get(index)).values();
                Arrays.setAll(values, row -> Coercion.toFloat(values[row]));
            }
        }
        return new Frame(fields, columns, columns.getFirst().size());
    }

    /// Spreads rows over partitions so that those which would merge land in the same one, in whichever frame they are.
    static Buckets partition(Frame rows, int keyCount, int partitions) {
        Batch keys = Batch.of(rows.size(), rows.columns().subList(0, keyCount).toArray(Vector[]::new));
        return Buckets.of(Partitioner.assign(keys, partitions, new Scratch()), rows.size(), partitions);
    }
}
