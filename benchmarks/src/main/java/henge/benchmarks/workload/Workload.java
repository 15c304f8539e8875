package henge.benchmarks.workload;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.toml.TomlMapper;

/// A workload at one size.
public final class Workload {
    public static final List<String> NAMES = List.of("orders", "weblogs", "star", "sensors", "rides");

    private final String name;
    private final JsonNode settings;
    private final long rows;
    private final Path cache;

    /// @param rows how many rows of input, or null for the workload's usual size
    /// @param cache where generated rows and loaded databases are kept
    public Workload(String name, @Nullable Long rows, Path cache) {
        checkArgument(NAMES.contains(name), "There is no workload '%s'. Choose from %s", name, NAMES);
        this.name = name;
        this.settings = new TomlMapper().readTree(file("workload.toml"));
        this.rows = rows != null ? rows : settings.required("rows").asLong();
        this.cache = cache;
    }

    public String name() {
        return name;
    }

    public long rows() {
        return rows;
    }

    public List<String> tables() {
        return texts(settings.required("tables"));
    }

    /// Changes with the rows, so that nothing loaded from other rows is taken for them.
    public String label() {
        String recipe = isTpch() ? "tpch" : generator();
        return "%s_%d_%s".formatted(name, rows, Hashing.crc32c().hashString(recipe, UTF_8));
    }

    public Path directory() {
        return cache.resolve(label());
    }

    /// Has a folder of files for each table.
    public Path data(Format format) {
        return directory().resolve(format.name());
    }

    public List<Query> queries() {
        List<Query> queries = new ArrayList<>();
        settings.required("queries")
                .forEachEntry((family, members) ->
                        members.forEachEntry((member, query) -> queries.add(query(family, member, query))));
        return queries;
    }

    /// A query that returns a row for each row of input, if the workload has one.
    public Optional<Query> export() {
        return settings.optional("export").map(query -> query("export", "all_rows", query));
    }

    public Format json() {
        return new Format(Format.JSON, "", settings.path("duckdb_source").asString(""), "{\"type\": \"json\"}");
    }

    public List<Format> otherFormats() {
        return settings.path("formats")
                .propertyStream()
                .map(format -> new Format(
                        format.getKey(),
                        format.getValue().required("convert").asString(),
                        format.getValue().required("duckdb_source").asString(),
                        format.getValue().required("input_format").asString()))
                .toList();
    }

    /// Variant `n` takes entry `n` of each list of literals.
    ///
    /// @param prefix what the system has before each table's name
    public String text(Query query, String dialect, int variant, String prefix) {
        Map<String, Object> values = tableNames(prefix);
        settings.path("literals")
                .forEachEntry((literal, choices) -> values.put(
                        literal, choices.get(variant % choices.size()).asString()));
        return Template.fill(query.text(dialect), values).strip();
    }

    /// One of the files that load the rows, filled in.
    public String loadScript(String file, Format format, String prefix) {
        Map<String, Object> values = tableNames(prefix);
        values.put("data", data(format));
        values.put("extension", format.name());
        values.put("inputFormat", format.inputFormat());
        values.put("source", Template.fill(format.duckdb(), values));
        return Template.fill(file(file), values);
    }

    boolean isTpch() {
        return settings.path("generator").asString("").equals("tpch");
    }

    String generator() {
        return resource("macros.sql") + file("generate.sql");
    }

    private String file(String file) {
        return resource(name + "/" + file);
    }

    private static String resource(String path) {
        try {
            return Resources.toString(Resources.getResource("workloads/" + path), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Map<String, Object> tableNames(String prefix) {
        Map<String, Object> names = new HashMap<>();
        for (String table : tables()) names.put(table, prefix + table);
        return names;
    }

    private static Query query(String family, String name, JsonNode query) {
        Map<String, String> texts = new HashMap<>();
        query.forEachEntry((dialect, text) -> {
            if (text.isString()) texts.put(dialect, text.asString());
        });
        return new Query(family, name, texts, texts(query.path("native_columns")));
    }

    private static List<String> texts(JsonNode array) {
        return array.valueStream().map(JsonNode::asString).toList();
    }
}
