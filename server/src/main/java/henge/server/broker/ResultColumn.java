package henge.server.broker;

import henge.query.plan.Column;
import henge.query.sql.BoundQuery;
import henge.segment.vector.Type;
import java.sql.JDBCType;
import java.util.ArrayList;
import java.util.List;

/// A column of a result.
///
/// @param sqlType what clients are told that it is
/// @param size as in [henge.query.schema.ColumnDefinition#size]
public record ResultColumn(String name, Type type, JDBCType sqlType, int size) {
    public ResultColumn(String name, Type type, JDBCType sqlType) {
        this(name, type, sqlType, 0);
    }

    static List<ResultColumn> of(BoundQuery query) {
        List<ResultColumn> columns = new ArrayList<>();
        for (Column column : query.plan().output()) {
            JDBCType sqlType = query.declaredTypes().getOrDefault(columns.size(), SqlTypes.of(column.type()));
            columns.add(new ResultColumn(
                    query.names().get(columns.size()), column.type(), sqlType, query.size(columns.size())));
        }
        return columns;
    }
}
