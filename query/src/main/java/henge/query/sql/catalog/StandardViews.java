package henge.query.sql.catalog;

import static henge.query.sql.catalog.CatalogTable.row;

import com.google.common.collect.ImmutableMap;
import henge.query.schema.ColumnDefinition;
import henge.query.sql.Dialect;
import henge.segment.vector.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The views of `information_schema`. PostgreSQL leaves materialized views out of them. Here they are listed as views,
/// so that query builders such as Grafana's offer them.
final class StandardViews {
    private static final String OF_TABLE = "table_catalog table_schema table_name ";
    private static final String OF_KEY = OF_TABLE + "constraint_catalog constraint_schema constraint_name ";

    static final ImmutableMap<String, CatalogTable> ALL = ImmutableMap.of(
            "schemata",
                    new CatalogTable(
                            "catalog_name schema_name schema_owner",
                            all -> Relations.SCHEMAS.keySet().stream().map(it -> row(all.database(), it, all.user()))),
            "tables",
                    new CatalogTable(
                            OF_TABLE + "table_type is_insertable_into",
                            all -> all.all().stream()
                                    .map(it -> ofTable(
                                            all,
                                            it,
                                            it.kind().equals("r") ? "BASE TABLE" : "VIEW",
                                            yesOrNo(it.kind().equals("r")
                                                    && it.schema().equals(Dialect.PUBLIC))))),
            "views",
                    new CatalogTable(
                            OF_TABLE + "view_definition",
                            all -> all.all().stream()
                                    .filter(it -> !it.kind().equals("r"))
                                    .map(it -> ofTable(all, it, all.definition(it)))),
            "columns", new CatalogTable(OF_TABLE + """
                    column_name ordinal_position:int column_default is_nullable data_type udt_name
                    character_maximum_length:int numeric_precision:int numeric_scale:int datetime_precision:int
                    udt_schema=pg_catalog is_identity=NO is_generated=NEVER collation_name=""", all -> all.attributes().map(it -> column(all, it))),
            "table_constraints",
                    new CatalogTable(
                            OF_KEY + "constraint_type",
                            all -> all.keyed()
                                    .map(it -> ofTable(
                                            all, it, all.database(), it.schema(), it.keyName(), "PRIMARY KEY"))),
            "key_column_usage",
                    new CatalogTable(
                            OF_KEY + "column_name ordinal_position:int",
                            all -> all.keyed()
                                    .flatMap(it -> it.key().stream()
                                            .map(column -> ofTable(
                                                    all,
                                                    it,
                                                    all.database(),
                                                    it.schema(),
                                                    it.keyName(),
                                                    column,
                                                    it.key().indexOf(column) + 1)))));

    private StandardViews() {}

    private static List<@Nullable Object> ofTable(Relations all, Relations.Entry table, @Nullable Object... more) {
        List<@Nullable Object> row = new ArrayList<>(row(all.database(), table.schema(), table.name()));
        row.addAll(row(more));
        return row;
    }

    private static List<@Nullable Object> column(Relations all, Relations.Attribute attribute) {
        ColumnDefinition column = attribute.column();
        Type type = column.type();
        PgType shown = attribute.pgType();
        boolean isWhole = type.equals(Type.BIGINT);
        return ofTable(
                all,
                attribute.table(),
                column.name(),
                attribute.number(),
                column.defaultValue(),
                yesOrNo(!column.notNull()),
                type.isArray() ? "ARRAY" : shown.sqlName(),
                (type.isArray() ? "_" : "") + shown.catalogName(),
                type.equals(Type.VARCHAR) && column.size() > 0 ? column.size() : null,
                isWhole
                        ? Integer.valueOf(Byte.SIZE * shown.length())
                        : type.precision() > 0 ? Integer.valueOf(type.precision()) : null,
                isWhole || type.precision() > 0 ? type.scale() : null,
                type.isTimestamp() ? 6 : null);
    }

    private static String yesOrNo(boolean truth) {
        return truth ? "YES" : "NO";
    }
}
