package henge.server.cli.load;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/// Finds the rows inside an object that only wraps them, as a web API's reply does.
final class JsonWrapper {
    /// What `--rows` takes to say that the object is itself the row.
    static final String ITSELF = ".";

    /// `items` is not among them, since an order has those too.
    private static final Set<String> USUAL_NAMES = Set.of("data", "rows", "records", "results");

    private JsonWrapper() {}

    /// The field that holds the rows of a file that is one object; none if the object is a row.
    static Optional<String> rowsField(JsonNode object) throws IOException {
        List<String> lists = arrays(object).entrySet().stream()
                .filter(array -> array.getValue().path(0).isObject()
                        || (isUsual(array.getKey()) && !array.getValue().path(0).isValueNode()))
                .map(Map.Entry::getKey)
                .toList();
        if (lists.isEmpty()) {
            return Optional.empty();
        }
        String field = lists.getFirst();
        if (lists.size() == 1 && (isUsual(field) || (object.size() == 1 && object.has(field)))) {
            return Optional.of(field);
        }
        throw new IOException("it is one object, which may be a row or may hold the rows in " + lists + ". Use --rows '"
                + field + "', or --rows " + ITSELF + " for the object itself");
    }

    static JsonNode rows(JsonNode object, String field, long line) throws IOException {
        JsonNode rows = arrays(object).get(field);
        if (rows == null) {
            throw new IOException("the object at line " + line + " has no array [" + field + "] for --rows");
        }
        return rows;
    }

    private static boolean isUsual(String field) {
        return USUAL_NAMES.contains(field.toLowerCase(Locale.ROOT));
    }

    /// The arrays at any depth of objects, by their dotted names.
    private static Map<String, JsonNode> arrays(JsonNode object) {
        Map<String, JsonNode> arrays = new LinkedHashMap<>();
        for (Map.Entry<String, JsonNode> field : object.properties()) {
            if (field.getValue().isArray()) {
                arrays.put(field.getKey(), field.getValue());
            }
            arrays(field.getValue()).forEach((name, array) -> arrays.put(field.getKey() + "." + name, array));
        }
        return arrays;
    }
}
