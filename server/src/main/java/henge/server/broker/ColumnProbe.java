package henge.server.broker;

import static java.util.Objects.requireNonNull;

import henge.query.druid.ColumnFacts;
import henge.query.plan.Table;
import henge.query.plan.Tables;
import henge.query.sql.Sql;
import henge.query.sql.SqlOptions;
import henge.segment.Field;
import henge.segment.vector.Batch;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Finds out what a column of one segment holds: from the segment's own records, or else by asking the engine.
record ColumnProbe(Broker broker, String id, QueryContext context) {
    /// @param bounds whether a string's least and greatest value are wanted
    /// @param cardinality whether its count of distinct values is, which costs the most
    ColumnFacts examine(Table segment, Field field, boolean bounds, boolean cardinality) {
        Optional<ColumnFacts> known =
                ColumnFacts.withoutReading(segment.slices().getFirst(), field.name());
        if (known.isPresent()) return known.get();

        String column = quoted(field);
        boolean hasNulls = !firstRow(segment, "SELECT 1 FROM t WHERE " + column + " IS NULL LIMIT 1")
                .isEmpty();
        if (!SegmentMetadata.isString(field) || !(bounds || cardinality)) return ColumnFacts.ofNulls(hasNulls);
        List<@Nullable Object> row = firstRow(
                segment,
                "SELECT MIN(%1$s), MAX(%1$s), %2$s FROM t"
                        .formatted(column, cardinality ? "COUNT(DISTINCT " + column + ")" : "0"));
        return new ColumnFacts(
                hasNulls, number(row.get(2)) + (hasNulls ? 1 : 0), (String) row.get(0), (String) row.get(1));
    }

    /// About how many bytes the values would take as text.
    long size(Table segment, Field field) {
        if (!SegmentMetadata.isString(field)) return Long.BYTES * segment.rowCount();
        return number(firstRow(segment, "SELECT COALESCE(SUM(LENGTH(" + quoted(field) + ")), 0) FROM t")
                .getFirst());
    }

    private static String quoted(Field field) {
        return '"' + field.name().replace("\"", "\"\"") + '"';
    }

    private static long number(@Nullable Object value) {
        return (Long) requireNonNull(value);
    }

    /// Empty if there is no row.
    private List<@Nullable Object> firstRow(Table table, String sql) {
        Tables only = new Tables() {
            @Override
            public Table find(String schema, String name) {
                return table;
            }

            @Override
            public Collection<String> names(String schema) {
                return List.of();
            }
        };
        SqlOptions options = SqlOptions.fromContext(Map.of());
        try (RunningQuery query =
                broker.start(context.request(id, sql), _ -> Sql.bind(sql, List.of(), options, only))) {
            Batch rows = query.next();
            List<@Nullable Object> row = new ArrayList<>();
            for (int index = 0; rows != null && index < query.columns().size(); index++) {
                row.add(rows.column(index).get(0));
            }
            return row;
        }
    }
}
