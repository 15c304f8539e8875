package henge.query.function;

import henge.query.plan.Exprs;
import henge.query.plan.Kernel;
import henge.query.time.Intervals;
import henge.query.time.Timestamps;
import henge.segment.vector.Type;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;

/// Between JSON text and SQL values.
public final class Json {
    public static final JsonMapper MAPPER = JsonMapper.builder()
            .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
            .build();

    private Json() {}

    public static JsonNode parse(String text) {
        try {
            JsonNode node = MAPPER.readTree(text);
            if (node.isMissingNode()) throw new IllegalArgumentException("Empty text is not JSON");
            return node;
        } catch (JacksonException e) {
            throw new IllegalArgumentException("This is not JSON: " + e.getOriginalMessage(), e);
        }
    }

    /// A scalar as text, a boolean as `1` or `0`, and anything else as null.
    public static @Nullable String scalarText(@Nullable JsonNode node) {
        if (node == null || node.isNull() || node.isContainer()) return null;
        return node.isBoolean() ? (node.booleanValue() ? "1" : "0") : node.asString();
    }

    /// The elements of an array, or any other value as the only one. A null element is null.
    static @Nullable List<@Nullable JsonNode> elements(JsonNode node) {
        if (node.isNull()) return null;
        return node instanceof ArrayNode array ? new ArrayList<>(array.elements()) : List.of(node);
    }

    /// The kernel of a cast to JSON.
    static Kernel writer(Type from) {
        return Builtin.eachRow(Type.JSON, (columns, row, out) -> {
            JsonNode node = node(columns[0].get(row), from);
            out.append(node.isNull() ? null : MAPPER.writeValueAsString(node));
        });
    }

    /// A time is milliseconds, and a multi-value cell of one element is that element.
    private static JsonNode node(@Nullable Object value, Type type) {
        JsonNodeFactory nodes = MAPPER.getNodeFactory();
        return switch (value) {
            case null -> nodes.nullNode();
            case List<?> list when type.isMulti() && list.size() == 1 -> node(list.getFirst(), type.elementType());
            case List<?> list -> nodes.arrayNode().addAll(Exprs.map(list, it -> node(it, type.elementType())));
            case String span
            when type.equals(Type.INTERVAL) -> nodes.stringNode(Intervals.format(Intervals.decode(span)));
            case String text -> type.equals(Type.JSON) ? parse(text) : nodes.stringNode(text);
            case Long truth when type.equals(Type.BOOLEAN) -> nodes.booleanNode(truth != 0);
            case Long number -> nodes.numberNode(Coercions.isTime(type) ? Timestamps.toMillis(number) : (long) number);
            case Double number when type.equals(Type.FLOAT) -> nodes.numberNode(number.floatValue());
            case Double number -> nodes.numberNode((double) number);
            default -> nodes.numberNode((BigDecimal) value);
        };
    }
}
