package henge.ingest.catalog;

import com.google.common.collect.Sets;
import henge.query.plan.Table;
import henge.query.plan.Tables;
import henge.query.schema.TableDefinition;
import henge.query.schema.View;
import henge.segment.Field;
import henge.segment.vector.Type;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// The users' tables, views and lookups at one moment.
///
/// @param reader gives a table's rows as this reader sees them
public record StoredTables(
        Snapshot snapshot, Map<String, Map<String, String>> lookups, Function<TableVersion, Table> reader)
        implements Tables {
    public static final List<Field> LOOKUP_FIELDS = List.of(new Field("k", Type.VARCHAR), new Field("v", Type.VARCHAR));

    public StoredTables(Snapshot snapshot, Map<String, Map<String, String>> lookups) {
        this(snapshot, lookups, TableVersion::table);
    }

    @Override
    public @Nullable Table find(String schema, String name) {
        if (schema.equals(DEFAULT_SCHEMA)) {
            return snapshot.version(name) instanceof TableVersion version ? reader.apply(version) : null;
        }
        Map<String, String> entries = schema.equals(LOOKUP_SCHEMA) ? lookups.get(name) : null;
        if (entries == null) {
            return null;
        }
        List<List<String>> rows = entries.entrySet().stream()
                .map(entry -> List.of(entry.getKey(), entry.getValue()))
                .toList();
        return Table.of(schema + "." + name, LOOKUP_FIELDS, rows);
    }

    @Override
    public @Nullable View view(String name) {
        return snapshot.views().get(name);
    }

    @Override
    public @Nullable TableDefinition definition(String name) {
        return snapshot.version(name) instanceof TableVersion version ? version.definition() : null;
    }

    @Override
    public Collection<String> names(String schema) {
        return switch (schema) {
            case DEFAULT_SCHEMA ->
                new TreeSet<>(Sets.union(snapshot.tableNames(), snapshot.views().keySet()));
            case LOOKUP_SCHEMA -> lookups.keySet();
            default -> List.of();
        };
    }
}
