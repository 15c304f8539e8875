package henge.server.broker;

import static java.sql.JDBCType.BIGINT;
import static java.sql.JDBCType.DOUBLE;
import static java.sql.JDBCType.FLOAT;
import static java.sql.JDBCType.TIMESTAMP;
import static java.sql.JDBCType.VARCHAR;

import com.google.common.base.Strings;
import henge.query.druid.NativeTypes;
import henge.query.function.library.Functions;
import henge.query.plan.Tables;
import henge.query.schema.ColumnDefinition;
import henge.query.schema.TableDefinition;
import henge.segment.Field;
import henge.segment.vector.Type;
import java.sql.JDBCType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// The standard description of schemas, tables and columns, with the columns that Druid gives it.
final class InformationSchema {
    static final Map<String, SystemTable<?>> ALL =
            Map.of("SCHEMATA", schemata(), "TABLES", tables(), "COLUMNS", columns(), "ROUTINES", routines());

    private static final String CATALOG = "druid";

    private static final int NO_SCALE = Integer.MIN_VALUE;

    private record TableName(String schema, String name, boolean isView) {}

    private record TableColumn(TableName table, int position, Field field, boolean isNullable, String defaultValue) {}

    private InformationSchema() {}

    private static SystemTable<String> schemata() {
        return new SystemTable<>(Schemas::all)
                .text("CATALOG_NAME", _ -> CATALOG)
                .text("SCHEMA_NAME", schema -> schema)
                .unused(
                        Type.VARCHAR,
                        "SCHEMA_OWNER",
                        "DEFAULT_CHARACTER_SET_CATALOG",
                        "DEFAULT_CHARACTER_SET_SCHEMA",
                        "DEFAULT_CHARACTER_SET_NAME",
                        "SQL_PATH");
    }

    private static SystemTable<TableName> tables() {
        return new SystemTable<>(InformationSchema::tableNames)
                .text("TABLE_CATALOG", _ -> CATALOG)
                .text("TABLE_SCHEMA", TableName::schema)
                .text("TABLE_NAME", TableName::name)
                .text(
                        "TABLE_TYPE",
                        table -> List.of(Schemas.SYSTEM, Schemas.INFORMATION).contains(table.schema())
                                ? "SYSTEM_TABLE"
                                : table.isView() ? "VIEW" : "TABLE")
                .text("IS_JOINABLE", InformationSchema::isLookup)
                .text("IS_BROADCAST", InformationSchema::isLookup);
    }

    private static String isLookup(TableName table) {
        return table.schema().equals(Tables.LOOKUP_SCHEMA) ? "YES" : "NO";
    }

    private static SystemTable<TableColumn> columns() {
        return new SystemTable<>(InformationSchema::tableColumns)
                .text("TABLE_CATALOG", _ -> CATALOG)
                .text("TABLE_SCHEMA", column -> column.table().schema())
                .text("TABLE_NAME", column -> column.table().name())
                .text("COLUMN_NAME", column -> column.field().name())
                .number("ORDINAL_POSITION", TableColumn::position)
                .text("COLUMN_DEFAULT", TableColumn::defaultValue)
                .text("IS_NULLABLE", column -> column.isNullable() ? "YES" : "NO")
                .text("DATA_TYPE", column -> dataType(column.field().type()))
                .unused(Type.BIGINT, "CHARACTER_MAXIMUM_LENGTH", "CHARACTER_OCTET_LENGTH")
                .number("NUMERIC_PRECISION", byType(Map.of(BIGINT, 19, FLOAT, 15, DOUBLE, 15)))
                .number("NUMERIC_PRECISION_RADIX", byType(Map.of(BIGINT, 10, FLOAT, 10, DOUBLE, 10)))
                .number("NUMERIC_SCALE", byType(Map.of(BIGINT, 0, FLOAT, NO_SCALE, DOUBLE, NO_SCALE)))
                .number("DATETIME_PRECISION", byType(Map.of(TIMESTAMP, 3)))
                .text("CHARACTER_SET_NAME", byType(Map.of(VARCHAR, "UTF-16LE")))
                .text("COLLATION_NAME", byType(Map.of(VARCHAR, "UTF-16LE$en_US$primary")))
                .number(
                        "JDBC_TYPE",
                        column -> SqlTypes.of(column.field().type()).getVendorTypeNumber());
    }

    private static Function<TableColumn, @Nullable Object> byType(Map<JDBCType, Object> values) {
        return column -> values.get(SqlTypes.of(column.field().type()));
    }

    private static SystemTable<Functions.Entry> routines() {
        return new SystemTable<>(_ -> Functions.inSql())
                .text("ROUTINE_CATALOG", _ -> CATALOG)
                .text("ROUTINE_SCHEMA", _ -> Schemas.INFORMATION)
                .text("ROUTINE_NAME", function -> function.name().toUpperCase(Locale.ROOT))
                .text("ROUTINE_TYPE", _ -> "FUNCTION")
                .text("IS_AGGREGATOR", function -> Functions.isAggregate(function.name()) ? "YES" : "NO")
                .unused(Type.VARCHAR, "SIGNATURES");
    }

    /// A type that SQL has no name for goes by its native one.
    private static String dataType(Type type) {
        JDBCType sqlType = SqlTypes.of(type);
        return sqlType == JDBCType.OTHER ? NativeTypes.name(type) : sqlType.getName();
    }

    private static List<TableName> tableNames(Schemas schemas) {
        return schemas.all().stream()
                .flatMap(schema -> schemas.names(schema).stream()
                        .map(name -> new TableName(
                                schema, name, schema.equals(Tables.DEFAULT_SCHEMA) && schemas.view(name) != null)))
                .toList();
    }

    private static List<TableColumn> tableColumns(Schemas schemas) {
        List<TableColumn> columns = new ArrayList<>();
        for (TableName table : tableNames(schemas)) {
            int position = 0;
            TableDefinition declared =
                    table.schema().equals(Tables.DEFAULT_SCHEMA) ? schemas.definition(table.name()) : null;
            for (Field field : schemas.fields(table.schema(), table.name())) {
                ColumnDefinition column = declared == null
                        ? ColumnDefinition.of(field.name(), field.type())
                        : declared.columns().get(position);
                columns.add(new TableColumn(
                        table, ++position, field, !column.notNull(), Strings.nullToEmpty(column.defaultValue())));
            }
        }
        return columns;
    }
}
