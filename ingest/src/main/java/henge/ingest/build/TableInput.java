package henge.ingest.build;

import henge.ingest.catalog.Catalog;
import henge.ingest.catalog.Snapshot;
import henge.ingest.format.Cells;
import henge.ingest.format.InputException;
import henge.ingest.format.RawRows;
import henge.ingest.input.Input;
import henge.ingest.shape.ComputedCells;
import henge.query.Engine;
import henge.query.Execution;
import henge.query.QueryException;
import henge.query.druid.Filters;
import henge.query.druid.Formula;
import henge.query.druid.Spec;
import henge.query.exec.Operator;
import henge.query.function.Literals;
import henge.query.function.Spelling;
import henge.query.plan.Assignment;
import henge.query.plan.Column;
import henge.query.plan.Expr;
import henge.query.plan.Exprs;
import henge.query.plan.Plan;
import henge.query.plan.Table;
import henge.query.time.Interval;
import henge.segment.vector.Batch;
import henge.segment.vector.FlatVector;
import henge.segment.vector.Scratch;
import henge.segment.vector.Vectors;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/// The `druid` input source: a table's stored rows, as they are when the task runs.
public final class TableInput implements Input {
    private final Catalog catalog;
    private final Engine engine;
    private final String table;
    private final Interval interval;
    private final Optional<Formula> filter;

    public TableInput(Spec source, Catalog catalog, Engine engine) {
        source.allowOnly("type", "dataSource", "interval", "filter");
        this.catalog = catalog;
        this.engine = engine;
        table = source.get("dataSource").name();
        interval = source.get("interval").parsed(Interval::parse);
        filter = source.get("filter").optional(Filters::from);
    }

    @Override
    public String name() {
        return "the table " + table;
    }

    @Override
    public boolean mayBeEmpty() {
        return true;
    }

    @Override
    public long read(Predicate<String> wanted, Consumer<Supplier<RawRows>> parts) {
        try (Snapshot snapshot = catalog.snapshot();
                Execution execution = engine.start(Workshop.NO_TIMEOUT)) {
            Table stored = snapshot.table(table);
            if (stored == null) {
                throw new InputException("it does not exist" + Spelling.hint(table, snapshot.tableNames()));
            }
            Plan plan = plan(stored, wanted);
            Operator rows = execution.run(plan);
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                RawRows part = toCells(plan.output(), batch);
                parts.accept(() -> part);
            }
            return 0;
        } catch (QueryException e) {
            throw new InputException(e.getMessage());
        }
    }

    private Plan plan(Table stored, Predicate<String> wanted) {
        Plan.Scan scan = Plan.Scan.of(stored);
        Map<String, Expr> columns = scan.columns().stream().collect(Collectors.toMap(Column::name, column -> column));
        List<Expr> conditions = new ArrayList<>(
                List.of(Filters.during(columns.getOrDefault(stored.time(), Literals.timestamp(0)), interval)));
        filter.ifPresent(formula ->
                conditions.add(formula.binder().bind(name -> columns.getOrDefault(name, Literals.NULL))));
        return new Plan.Project(
                new Plan.Filter(scan, Exprs.and(conditions)),
                scan.columns().stream()
                        .filter(column -> wanted.test(column.name()))
                        .map(Assignment::identity)
                        .toList());
    }

    private static RawRows toCells(List<Column> columns, Batch batch) {
        Map<String, Cells> fields = new LinkedHashMap<>();
        for (Column column : columns) {
            FlatVector values = Vectors.flattenDeeply(batch.column(fields.size()), new Scratch());
            fields.put(column.name(), ComputedCells.of(column.type(), values));
        }
        return RawRows.of(fields, batch.size());
    }
}
