package henge.ingest.catalog;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.google.common.collect.ImmutableMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/// Keeps one kind of definition in the database, as JSON under its name.
final class DefinitionRecords<T> {
    /// Only a record's components are written, and none of its other methods.
    private static final JsonMapper JSON = JsonMapper.builder()
            .changeDefaultVisibility(visibility -> visibility.withIsGetterVisibility(JsonAutoDetect.Visibility.NONE))
            .build();

    private final Database database;
    private final String table;
    private final Class<T> type;

    DefinitionRecords(Database database, String table, Class<T> type) {
        this.database = database;
        this.table = table;
        this.type = type;
    }

    Map<String, T> all() {
        return ImmutableMap.copyOf(database.query(
                "SELECT name, json FROM " + table,
                row -> Map.entry(row.getString(1), JSON.readValue(row.getString(2), type))));
    }

    /// Null removes it.
    void put(String name, @Nullable T definition) {
        database.update("DELETE FROM " + table + " WHERE name = ?", name);
        if (definition != null)
            database.update("INSERT INTO " + table + " VALUES (?, ?)", name, JSON.writeValueAsString(definition));
    }
}
