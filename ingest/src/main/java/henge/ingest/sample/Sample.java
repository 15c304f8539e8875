package henge.ingest.sample;

import henge.ingest.format.BadRow;
import henge.ingest.format.Cells;
import henge.ingest.format.JsonCells;
import henge.ingest.format.RawRows;
import henge.ingest.shape.ColumnTypes;
import henge.ingest.shape.Frame;
import henge.ingest.shape.RowShaper;
import henge.ingest.shape.ShapedBlock;
import henge.ingest.spec.DataSchema;
import henge.query.druid.NativeTypes;
import henge.query.time.Timestamps;
import henge.segment.Field;
import henge.segment.Slice;
import henge.segment.vector.Type;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.NullNode;
import tools.jackson.databind.node.ObjectNode;

/// Rows as they were read, each beside what it became. A row is shaped by itself, which keeps the two together.
final class Sample {
    private static final JsonMapper JSON = JsonMapper.shared();

    private final List<String> metrics;
    private final int limit;
    private final ArrayNode data = JSON.createArrayNode();
    private final Map<String, Type> types = new LinkedHashMap<>();
    private int read;
    private int indexed;
    private String file = "";
    /// The lines of the file that came before the block at hand.
    private long linesBefore;

    Sample(DataSchema schema, int limit) {
        metrics = schema.metrics().stream().map(metric -> metric.name()).toList();
        this.limit = limit;
    }

    boolean isFull() {
        return read >= limit;
    }

    void startFile(String name) {
        file = name;
        linesBefore = 0;
    }

    void add(RawRows rows, RowShaper shaper) {
        Queue<BadRow> unreadable = new ArrayDeque<>(
                rows.badRows().stream().filter(bad -> !bad.kept()).toList());
        for (int row = 0; !isFull() && (row < rows.size() || !unreadable.isEmpty()); read++) {
            if (!unreadable.isEmpty()
                    && (row == rows.size() || unreadable.element().line() < rows.line(row))) {
                BadRow bad = unreadable.remove();
                addEntry(bad.line()).put("unparseable", true).put("error", bad.reason() + ": " + bad.text());
            } else {
                addRow(rows.only(row++), shaper);
            }
        }
        linesBefore += rows.lineCount();
    }

    private ObjectNode addEntry(long lineInBlock) {
        return data.addObject().put("file", file).put("line", linesBefore + lineInBlock);
    }

    private void addRow(RawRows row, RowShaper shaper) {
        ObjectNode entry = addEntry(row.line(0));
        ObjectNode input = entry.putObject("input");
        row.fields().forEach((name, cells) -> {
            if (cells.kind(0) != Cells.NULL || row.hasHeader()) {
                input.set(name, asGiven(cells, 0));
            }
        });
        ShapedBlock shaped = shaper.shape(row);
        if (!shaped.badRows().isEmpty()) {
            entry.put("unparseable", true)
                    .put("error", shaped.badRows().getFirst().reason());
        }
        if (shaped.frame().size() > 0) {
            entry.set("parsed", parsed(shaped));
            indexed++;
        }
    }

    static JsonNode asGiven(Cells cells, int cell) {
        try {
            return JsonCells.toTree(cells, cell);
        } catch (NumberFormatException | ArithmeticException | JacksonException e) {
            return JSON.getNodeFactory().stringNode(cells.describe(cell));
        }
    }

    private ObjectNode parsed(ShapedBlock shaped) {
        ObjectNode parsed = JSON.createObjectNode();
        Frame frame = shaped.frame();
        for (int column = 0; column < frame.fields().size(); column++) {
            Field field = frame.fields().get(column);
            types.merge(field.name(), shaped.seenTypes().getOrDefault(field.name(), field.type()), ColumnTypes::widen);
            parsed.set(
                    field.name(),
                    value(field.type(), frame.columns().get(column).get(0)));
        }
        return parsed;
    }

    private static JsonNode value(Type type, @Nullable Object value) {
        return switch (value) {
            case null -> NullNode.getInstance();
            case Long time when type.equals(Type.TIMESTAMP) -> JSON.valueToTree(Timestamps.toMillis(time));
            case Double number when type.equals(Type.FLOAT) -> JSON.valueToTree(number.floatValue());
            case String json when type.equals(Type.JSON) -> JSON.readTree(json);
            case String _, Number _, List<?> _ -> JSON.valueToTree(value);
            default -> JSON.valueToTree(NativeTypes.name(type));
        };
    }

    ObjectNode toJson() {
        ObjectNode reply = JSON.createObjectNode().put("numRowsRead", read).put("numRowsIndexed", indexed);
        ArrayNode dimensions = reply.putArray("logicalDimensions");
        reply.set("physicalDimensions", dimensions);
        ArrayNode columns = reply.putArray("logicalSegmentSchema");
        types.forEach((name, seen) -> {
            String type = NativeTypes.name(ColumnTypes.settle(seen));
            columns.addObject().put("name", name).put("type", type);
            if (!name.equals(Slice.TIME) && !metrics.contains(name)) {
                dimensions.addObject().put("type", dimensionType(type)).put("name", name);
            }
        });
        return reply.set("data", data);
    }

    private static String dimensionType(String nativeType) {
        if (nativeType.startsWith("ARRAY")) {
            return "auto";
        }
        return nativeType.startsWith("COMPLEX") ? "json" : nativeType.toLowerCase(Locale.ROOT);
    }
}
