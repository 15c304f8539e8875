package henge.query.sql;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import henge.query.Engine;
import henge.query.Execution;
import henge.query.exec.Operator;
import henge.query.exec.OptimizedPlan;
import henge.query.expression.NativeExpressions;
import henge.query.function.Literals;
import henge.query.plan.Expr;
import henge.query.plan.Plan;
import henge.query.plan.Table;
import henge.query.plan.Tables;
import henge.query.time.Timestamps;
import henge.segment.Field;
import henge.segment.Slice;
import henge.segment.vector.Batch;
import henge.segment.vector.Type;
import henge.segment.vector.Vectors;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/// Tables in memory, and an engine to query them.
final class TestDatabase implements Tables, AutoCloseable {
    /// Few, so that even a small table has partial states to merge.
    private static final int ROWS_PER_SLICE = 3;

    private final Engine engine = new Engine(2, 256L << 20);
    private final Map<String, Table> tables = new HashMap<>();

    @Override
    public Table find(String schema, String name) {
        return schema.equals(DEFAULT_SCHEMA) ? tables.get(name) : null;
    }

    @Override
    public Collection<String> names(String schema) {
        return schema.equals(DEFAULT_SCHEMA) ? tables.keySet() : List.of();
    }

    void create(String name, BoundQuery query) {
        List<Field> fields = fields(query);
        List<Slice> slices = new ArrayList<>();
        for (List<List<Object>> rows : Lists.partition(run(query.plan(), true), ROWS_PER_SLICE)) {
            slices.addAll(Table.of(name, fields, rows).slices());
        }
        tables.put(name, new Table(name, fields, slices));
    }

    BoundQuery bind(String sql) {
        return Sql.bind(sql, List.of(), SqlOptions.fromContext(Map.of()), this);
    }

    /// An expression for each row of a table, in the order of its first column.
    BoundQuery bindExpression(String text, String table) {
        BoundQuery all = bind("SELECT * FROM " + table + " ORDER BY 1");
        Plan rows = all.plan();
        Expr value = NativeExpressions.bind(
                text,
                name -> all.names().contains(name)
                        ? rows.output().get(all.names().indexOf(name))
                        : Literals.NULL);
        return new BoundQuery(
                Output.project(rows, List.of(value), List.of("value")).plan(), List.of("value"));
    }

    static List<Field> fields(BoundQuery query) {
        return Streams.zip(
                        query.names().stream(),
                        query.plan().output().stream(),
                        (name, it) -> new Field(name, it.type()))
                .toList();
    }

    List<String> print(BoundQuery query, boolean shortcuts) {
        return Lists.transform(
                run(query.plan(), shortcuts),
                row -> Streams.zip(
                                row.stream(),
                                query.plan().output().stream(),
                                (value, column) -> print(value, column.type()))
                        .collect(Collectors.joining(" | ")));
    }

    /// An array is written `[a, b]`, and a cell of several values `{a, b}`.
    private static String print(Object value, Type type) {
        if (value == null) return "NULL";
        if (value instanceof List<?> list) {
            String elements = String.join(", ", Lists.transform(list, it -> print(it, type.elementType())));
            return type.isArray() ? "[" + elements + "]" : list.size() == 1 ? elements : "{" + elements + "}";
        }
        return switch (type.kind()) {
            case BOOLEAN -> String.valueOf(value.equals(1L));
            case TIMESTAMP, DATE -> Timestamps.format((Long) value).replaceAll("(T00:00)?(:00)?\\.000Z$", "");
            default -> value.equals("") ? "''" : value.toString();
        };
    }

    private List<List<Object>> run(Plan plan, boolean shortcuts) {
        List<List<Object>> rows = new ArrayList<>();
        try (Execution execution = engine.start(Duration.ofSeconds(30), shortcuts)) {
            Operator results = shortcuts ? execution.run(OptimizedPlan.of(plan)) : execution.run(plan);
            for (Batch batch = results.next(); batch != null; batch = results.next()) {
                List<List<Object>> columns = new ArrayList<>();
                for (int i = 0; i < plan.output().size(); i++) columns.add(Vectors.toList(batch.column(i)));
                for (int i = 0; i < batch.size(); i++) {
                    int row = i;
                    rows.add(Lists.transform(columns, column -> column.get(row)));
                }
            }
        }
        return rows;
    }

    @Override
    public void close() {
        engine.close();
    }
}
