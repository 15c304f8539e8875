package henge.query.sql.catalog;

import static henge.query.sql.catalog.CatalogTable.row;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import henge.query.schema.ColumnDefinition;
import henge.segment.vector.Type;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The tables of `pg_catalog`.
final class PgCatalog {
    static final ImmutableMap<String, CatalogTable> ALL = ImmutableMap.<String, CatalogTable>builder()
            .putAll(ofRelations())
            .putAll(ofColumns())
            .putAll(ofServer())
            .putAll(Maps.transformValues(absent(), CatalogTable::new))
            .buildOrThrow();

    private PgCatalog() {}

    private static Map<String, CatalogTable> ofRelations() {
        return Map.of(
                "pg_class", new CatalogTable("""
                        oid:int relname relnamespace:int relkind relhasindex:bool relreplident reltype:int=0 reloftype:int=0
                        relowner:int=10 relam:int=0 reltablespace:int=0 reltoastrelid:int=0 relpages:int=0 reltuples:real=-1
                        relisshared:bool=f relpersistence=p relchecks:int=0 relhasrules:bool=f relhastriggers:bool=f
                        relhassubclass:bool=f relrowsecurity:bool=f relforcerowsecurity:bool=f relispopulated:bool=t
                        relispartition:bool=f relacl:text[]= reloptions:text[]= relpartbound=""", PgCatalog::classes),
                "pg_index",
                        new CatalogTable(
                                """
                        indexrelid:int indrelid:int indnatts:int indnkeyatts:int indkey:int[] indoption:int[] indisunique:bool=t
                        indnullsnotdistinct:bool=f indisprimary:bool=t indisexclusion:bool=f indimmediate:bool=t
                        indisclustered:bool=f indisvalid:bool=t indisready:bool=t indislive:bool=t indisreplident:bool=f
                        indexprs= indpred=""",
                                all -> all.keyed()
                                        .map(it -> row(
                                                it.keyOid(),
                                                it.oid(),
                                                it.key().size(),
                                                it.key().size(),
                                                it.keyNumbers(),
                                                Collections.nCopies(it.key().size(), 0)))),
                "pg_constraint",
                        new CatalogTable(
                                """
                        oid:int conname connamespace:int conrelid:int conindid:int conkey:int[] contype=p condeferrable:bool=f
                        condeferred:bool=f convalidated:bool=t contypid:int=0 conparentid:int=0 confrelid:int=0 confupdtype=
                        confdeltype= confmatchtype= conislocal:bool=t confkey:int[]= conbin=""",
                                all -> all.keyed()
                                        .map(it -> row(
                                                it.keyOid(),
                                                it.keyName(),
                                                it.schemaOid(),
                                                it.oid(),
                                                it.keyOid(),
                                                it.keyNumbers()))),
                "pg_tables",
                        new CatalogTable(
                                "schemaname tablename tableowner hasindexes:bool tablespace=",
                                all -> ofKind(all, "r")
                                        .map(it -> row(
                                                it.schema(),
                                                it.name(),
                                                all.user(),
                                                !it.key().isEmpty()))),
                "pg_views", new CatalogTable("schemaname viewname viewowner definition", all -> views(all, "v")),
                "pg_matviews",
                        new CatalogTable(
                                "schemaname matviewname matviewowner definition hasindexes:bool=f ispopulated:bool=t",
                                all -> views(all, "m")));
    }

    private static Stream<List<@Nullable Object>> classes(Relations all) {
        return Stream.concat(
                all.all().stream()
                        .map(it -> row(
                                it.oid(),
                                it.name(),
                                it.schemaOid(),
                                it.kind(),
                                !it.key().isEmpty(),
                                it.kind().equals("v") ? "n" : "d")),
                all.keyed().map(it -> row(it.keyOid(), it.keyName(), it.schemaOid(), "i", false, "n")));
    }

    private static Stream<Relations.Entry> ofKind(Relations all, String kind) {
        return all.all().stream().filter(it -> it.kind().equals(kind));
    }

    private static Stream<List<@Nullable Object>> views(Relations all, String kind) {
        return ofKind(all, kind).map(it -> row(it.schema(), it.name(), all.user(), all.definition(it)));
    }

    private static Map<String, CatalogTable> ofColumns() {
        return Map.of(
                "pg_attribute", new CatalogTable("""
                        attrelid:int attname attnum:int atttypid:int atttypmod:int attlen:int attnotnull:bool atthasdef:bool
                        attndims:int attisdropped:bool=f attidentity='' attgenerated='' attcollation:int=0 attstorage=p
                        attcompression='' attstattarget:int=-1 attislocal:bool=t attacl:text[]= attoptions:text[]=""", all -> all.attributes().map(PgCatalog::attribute)),
                "pg_attrdef",
                        new CatalogTable(
                                "adrelid:int adnum:int adbin",
                                all -> all.attributes()
                                        .filter(it -> it.column().defaultValue() != null)
                                        .map(it -> row(
                                                it.table().oid(),
                                                it.number(),
                                                it.column().defaultValue()))),
                "pg_type", new CatalogTable("""
                        oid:int typname typlen:int typcategory typelem:int typarray:int typinput typnamespace:int=11
                        typowner:int=10 typtype=b typisdefined:bool=t typdelim=, typrelid:int=0 typnotnull:bool=f
                        typbasetype:int=0 typtypmod:int=-1 typndims:int=0 typcollation:int=0 typdefault=""", _ -> Stream.of(PgType.values()).flatMap(PgCatalog::typeAndArray)));
    }

    private static List<@Nullable Object> attribute(Relations.Attribute it) {
        ColumnDefinition column = it.column();
        Type type = column.type();
        return row(
                it.table().oid(),
                column.name(),
                it.number(),
                PgType.oidOf(type, column.size()),
                PgType.modifier(type, column.size()),
                type.isArray() ? -1 : it.pgType().length(),
                column.notNull(),
                column.defaultValue() != null,
                type.isArray() ? 1 : 0);
    }

    private static Stream<List<@Nullable Object>> typeAndArray(PgType type) {
        String name = type.catalogName();
        return Stream.of(
                row(type.oid(), name, type.length(), String.valueOf(type.category()), 0, type.arrayOid(), name + "_in"),
                row(type.arrayOid(), "_" + name, -1, "A", type.oid(), 0, "array_in"));
    }

    private static Map<String, CatalogTable> ofServer() {
        return Map.of(
                "pg_namespace",
                        new CatalogTable(
                                "oid:int nspname nspowner:int=10 nspacl:text[]=",
                                _ -> Relations.SCHEMAS.entrySet().stream().map(it -> row(it.getValue(), it.getKey()))),
                "pg_database", new CatalogTable("""
                        datname oid:int=1 datdba:int=10 encoding:int=6 datlocprovider=c datistemplate:bool=f datallowconn:bool=t
                        datconnlimit:int=-1 dattablespace:int=0 datcollate=C datctype=C daticulocale= datacl:text[]=""", all -> Stream.of(row(all.database()))),
                "pg_roles", new CatalogTable("""
                        rolname oid:int=10 rolsuper:bool=t rolinherit:bool=t rolcreaterole:bool=f rolcreatedb:bool=f
                        rolcanlogin:bool=t rolreplication:bool=f rolconnlimit:int=-1 rolvaliduntil= rolbypassrls:bool=f""", all -> Stream.of(row(all.user()))),
                "pg_user",
                        new CatalogTable("usename usesysid:int=10 usesuper:bool=t", all -> Stream.of(row(all.user()))),
                "pg_settings",
                        new CatalogTable(
                                "name setting",
                                all -> Splitter.on(',')
                                        .splitToStream(Strings.nullToEmpty(all.setting(CatalogFunctions.SETTING_NAMES)))
                                        .map(name -> row(name, all.setting(name.toLowerCase(Locale.ROOT))))));
    }

    /// Clients ask after all of these, and find none.
    private static Map<String, String> absent() {
        return ImmutableMap.<String, String>builder()
                .put("pg_am", "oid:int amname amtype")
                .put("pg_auth_members", "roleid:int member:int")
                .put("pg_collation", "oid:int collname collnamespace:int")
                .put(
                        "pg_depend",
                        "classid:int objid:int objsubid:int refclassid:int refobjid:int refobjsubid:int deptype")
                .put("pg_description", "objoid:int classoid:int objsubid:int description")
                .put("pg_enum", "oid:int enumtypid:int enumsortorder:real enumlabel")
                .put("pg_extension", "oid:int extname extversion extnamespace:int")
                .put("pg_inherits", "inhrelid:int inhparent:int inhseqno:int inhdetachpending:bool")
                .put("pg_partitioned_table", "partrelid:int partstrat")
                .put(
                        "pg_policy",
                        "oid:int polname polrelid:int polcmd polpermissive:bool polroles:int[] polqual polwithcheck")
                .put("pg_proc", "oid:int proname pronamespace:int prokind prorettype:int proargtypes:int[]")
                .put("pg_publication", "oid:int pubname puballtables:bool")
                .put("pg_publication_namespace", "oid:int pnpubid:int pnnspid:int")
                .put("pg_publication_rel", "oid:int prpubid:int prrelid:int prqual prattrs:int[]")
                .put("pg_range", "rngtypid:int rngsubtype:int rngmultitypid:int")
                .put("pg_rewrite", "oid:int rulename ev_class:int ev_enabled")
                .put(
                        "pg_statistic_ext",
                        "oid:int stxrelid:int stxname stxnamespace:int stxstattarget:int stxkeys:int[] stxkind:text[]")
                .put("pg_tablespace", "oid:int spcname")
                .put("pg_trigger", "oid:int tgrelid:int tgname tgenabled tgisinternal:bool")
                .buildOrThrow();
    }
}
