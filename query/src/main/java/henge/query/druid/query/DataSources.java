package henge.query.druid.query;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import henge.query.druid.Formula;
import henge.query.druid.NativeTypes;
import henge.query.druid.Spec;
import henge.query.expression.NativeExpressions;
import henge.query.function.Casts;
import henge.query.function.Coercions;
import henge.query.function.Lists;
import henge.query.function.Literals;
import henge.query.plan.Assignment;
import henge.query.plan.Column;
import henge.query.plan.Expr;
import henge.query.plan.Exprs;
import henge.query.plan.Plan;
import henge.query.plan.Table;
import henge.query.plan.Tables;
import henge.query.schema.View;
import henge.query.sql.BoundQuery;
import henge.query.sql.Views;
import henge.query.time.Interval;
import henge.query.time.Timestamps;
import henge.segment.Field;
import henge.segment.Slice;
import henge.segment.column.Rows;
import henge.segment.vector.LongVector;
import henge.segment.vector.Scratch;
import henge.segment.vector.Type;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.roaringbitmap.RoaringBitmap;

/// Reads a query's `dataSource`.
final class DataSources {
    private static final Map<String, BiFunction<DataSources, Spec, Relation>> TYPES = ImmutableMap.of(
            "table",
            (sources, spec) -> sources.table(spec.get("name")),
            "globalTable",
            (sources, spec) -> sources.table(spec.get("name")),
            "lookup",
            DataSources::lookup,
            "query",
            DataSources::query,
            "union",
            DataSources::union,
            "inline",
            (_, spec) -> inline(spec),
            "join",
            DataSources::join,
            "unnest",
            DataSources::unnest,
            "filter",
            DataSources::filtered);

    private final Tables tables;

    DataSources(Tables tables) {
        this.tables = tables;
    }

    Relation read(Spec spec) {
        return spec.required().json().isObject()
                ? spec.get("type").oneOf(TYPES, "").apply(this, spec)
                : table(spec);
    }

    /// An unknown table is empty.
    private Relation table(Spec name) {
        if (tables.view(name.name()) instanceof View view) return view(view);
        Table table = tables.find(Tables.DEFAULT_SCHEMA, name.name());
        return scan(
                table != null
                        ? table
                        : new Table(name.name(), List.of(new Field(Slice.TIME, Type.TIMESTAMP)), List.of()));
    }

    /// Unless it has a `__time`, its first timestamp is that too.
    private Relation view(View view) {
        BoundQuery bound = Views.bind(view, tables, Timestamps.now());
        Map<String, Expr> columns = new LinkedHashMap<>();
        for (Column column : bound.plan().output()) columns.put(bound.names().get(columns.size()), column);
        for (Column column : bound.plan().output())
            if (column.type().isTimestamp()) columns.putIfAbsent(Slice.TIME, column);
        columns.computeIfPresent(Slice.TIME, (_, time) -> Casts.cast(time, Type.TIMESTAMP));
        return new Relation(bound.plan(), columns, Interval.ETERNITY);
    }

    private static Relation scan(Table table) {
        Plan.Scan scan = Plan.Scan.of(table);
        Map<String, Expr> columns = new LinkedHashMap<>();
        for (Column column : scan.columns()) columns.put(column.name(), column);
        if (columns.get(table.time()) instanceof Expr time) columns.put(Slice.TIME, Casts.cast(time, Type.TIMESTAMP));
        Interval span = table.slices().stream()
                .filter(slice -> columns.containsKey(Slice.TIME)
                        && slice.minTime() > Long.MIN_VALUE
                        && slice.minTime() <= slice.maxTime())
                .map(DataSources::span)
                .reduce(Relation::hull)
                .orElse(null);
        return new Relation(scan, columns, span);
    }

    private static Interval span(Slice slice) {
        RoaringBitmap deleted = slice.deleted();
        if (deleted == null || !slice.isSortedByTime() || deleted.getCardinality() == slice.rowCount()) {
            return new Interval(slice.minTime(), slice.maxTime() + 1);
        }
        int[] ends = {(int) deleted.nextAbsentValue(0), (int) deleted.previousAbsentValue(slice.rowCount() - 1)};
        long[] times =
                ((LongVector) requireNonNull(slice.column(Slice.TIME)).read(Rows.of(ends, 2), new Scratch())).values();
        return new Interval(times[0], times[1] + 1);
    }

    private Relation lookup(Spec spec) {
        spec.allowOnly("type", "lookup");
        Table table = tables.find(Tables.LOOKUP_SCHEMA, spec.get("lookup").name());
        if (table == null) throw spec.get("lookup").invalid("is not the name of a lookup");
        return scan(table);
    }

    private Relation query(Spec spec) {
        spec.allowOnly("type", "query");
        Relation rows = NativeQuery.read(unfinished(spec.get("query")), tables).rows();
        return new Relation(rows.plan(), rows.columns(), Interval.ETERNITY).materialized();
    }

    /// A groupBy passes its sketches on as they are, so that the outer query can merge them.
    private static Spec unfinished(Spec query) {
        boolean isGroupBy = query.required().get("queryType").text().equals("groupBy");
        return isGroupBy ? query.withDefault("context", "finalize", false) : query;
    }

    private Relation union(Spec spec) {
        spec.allowOnly("type", "dataSources");
        List<Relation> parts = Exprs.map(spec.get("dataSources").required().elements(), this::read);
        if (parts.isEmpty()) throw spec.get("dataSources").invalid("may not be empty");
        return Relation.stack(parts);
    }

    private static Relation inline(Spec spec) {
        spec.allowOnly("type", "columnNames", "columnTypes", "rows");
        List<String> names = spec.get("columnNames").required().texts();
        List<Spec> types = spec.get("columnTypes").elements();
        if (!types.isEmpty() && types.size() != names.size())
            throw spec.get("columnTypes").invalid("needs one type for each column");
        List<List<Expr>> rows = Exprs.map(spec.get("rows").required().elements(), row -> {
            if (row.elements().size() != names.size()) throw row.invalid("needs one value for each column");
            return Exprs.map(row.elements(), DataSources::literal);
        });
        List<Column> columns = new ArrayList<>();
        for (String name : names) {
            int index = columns.size();
            Type type = types.isEmpty() || !types.get(index).isPresent()
                    ? spec.checked(() -> Coercions.common(Exprs.map(rows, row -> row.get(index))))
                    : NativeTypes.from(types.get(index));
            for (List<Expr> row : rows) row.set(index, spec.checked(() -> Casts.cast(row.get(index), type)));
            columns.add(new Column(name, type));
        }
        Relation relation = new Relation(new Plan.Values(columns, rows), Map.of());
        for (Column column : columns) relation = relation.with(column.name(), column);
        return relation;
    }

    private static Expr literal(Spec value) {
        if (value.json().isObject())
            return new Expr.Literal(Type.JSON, value.json().toString());
        return value.checked(() -> Literals.ofPlain(value.plain(), ZoneOffset.UTC));
    }

    private Relation join(Spec spec) {
        spec.allowOnly("type", "left", "right", "rightPrefix", "condition", "joinType", "leftFilter", "joinAlgorithm");
        Relation left = read(spec.get("left")).where(spec.get("leftFilter")).materialized();
        Relation right = read(spec.get("right")).materialized();
        String prefix = spec.get("rightPrefix").name();
        Relation both = left;
        for (String name : right.columns().keySet()) both = both.with(prefix + name, right.column(name));
        Expr condition = both.bind(Formula.expression(spec.get("condition")).map(NativeExpressions::asCondition));
        Plan.JoinKind kind = spec.get("joinType").required().choice(Plan.JoinKind.INNER);
        Relation joined = both.on(new Plan.Join(kind, left.plan(), right.plan(), condition));
        // A right row without a match has no time, so the intervals can only narrow the left side.
        return kind.keepsRight()
                ? joined.with(Slice.TIME, new Expr.Coalesce(List.of(left.time(), earliest(left))))
                : joined;
    }

    private static Expr earliest(Relation rows) {
        return Literals.timestamp(rows.span() == null ? 0 : rows.span().start());
    }

    private Relation unnest(Spec spec) {
        spec.allowOnly("type", "base", "virtualColumn", "unnestFilter");
        Relation base = read(spec.get("base"));
        Spec virtual = spec.get("virtualColumn").required();
        Expr given = virtual.checked(() -> base.bind(VirtualColumns.formula(virtual)));
        Expr list = given.type().isArray() ? given : Lists.asCell(given);
        Column element =
                new Column(VirtualColumns.name(virtual).name(), list.type().elementType());
        return base.on(new Plan.Unnest(base.plan(), new Assignment(element, list)))
                .with(element.name(), element)
                .where(spec.get("unnestFilter"));
    }

    private Relation filtered(Spec spec) {
        spec.allowOnly("type", "base", "filter");
        return read(spec.get("base")).where(spec.get("filter"));
    }
}
