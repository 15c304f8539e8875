package henge.server.cli.load;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.ObjLongConsumer;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/// JSON objects, however they are laid out: one to a line, over many lines, in an array, or in a [JsonWrapper].
final class JsonFile implements RowFile {
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(
                    JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS,
                    JsonReadFeature.ALLOW_TRAILING_COMMA,
                    JsonReadFeature.ALLOW_JAVA_COMMENTS)
            .disable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    private final Path path;
    private final Hints hints;

    /// Where the rows are in each outer object. Without a flag, it is known once the file has been read.
    private Optional<String> rowsField;

    JsonFile(Path path, Hints hints) {
        this.path = path;
        this.hints = hints;
        rowsField = Optional.ofNullable(hints.rowsField).filter(field -> !field.equals(JsonWrapper.ITSELF));
    }

    @Override
    public String format() {
        return "JSON"
                + rowsField.map(field -> ", only the rows in [" + field + "]").orElse("");
    }

    @Override
    public void read(ObjLongConsumer<ObjectNode> rows) throws IOException {
        try (InputStream text = RowFile.text(path, hints);
                JsonParser parser = JSON.createParser(text)) {
            boolean first = true;
            for (JsonToken token = parser.nextToken(); token != null; first = false) {
                if (token.isStructEnd()
                        || (token == JsonToken.START_ARRAY
                                && parser.streamReadContext().getParent().inRoot())) {
                    token = parser.nextToken();
                    continue;
                }
                long line = parser.currentTokenLocation().getLineNr();
                JsonNode value = JSON.readTree(parser);
                token = parser.nextToken();
                if (first && token == null && mayBeWrapper()) {
                    rowsField = JsonWrapper.rowsField(value);
                }
                for (JsonNode row :
                        rowsField.isPresent() ? JsonWrapper.rows(value, rowsField.get(), line) : List.of(value)) {
                    rows.accept(asRow(row, line), line);
                }
            }
        } catch (JacksonException e) {
            TokenStreamLocation at = e.getLocation();
            throw new IOException(
                    "it is not valid JSON" + (at == null ? "" : " at line " + at.getLineNr()) + ": "
                            + e.getOriginalMessage(),
                    e);
        }
    }

    /// A file of JSON lines may have just one.
    private boolean mayBeWrapper() {
        return hints.rowsField == null && !path.toString().matches("(?i).*\\.(jsonl|ndjson)(\\.\\w+)?");
    }

    private static ObjectNode asRow(JsonNode value, long line) throws IOException {
        if (value instanceof ObjectNode row) {
            return row;
        }
        throw new IOException("line " + line + " has a row that is not a JSON object");
    }
}
