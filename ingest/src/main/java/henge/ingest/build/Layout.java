package henge.ingest.build;

import henge.ingest.format.RawRows;
import henge.ingest.shape.Coercion;
import henge.ingest.shape.ColumnTypes;
import henge.ingest.shape.ComputedCells;
import henge.ingest.shape.Concatenation;
import henge.ingest.shape.Frame;
import henge.ingest.shape.ShapedBlock;
import henge.ingest.spec.DataSchema;
import henge.ingest.spec.Dimension;
import henge.ingest.spec.DimensionsSpec;
import henge.query.druid.AggregatorSpec;
import henge.query.plan.Exprs;
import henge.segment.Field;
import henge.segment.Slice;
import henge.segment.vector.FlatVector;
import henge.segment.vector.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/// The columns of a task's segments: the time, declared dimensions, discovered ones as first seen, then metrics.
/// It grows while the input is read, and is fixed after that.
final class Layout {
    private final DataSchema schema;
    private final Map<String, Dimension> dimensions = new LinkedHashMap<>();
    private final Map<String, Type> seenTypes = new HashMap<>();

    Layout(DataSchema schema) {
        this.schema = schema;
        schema.dimensions().declared().forEach(dimension -> dimensions.put(dimension.name(), dimension));
    }

    void learn(ShapedBlock block) {
        List<Field> fields = block.frame().fields();
        for (Field field : fields.subList(1, fields.size() - schema.metrics().size())) {
            dimensions.computeIfAbsent(field.name(), schema.dimensions()::discovered);
        }
        if (dimensions.size() > RawRows.MAX_FIELDS) {
            throw new LoadException("The table would have more than " + RawRows.MAX_FIELDS
                    + " dimensions, which is the limit. List the ones to load in dimensionsSpec");
        }
        block.seenTypes().forEach((name, type) -> seenTypes.merge(name, type, ColumnTypes::widen));
    }

    /// Whether the spec alone fixes it, so that a segment can be written before all input has been seen.
    boolean isDeclared() {
        return schema.dimensions().discovery() == DimensionsSpec.Discovery.NONE
                && schema.dimensions().declared().stream()
                        .allMatch(dimension -> dimension.type().isPresent());
    }

    List<AggregatorSpec> metrics() {
        return schema.metrics();
    }

    /// How many columns, from the first, tell one rolled-up row from another.
    int keyCount() {
        return 1 + dimensions.size();
    }

    boolean isIndexed(String column) {
        Dimension dimension = dimensions.get(column);
        return dimension != null && dimension.indexed();
    }

    /// Joins pieces into a frame that has every column, in order and in its final type.
    Frame assemble(List<Piece> pieces) throws IOException {
        List<Piece.Range> ranges = new ArrayList<>();
        for (Piece piece : pieces) {
            ranges.add(piece.load());
        }
        Frame joined = Concatenation.of(ranges);
        List<String> names = Exprs.map(joined.fields(), Field::name);
        List<Field> fields = new ArrayList<>();
        List<FlatVector> columns = new ArrayList<>();
        for (Field wanted : fields()) {
            int position = names.indexOf(wanted.name());
            if (position < 0) {
                fields.add(wanted);
                columns.add(Concatenation.nulls(wanted.type(), joined.size()));
            } else {
                Field found = joined.fields().get(position);
                FlatVector column = joined.columns().get(position);
                boolean untyped =
                        found.type().equals(Type.JSON) && !wanted.type().equals(Type.JSON);
                fields.add(untyped ? wanted : found);
                columns.add(untyped ? fromJson(column, wanted.type()) : column);
            }
        }
        return new Frame(fields, columns, joined.size());
    }

    private List<Field> fields() {
        List<Field> fields = new ArrayList<>(List.of(new Field(Slice.TIME, Type.TIMESTAMP)));
        for (Dimension dimension : dimensions.values()) {
            Type seen = seenTypes.getOrDefault(dimension.name(), Type.NULL);
            fields.add(new Field(dimension.name(), dimension.type().orElse(ColumnTypes.settle(seen))));
        }
        schema.metrics().forEach(metric -> fields.add(new Field(metric.name(), metric.type())));
        return fields;
    }

    /// The type was chosen to hold all of these values, so none can be refused.
    private static FlatVector fromJson(FlatVector json, Type type) {
        int[] rows = IntStream.range(0, json.size()).toArray();
        return Coercion.to(type, ComputedCells.of(Type.JSON, json), rows, Coercion.Complaints.IGNORE);
    }
}
