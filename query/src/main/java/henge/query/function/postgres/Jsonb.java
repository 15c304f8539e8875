package henge.query.function.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import henge.query.SqlState;
import henge.query.function.Decimals;
import java.util.Comparator;
import java.util.List;
import java.util.StringJoiner;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/// JSON as JSONB has it: numbers keep all their digits, and an object's keys are unique and sorted, the shorter first.
final class Jsonb {
    private static final JsonMapper EXACT = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .build();
    private static final Comparator<String> KEY_ORDER =
            Comparator.<String>comparingInt(key -> key.getBytes(UTF_8).length).thenComparing(Comparator.naturalOrder());

    private Jsonb() {}

    static JsonNode parse(String text) {
        try {
            JsonNode node = EXACT.readTree(text);
            if (node.isMissingNode()) throw SqlState.INVALID_TEXT.error("Empty text is not JSON");
            return node;
        } catch (JacksonException | NumberFormatException e) {
            throw SqlState.INVALID_TEXT.error("This is not JSON: "
                    + (e instanceof JacksonException json ? json.getOriginalMessage() : e.getMessage()));
        }
    }

    /// As it is stored, so that equal values have equal text.
    static String compact(JsonNode node) {
        return write(node, ",", ":");
    }

    static String spaced(JsonNode node) {
        return write(node, ", ", ": ");
    }

    private static String write(JsonNode node, String comma, String colon) {
        if (node.isBigDecimal()) {
            if (Math.abs((long) node.decimalValue().scale()) <= Decimals.MAX_SCALE)
                return node.decimalValue().toPlainString();
            throw SqlState.NUMBER_OUT_OF_RANGE.error("The number " + node + " is out of range");
        }
        if (!node.isContainer()) return node.toString();
        StringJoiner text = node.isArray() ? new StringJoiner(comma, "[", "]") : new StringJoiner(comma, "{", "}");
        if (node.isArray()) node.forEach(element -> text.add(write(element, comma, colon)));
        for (String key : keys(node)) text.add(quote(key) + colon + write(node.get(key), comma, colon));
        return text.toString();
    }

    static List<String> keys(JsonNode node) {
        return node.propertyNames().stream().sorted(KEY_ORDER).toList();
    }

    static String quote(String text) {
        return EXACT.getNodeFactory().stringNode(text).toString();
    }
}
