package henge.server.jdbc;

import henge.query.QueryException;
import henge.query.sql.SqlParameter;
import henge.query.time.Intervals;
import henge.segment.vector.Batch;
import henge.segment.vector.FlatVector;
import henge.segment.vector.Scratch;
import henge.segment.vector.Type;
import henge.segment.vector.Vectors;
import henge.server.broker.ResultColumn;
import henge.server.broker.SqlTypes;
import java.math.BigDecimal;
import java.sql.JDBCType;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.avatica.ColumnMetaData;
import org.apache.calcite.avatica.ColumnMetaData.Rep;
import org.apache.calcite.avatica.MetaImpl;
import org.apache.calcite.avatica.remote.TypedValue;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/// Types and values as Avatica carries them. A timestamp is the milliseconds that a clock in the session's zone shows,
/// and a date is days.
final class JdbcValues {
    private JdbcValues() {}

    static List<ColumnMetaData> columns(List<ResultColumn> fields) {
        List<ColumnMetaData> columns = new ArrayList<>();
        for (ResultColumn field : fields) {
            columns.add(MetaImpl.columnMetaData(field.name(), columns.size(), type(field.type()), true));
        }
        return columns;
    }

    private static ColumnMetaData.AvaticaType type(Type type) {
        if (isPlainArray(type)) return ColumnMetaData.array(type(type.elementType()), "ARRAY", Rep.ARRAY);
        JDBCType jdbc = type.isMulti() || type.isArray() ? JDBCType.VARCHAR : SqlTypes.of(type);
        Rep rep = switch (jdbc) {
            case BOOLEAN -> Rep.BOOLEAN;
            case BIGINT, TIMESTAMP -> Rep.LONG;
            case FLOAT, DOUBLE -> Rep.DOUBLE;
            case DECIMAL -> Rep.NUMBER;
            case DATE -> Rep.INTEGER;
            case VARCHAR -> Rep.STRING;
            default -> Rep.OBJECT;
        };
        return ColumnMetaData.scalar(jdbc.getVendorTypeNumber(), jdbc.getName(), rep);
    }

    /// Other lists, and multi-value cells, travel as text.
    private static boolean isPlainArray(Type type) {
        return type.isArray() && type.elementType().layout() != Type.Layout.LIST;
    }

    static List<Object> rows(List<ResultColumn> fields, Batch batch, ZoneId zone) {
        List<Object> rows = new ArrayList<>(batch.size());
        for (int row = 0; row < batch.size(); row++) rows.add(new Object[fields.size()]);
        for (int column = 0; column < fields.size(); column++) {
            FlatVector values = Vectors.flattenDeeply(batch.column(column), new Scratch());
            for (int row = 0; row < batch.size(); row++) {
                ((@Nullable Object[]) rows.get(row))[column] =
                        value(fields.get(column).type(), values.get(row), zone);
            }
        }
        return rows;
    }

    private static @Nullable Object value(Type type, @Nullable Object value, ZoneId zone) {
        if (value == null) return null;
        return switch (type.kind()) {
            case BOOLEAN -> !value.equals(0L);
            case TIMESTAMP ->
                onClock((Long) value, zone).toInstant(ZoneOffset.UTC).toEpochMilli();
            case DATE ->
                Math.toIntExact(onClock((Long) value, zone).toLocalDate().toEpochDay());
            case LOCAL_TIMESTAMP -> value(Type.TIMESTAMP, value, ZoneOffset.UTC);
            case LOCAL_DATE -> value(Type.DATE, value, ZoneOffset.UTC);
            case INTERVAL -> Intervals.format(Intervals.decode((String) value));
            case ARRAY, MULTI -> list(type, (List<?>) value, zone);
            default -> value;
        };
    }

    private static @Nullable Object list(Type type, List<?> elements, ZoneId zone) {
        if (type.isMulti() && elements.size() == 1) return Objects.toString(elements.getFirst(), null);
        if (!isPlainArray(type)) return JsonMapper.shared().writeValueAsString(elements);
        List<@Nullable Object> converted = new ArrayList<>();
        for (Object element : elements) converted.add(value(type.elementType(), element, zone));
        return converted;
    }

    private static LocalDateTime onClock(long micros, ZoneId zone) {
        return LocalDateTime.ofInstant(Instant.EPOCH.plus(micros, ChronoUnit.MICROS), zone);
    }

    static SqlParameter parameter(@Nullable TypedValue typed) {
        if (typed == null) throw QueryException.invalid("A parameter has not been set");
        Object value = typed.value;
        if (value == null) return new SqlParameter("NULL", null);
        return switch (typed.type) {
            case JAVA_SQL_TIMESTAMP, JAVA_UTIL_DATE ->
                new SqlParameter(
                        "TIMESTAMP",
                        LocalDateTime.ofInstant(Instant.ofEpochMilli(((Number) value).longValue()), ZoneOffset.UTC)
                                .toString());
            case JAVA_SQL_DATE ->
                new SqlParameter(
                        "DATE",
                        LocalDate.ofEpochDay(((Number) value).longValue()).toString());
            case FLOAT, PRIMITIVE_FLOAT -> new SqlParameter("FLOAT", ((Number) value).doubleValue());
            case DOUBLE, PRIMITIVE_DOUBLE -> new SqlParameter("DOUBLE", ((Number) value).doubleValue());
            case NUMBER -> new SqlParameter("DECIMAL", new BigDecimal(value.toString()));
            case ARRAY -> new SqlParameter("ARRAY", elements((List<?>) value));
            case JAVA_SQL_TIME, BYTE_STRING, STRUCT, MULTISET ->
                throw QueryException.invalid("A parameter cannot be of the type " + typed.type);
            default ->
                new SqlParameter(
                        value instanceof Boolean ? "BOOLEAN" : value instanceof Number ? "BIGINT" : "VARCHAR", value);
        };
    }

    private static List<@Nullable Object> elements(List<?> array) {
        List<@Nullable Object> values = new ArrayList<>();
        for (Object element : array) values.add(element instanceof TypedValue typed ? typed.value : element);
        return values;
    }
}
