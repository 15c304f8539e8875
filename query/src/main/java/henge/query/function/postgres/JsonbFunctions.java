package henge.query.function.postgres;

import static henge.segment.vector.Type.Kind.JSON;

import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import henge.query.function.As;
import henge.query.function.Builtin;
import henge.query.function.CallContext;
import henge.query.function.Coercions;
import henge.query.function.Decimals;
import henge.query.function.Json;
import henge.query.function.Lists;
import henge.query.function.Overload;
import henge.query.function.Scalar;
import henge.query.function.Whole;
import henge.query.plan.Expr;
import henge.query.plan.Exprs;
import henge.segment.vector.Type;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/// The operators and functions of JSONB. They pass JSON as text, since its `null` is a value here.
public final class JsonbFunctions {
    private static final Overload CONTAINS = Overload.of(JsonbFunctions.class, "containsJson", "@>");
    private static final Overload CONCATENATE = Overload.of(JsonbFunctions.class, "concatenate", "||");
    private static final Overload REMOVE = Overload.of(JsonbFunctions.class, "remove", "-");
    private static final Overload OBJECT = Overload.of(JsonbFunctions.class, "objectOf", "jsonb_build_object");

    private JsonbFunctions() {}

    @Scalar(name = "->")
    @As(JSON)
    static @Nullable String member(@As(JSON) String json, String key) {
        return asJson(Jsonb.parse(json).get(key));
    }

    @Scalar(name = "->")
    @As(JSON)
    static @Nullable String element(@As(JSON) String json, long index) {
        return asJson(at(Jsonb.parse(json), index));
    }

    @Scalar(name = "->>")
    static @Nullable String memberText(@As(JSON) String json, String key) {
        return asText(Jsonb.parse(json).get(key));
    }

    @Scalar(name = "->>")
    static @Nullable String elementText(@As(JSON) String json, long index) {
        return asText(at(Jsonb.parse(json), index));
    }

    @Scalar(name = "#>")
    @As(JSON)
    static @Nullable String path(@As(JSON) String json, List<String> path) {
        return asJson(follow(json, path));
    }

    @Scalar(name = "#>>")
    static @Nullable String pathText(@As(JSON) String json, List<String> path) {
        return asText(follow(json, path));
    }

    @Scalar(name = "?")
    static boolean has(@As(JSON) String json, String key) {
        JsonNode node = Jsonb.parse(json);
        return node.isObject()
                ? node.has(key)
                : elements(node).stream()
                        .anyMatch(it -> it.isString() && it.stringValue().equals(key));
    }

    /// A scalar is an array of itself.
    private static @Nullable JsonNode at(JsonNode node, long index) {
        if (!node.isContainer()) return index == 0 || index == -1 ? node : null;
        return node.get(Ints.saturatedCast(index < 0 ? node.size() + index : index));
    }

    private static @Nullable JsonNode follow(String json, List<String> path) {
        JsonNode node = Jsonb.parse(json);
        for (String step : path) {
            if (node == null || step == null) return null;
            node = node.isArray() && Longs.tryParse(step) instanceof Long index ? at(node, index) : node.get(step);
        }
        return node;
    }

    private static @Nullable String asJson(@Nullable JsonNode node) {
        return node == null ? null : Jsonb.compact(node);
    }

    private static @Nullable String asText(@Nullable JsonNode node) {
        return node == null || node.isNull() ? null : node.isString() ? node.stringValue() : Jsonb.spaced(node);
    }

    private static List<JsonNode> elements(JsonNode node) {
        return node.isArray() ? List.copyOf(node.values()) : List.of(node);
    }

    static Expr containing(Expr whole, Expr part) {
        return CONTAINS.bind(List.of(whole, part), ZoneOffset.UTC);
    }

    static boolean containsJson(@As(JSON) String whole, @As(JSON) String part) {
        JsonNode outer = Jsonb.parse(whole);
        JsonNode inner = Jsonb.parse(part);
        return inner.isContainer()
                ? contains(outer, inner)
                : elements(outer).stream().anyMatch(it -> contains(it, inner));
    }

    private static boolean contains(JsonNode whole, JsonNode part) {
        if (whole.getNodeType() != part.getNodeType()) return false;
        if (part.isArray())
            return part.valueStream().allMatch(wanted -> whole.valueStream().anyMatch(it -> contains(it, wanted)));
        if (part.isObject())
            return part.propertyStream().allMatch(it -> contains(whole.path(it.getKey()), it.getValue()));
        return part.isNumber() ? whole.decimalValue().compareTo(part.decimalValue()) == 0 : whole.equals(part);
    }

    static Expr concatenated(Expr first, Expr second) {
        return CONCATENATE.bind(List.of(first, second), ZoneOffset.UTC);
    }

    @As(JSON)
    static String concatenate(@As(JSON) String first, @As(JSON) String second) {
        JsonNode left = Jsonb.parse(first);
        JsonNode right = Jsonb.parse(second);
        if (left instanceof ObjectNode object && right instanceof ObjectNode more)
            return Jsonb.compact(object.setAll(more));
        return Jsonb.compact(
                Json.MAPPER.createArrayNode().addAll(elements(left)).addAll(elements(right)));
    }

    static Expr without(Expr json, Expr key) {
        if (!Operators.is(key, Type.Kind.VARCHAR)) throw Operators.mismatch("-", json, key);
        return REMOVE.bind(List.of(json, key), ZoneOffset.UTC);
    }

    @As(JSON)
    static String remove(@As(JSON) String json, String key) {
        JsonNode node = Jsonb.parse(json);
        if (node instanceof ObjectNode object) return Jsonb.compact(object.without(key));
        return Jsonb.compact(
                array(json).removeIf(it -> it.isString() && it.stringValue().equals(key)));
    }

    @Scalar(name = "jsonb_typeof", doc = "`object`, `array`, `string`, `number`, `boolean` or `null`.")
    static String typeOf(@As(JSON) String json) {
        return Jsonb.parse(json).getNodeType().name().toLowerCase(Locale.ROOT);
    }

    @Scalar(name = "jsonb_array_length", doc = "The number of elements.")
    static long length(@As(JSON) String json) {
        return array(json).size();
    }

    @Scalar(name = "jsonb_array_elements", doc = "A row for each element.")
    @As(JSON)
    static List<String> arrayElements(@As(JSON) String json) {
        return Exprs.map(elements(array(json)), Jsonb::compact);
    }

    @Scalar(name = "jsonb_array_elements_text", doc = "A row for each element, as text.")
    static List<@Nullable String> arrayTexts(@As(JSON) String json) {
        List<@Nullable String> texts = new ArrayList<>();
        array(json).forEach(element -> texts.add(asText(element)));
        return texts;
    }

    private static ArrayNode array(String json) {
        if (Jsonb.parse(json) instanceof ArrayNode array) return array;
        throw new IllegalArgumentException("A JSON array is needed here, and this is of the type " + typeOf(json));
    }

    @Scalar(name = "jsonb_object_keys", doc = "A row for each key.")
    static List<String> keys(@As(JSON) String json) {
        return Jsonb.keys(Jsonb.parse(json));
    }

    @Scalar(
            name = {"to_jsonb", "to_json"},
            doc = "Any value as JSON. A time is ISO text.")
    static Expr toJson(CallContext context, @Whole Expr value) {
        Type from = value.type();
        ZoneId zone = context.zone();
        return new Builtin(
                        "to_jsonb",
                        Type.JSON,
                        List.of(from, zone),
                        () -> Builtin.eachRow(Type.JSON, (columns, row, out) -> {
                            Object cell = columns[0].get(row);
                            out.append(cell == null ? null : write(from, cell, zone));
                        }))
                .call(value);
    }

    private static String write(Type type, @Nullable Object value, ZoneId zone) {
        if (value == null) return "null";
        if (value instanceof List<?> list)
            return "[" + String.join(",", Exprs.map(list, it -> write(type.elementType(), it, zone))) + "]";
        if (type.kind() == JSON) return (String) value;
        if (type.equals(Type.BOOLEAN)) return Boolean.toString(!value.equals(0L));
        String text = TextOutput.write(type, value, zone);
        if (Coercions.isNumber(type) && Decimals.isNumber(text)) return new BigDecimal(text).toPlainString();
        return Jsonb.quote(
                type.isTimestamp() ? text.replaceFirst(" ", "T").replaceFirst("[+-]\\d\\d$", "$0:00") : text);
    }

    @Scalar(
            name = {"jsonb_build_array", "json_build_array"},
            doc = "The array of these values.")
    static Expr buildArray(CallContext context, @Whole List<Expr> values) {
        return toJson(context, Lists.of(Exprs.map(values, it -> toJson(context, it)), Type.JSON, context.zone()));
    }

    @Scalar(
            name = {"jsonb_build_object", "json_build_object"},
            doc = "An object of keys and values in turn.")
    static Expr buildObject(CallContext context, @Whole List<Expr> members) {
        if (members.size() % 2 != 0) throw new IllegalArgumentException("Each key needs a value");
        return OBJECT.bind(List.of(buildArray(context, members)), context);
    }

    @As(JSON)
    static String objectOf(@As(JSON) String members) {
        ArrayNode all = array(members);
        ObjectNode object = Json.MAPPER.createObjectNode();
        for (int i = 0; i < all.size(); i += 2) {
            if (!(asText(all.get(i)) instanceof String key)) throw new IllegalArgumentException("A key cannot be null");
            object.set(key, all.get(i + 1));
        }
        return Jsonb.compact(object);
    }
}
