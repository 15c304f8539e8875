package henge.server.broker;

import static java.util.Objects.requireNonNull;

import henge.ingest.Store;
import henge.ingest.catalog.Snapshot;
import henge.ingest.catalog.StoredTables;
import henge.ingest.task.Tasks;
import henge.query.plan.Table;
import henge.query.plan.Tables;
import henge.query.schema.TableDefinition;
import henge.query.schema.View;
import henge.query.sql.Views;
import henge.segment.Field;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/// All that one query may name: the users' tables and lookups, `sys` and `INFORMATION_SCHEMA`.
record Schemas(
        StoredTables stored, Store store, Collection<RunningQuery> queries, Collection<RunningQuery.Finished> log)
        implements Tables {
    static final String SYSTEM = "sys";
    static final String INFORMATION = "INFORMATION_SCHEMA";

    /// The schemas that are listed. That of lookups is among them only when there is one.
    List<String> all() {
        return stored.lookups().isEmpty()
                ? List.of(INFORMATION, DEFAULT_SCHEMA, SYSTEM)
                : List.of(INFORMATION, DEFAULT_SCHEMA, LOOKUP_SCHEMA, SYSTEM);
    }

    /// For binding a view on behalf of a system table, which the view might read in turn.
    Tables withoutSystemRows() {
        return new Tables() {
            @Override
            public @Nullable Table find(String schema, String name) {
                SystemTable<?> table = systemTables(schema).get(name);
                return table == null ? stored.find(schema, name) : new Table(name, table.fields(), List.of());
            }

            @Override
            public @Nullable View view(String name) {
                return stored.view(name);
            }

            @Override
            public Collection<String> names(String schema) {
                return Schemas.this.names(schema);
            }
        };
    }

    Tasks tasks() {
        return store.tasks();
    }

    @Override
    public @Nullable View view(String name) {
        return stored.view(name);
    }

    @Override
    public @Nullable TableDefinition definition(String name) {
        return stored.definition(name);
    }

    Snapshot snapshot() {
        return stored.snapshot();
    }

    @Override
    public @Nullable Table find(String schema, String name) {
        SystemTable<?> table = systemTables(schema).get(name);
        return table == null ? stored.find(schema, name) : table.read(schema + "." + name, this);
    }

    @Override
    public Collection<String> names(String schema) {
        return systemTables(schema).isEmpty()
                ? stored.names(schema)
                : new TreeSet<>(systemTables(schema).keySet());
    }

    /// The columns of a table that exists, without making its rows.
    List<Field> fields(String schema, String name) {
        return switch (schema) {
            case DEFAULT_SCHEMA ->
                view(name) instanceof View view
                        ? Views.fields(view, withoutSystemRows())
                        : requireNonNull(definition(name)).fields();
            case LOOKUP_SCHEMA -> StoredTables.LOOKUP_FIELDS;
            default -> requireNonNull(systemTables(schema).get(name)).fields();
        };
    }

    private static Map<String, SystemTable<?>> systemTables(String schema) {
        return switch (schema) {
            case SYSTEM -> SysTables.ALL;
            case INFORMATION -> InformationSchema.ALL;
            default -> Map.of();
        };
    }
}
