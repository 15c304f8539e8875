package henge.query.sql.catalog;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.collect.ImmutableBiMap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import com.google.common.primitives.Longs;
import henge.query.SqlState;
import henge.query.function.Builtin;
import henge.query.function.Casts;
import henge.query.function.Literals;
import henge.query.function.Overload;
import henge.query.function.library.Functions;
import henge.query.function.postgres.Formatting;
import henge.query.plan.Expr;
import henge.query.sql.Dialect;
import henge.segment.vector.Type;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The functions that tell of the session or of the catalog. Each becomes a constant, or a look-up in one, when its
/// statement is bound.
public final class CatalogFunctions {
    public static final String SERVER_VERSION = "15.0";
    /// Two facts of a session that are asked for like settings, under names that none can have.
    public static final String SESSION_ID = " id";

    public static final String SETTING_NAMES = " names";

    private interface Body {
        Expr apply(Relations relations, List<Expr> arguments);
    }

    /// @param least how many arguments it needs
    private record Definition(int least, Body body) {}

    private static final Overload FORMAT_TYPE = Overload.of(CatalogFunctions.class, "formatType", "format_type");
    private static final Map<String, Definition> ALL = new HashMap<>();

    static {
        define("version", 0, (_, _) -> Literals.of("PostgreSQL " + SERVER_VERSION + " (Henge)"));
        define("user current_user session_user current_role pg_get_userbyid", 0, (all, _) -> Literals.of(all.user()));
        define("current_database current_catalog", 0, (all, _) -> Literals.of(all.database()));
        define("current_schema", 0, (_, _) -> Literals.of(Dialect.PUBLIC));
        define("current_schemas", 1, (_, given) -> schemas(given.getFirst()));
        define("current_setting", 1, CatalogFunctions::setting);
        define(
                "pg_backend_pid",
                0,
                (all, _) -> Casts.cast(Literals.of(Strings.nullToEmpty(all.setting(SESSION_ID))), Type.BIGINT));
        define("pg_is_in_recovery pg_relation_is_publishable", 0, (_, _) -> Literals.of(false));
        define(
                "pg_type_is_visible pg_function_is_visible has_table_privilege has_schema_privilege has_database_privilege has_column_privilege",
                1,
                (_, _) -> Literals.of(true));
        define("pg_encoding_to_char", 1, (_, _) -> Literals.of("UTF8"));
        define(
                "obj_description col_description shobj_description pg_get_statisticsobjdef_columns pg_get_partkeydef pg_get_serial_sequence",
                1,
                (_, _) -> Literals.nullOf(Type.VARCHAR));
        define("pg_table_size pg_total_relation_size", 1, (_, _) -> Literals.nullOf(Type.BIGINT));
        define(
                "pg_size_pretty",
                1,
                (_, given) -> Functions.call("human_readable_binary_byte_format", given.getFirst()));
        define("pg_get_expr", 2, (_, given) -> given.getFirst());
        define("format_type", 2, (_, given) -> FORMAT_TYPE.bind(given, ZoneOffset.UTC));
        define(
                "pg_table_is_visible",
                1,
                (all, given) -> new Expr.Not(new Expr.IsNull(
                        lookUp(given.getFirst(), Maps.filterValues(names(all), CatalogFunctions::isVisible)))));
        define(
                "pg_get_viewdef",
                1,
                (all, given) -> lookUp(
                        oid(all, given.getFirst(), "regclass"),
                        describe(all.all().stream(), Relations.Entry::oid, all::definition)));
        define(
                "pg_get_constraintdef",
                1,
                (all, given) -> lookUp(
                        given.getFirst(),
                        describe(all.keyed(), Relations.Entry::keyOid, it -> "PRIMARY KEY " + it.keyList())));
        define(
                "pg_get_indexdef",
                1,
                (all, given) -> lookUp(
                        given.getFirst(), describe(all.keyed(), Relations.Entry::keyOid, CatalogFunctions::index)));
        define("to_regclass", 1, (all, given) -> lookUp(find(all, given.getFirst(), "regclass"), names(all)));
        define("to_regtype", 1, (all, given) -> find(all, given.getFirst(), "regtype"));
    }

    private CatalogFunctions() {}

    private static void define(String names, int least, Body body) {
        Splitter.on(' ').split(names).forEach(name -> ALL.put(name, new Definition(least, body)));
    }

    public static boolean has(String name) {
        return ALL.containsKey(name);
    }

    public static Expr call(String name, List<Expr> arguments, Relations relations) {
        Definition definition = requireNonNull(ALL.get(name));
        if (arguments.size() < definition.least)
            throw SqlState.UNDEFINED_FUNCTION.error(name + " needs " + definition.least + " arguments");
        return definition.body.apply(relations, arguments);
    }

    private static Expr schemas(Expr withImplicit) {
        List<String> names = withImplicit.equals(Expr.Literal.TRUE)
                ? List.of(Relations.CATALOG, Dialect.PUBLIC)
                : List.of(Dialect.PUBLIC);
        return new Expr.Literal(Type.array(Type.VARCHAR), names);
    }

    private static Expr setting(Relations all, List<Expr> arguments) {
        if (Literals.isNull(arguments.getFirst())) return Literals.nullOf(Type.VARCHAR);
        String name = Literals.text(arguments.getFirst(), "The setting's name");
        String value = all.setting(name.toLowerCase(Locale.ROOT));
        if (value == null && !arguments.getLast().equals(Expr.Literal.TRUE))
            throw SqlState.UNDEFINED_OBJECT.error("There is no setting '" + name + "'");
        return new Expr.Literal(Type.VARCHAR, value);
    }

    static String formatType(long oid, @Nullable Long modifier) {
        return PgType.format(oid, modifier);
    }

    private static String index(Relations.Entry table) {
        return "CREATE UNIQUE INDEX " + Formatting.quoteName(table.keyName()) + " ON public."
                + Formatting.quoteName(table.name()) + " USING hash " + table.keyList();
    }

    private static Map<Long, String> describe(
            Stream<Relations.Entry> entries,
            Function<Relations.Entry, Long> oid,
            Function<Relations.Entry, @Nullable String> text) {
        Map<Long, String> texts = new HashMap<>();
        entries.forEach(entry -> {
            if (text.apply(entry) instanceof String found) texts.put(oid.apply(entry), found);
        });
        return texts;
    }

    /// As they must be written: with their schema unless it is searched anyway.
    private static Map<Long, String> names(Relations all) {
        Map<Long, String> names =
                describe(all.keyed(), Relations.Entry::keyOid, it -> Formatting.quoteName(it.keyName()));
        names.putAll(describe(
                all.all().stream(),
                Relations.Entry::oid,
                it -> (isSearched(it.schema()) ? "" : it.schema() + ".") + Formatting.quoteName(it.name())));
        return names;
    }

    private static boolean isSearched(String schema) {
        return schema.equals(Dialect.PUBLIC) || schema.equals(Relations.CATALOG);
    }

    private static boolean isVisible(String name) {
        return Formatting.parseName(name).size() == 1;
    }

    private static Expr lookUp(Expr oid, Map<Long, String> texts) {
        return new Builtin(
                        "catalog",
                        Type.VARCHAR,
                        texts,
                        () -> Builtin.eachRow(
                                Type.VARCHAR,
                                (columns, row, out) ->
                                        out.append(columns[0].get(row) instanceof Long id ? texts.get(id) : null)))
                .call(Casts.cast(oid, Type.BIGINT));
    }

    /// Whether a type, such as `regclass`, is that of an object's id which is written as its name.
    public static boolean namesObjects(String type) {
        return List.of("regclass", "regtype", "regnamespace", "regproc").contains(type);
    }

    /// The name that goes with an id of such a type.
    public static Expr name(Relations all, Expr oid, String type) {
        return switch (type) {
            case "regclass" -> lookUp(oid, names(all));
            case "regtype" -> FORMAT_TYPE.bind(List.of(oid, Literals.NULL), ZoneOffset.UTC);
            case "regnamespace" ->
                lookUp(oid, ImmutableBiMap.copyOf(Relations.SCHEMAS).inverse());
            default -> Casts.cast(oid, Type.VARCHAR);
        };
    }

    /// The id that goes with a name. An id is left as it is.
    public static Expr oid(Relations all, Expr name, String type) {
        if (!name.type().equals(Type.VARCHAR)) return name;
        Expr found = find(all, name, type);
        if (Literals.isNull(found) && !Literals.isNull(name)) {
            throw (type.equals("regclass") ? SqlState.UNDEFINED_TABLE : SqlState.UNDEFINED_OBJECT)
                    .error("There is no '" + Literals.value(name) + "'");
        }
        return found;
    }

    private static Expr find(Relations all, Expr name, String type) {
        if (Literals.isNull(name)) return Literals.nullOf(Type.BIGINT);
        String text = Literals.text(name, "An object's name");
        if (Longs.tryParse(text) instanceof Long oid) return Literals.of(oid);
        List<String> parts = new ArrayList<>(Formatting.parseName(text));
        if (parts.size() > 1 && isSearched(parts.getFirst())) parts.removeFirst();
        if (type.equals("regproc")) return Literals.of(String.join(".", parts));
        return new Expr.Literal(
                Type.BIGINT,
                switch (type) {
                    case "regclass" ->
                        Iterables.getFirst(
                                Maps.filterValues(
                                                names(all),
                                                it -> Formatting.parseName(it).equals(parts))
                                        .keySet(),
                                null);
                    case "regnamespace" -> Relations.SCHEMAS.get(text);
                    default -> PgType.oidNamed(String.join(" ", parts));
                });
    }
}
