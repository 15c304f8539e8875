package henge.query.sql.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableMap;
import com.google.common.hash.Hashing;
import henge.query.function.postgres.Formatting;
import henge.query.plan.Exprs;
import henge.query.plan.Table;
import henge.query.plan.Tables;
import henge.query.schema.ColumnDefinition;
import henge.query.schema.TableDefinition;
import henge.query.schema.View;
import henge.query.sql.Dialect;
import henge.query.sql.Views;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The tables and views of one snapshot, as PostgreSQL's catalog knows them.
public final class Relations {
    public static final String CATALOG = "pg_catalog";
    public static final String INFORMATION = "information_schema";

    static final long OWNER = 10;
    static final ImmutableMap<String, Long> SCHEMAS = ImmutableMap.of(
            CATALOG, 11L, Dialect.PUBLIC, 2200L, INFORMATION, 13_000L, "sys", 13_001L, Tables.LOOKUP_SCHEMA, 13_002L);
    /// Lower ids are those of PostgreSQL's own objects.
    private static final long FIRST_OID = 16_384;

    /// @param oid even, and the next is that of its primary key
    /// @param kind `r` for a table, `v` for a view and `m` for a materialized one
    record Entry(
            long oid,
            String schema,
            String name,
            String kind,
            List<String> key,
            Supplier<List<ColumnDefinition>> columns) {
        long schemaOid() {
            return requireNonNull(SCHEMAS.get(schema));
        }

        long keyOid() {
            return oid + 1;
        }

        String keyName() {
            return name + "_pkey";
        }

        List<Long> keyNumbers() {
            List<String> names = Exprs.map(columns.get(), ColumnDefinition::name);
            return Exprs.map(key, column -> names.indexOf(column) + 1L);
        }

        String keyList() {
            return "(" + String.join(", ", Exprs.map(key, Formatting::quoteName)) + ")";
        }
    }

    /// @param number from 1
    record Attribute(Entry table, long number, ColumnDefinition column) {
        PgType pgType() {
            return PgType.of(column.type(), column.size());
        }
    }

    private final Tables tables;
    private final Function<String, @Nullable String> settings;
    private final Supplier<List<Entry>> entries = Suppliers.memoize(this::list);

    /// @param settings the session's
    public Relations(Tables tables, Function<String, @Nullable String> settings) {
        this.tables = tables;
        this.settings = settings;
    }

    /// A table of the catalog, if there is one of that name.
    public @Nullable Table find(String schema, String name) {
        return ownTables(schema).get(name) instanceof CatalogTable table ? table.read(schema + "." + name, this) : null;
    }

    public static Map<String, CatalogTable> ownTables(String schema) {
        return schema.equals(CATALOG) ? PgCatalog.ALL : schema.equals(INFORMATION) ? StandardViews.ALL : Map.of();
    }

    List<Entry> all() {
        return entries.get();
    }

    Stream<Entry> keyed() {
        return all().stream().filter(entry -> !entry.key.isEmpty());
    }

    Stream<Attribute> attributes() {
        return all().stream().flatMap(entry -> {
            List<ColumnDefinition> columns = entry.columns.get();
            return IntStream.range(0, columns.size()).mapToObj(i -> new Attribute(entry, i + 1L, columns.get(i)));
        });
    }

    /// The text of a view, or null for a table.
    @Nullable
    String definition(Entry entry) {
        return entry.schema.equals(Dialect.PUBLIC) && tables.view(entry.name) instanceof View view
                ? view.definition().sql()
                : null;
    }

    @Nullable
    String setting(String name) {
        return settings.apply(name);
    }

    String user() {
        return Strings.nullToEmpty(setting("user"));
    }

    String database() {
        return Strings.nullToEmpty(setting("database"));
    }

    private List<Entry> list() {
        List<Entry> all = new ArrayList<>();
        Set<Long> taken = new HashSet<>();
        for (String schema : SCHEMAS.keySet()) {
            String stored = schema.equals(Dialect.PUBLIC) ? Tables.DEFAULT_SCHEMA : schema;
            for (String name : new TreeSet<>(
                    ownTables(schema).isEmpty()
                            ? tables.names(stored)
                            : ownTables(schema).keySet())) {
                // Clients look an id up in one statement and use it in the next, so it depends on the name alone.
                long oid = FIRST_OID
                        + 2L
                                * (Hashing.murmur3_32_fixed()
                                                .hashString(schema + "." + name, UTF_8)
                                                .asInt()
                                        >>> 3);
                while (!taken.add(oid)) oid += 2;
                all.add(entry(oid, schema, name));
            }
        }
        return all;
    }

    private Entry entry(long oid, String schema, String name) {
        if (!schema.equals(Dialect.PUBLIC)) {
            return new Entry(
                    oid,
                    schema,
                    name,
                    schema.equals(INFORMATION) ? "v" : "r",
                    List.of(),
                    () -> Exprs.map(
                            ownTables(schema).get(name) instanceof CatalogTable own
                                    ? own.fields()
                                    : requireNonNull(tables.find(schema, name)).fields(),
                            field -> ColumnDefinition.of(field.name(), field.type())));
        }
        if (tables.view(name) instanceof View view) {
            return new Entry(
                    oid,
                    schema,
                    name,
                    view.definition().materialized() ? "m" : "v",
                    List.of(),
                    () -> Views.columns(view, tables));
        }
        TableDefinition definition = requireNonNull(tables.definition(name));
        return new Entry(oid, schema, name, "r", definition.key(), definition::columns);
    }
}
