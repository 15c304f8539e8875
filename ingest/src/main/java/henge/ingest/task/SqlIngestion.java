package henge.ingest.task;

import henge.ingest.build.Bench;
import henge.ingest.build.ExternalTable;
import henge.ingest.build.LoadException;
import henge.ingest.build.QueryLoad;
import henge.ingest.catalog.Catalog;
import henge.ingest.catalog.Change;
import henge.ingest.catalog.NewSegment;
import henge.ingest.catalog.Origin;
import henge.ingest.catalog.Snapshot;
import henge.ingest.catalog.StoredTables;
import henge.ingest.input.InputSources;
import henge.ingest.spec.Dimension;
import henge.ingest.spec.GranularitySpec;
import henge.ingest.spec.Names;
import henge.query.druid.Spec;
import henge.query.function.library.Lookup;
import henge.query.plan.Column;
import henge.query.plan.Expr;
import henge.query.plan.Table;
import henge.query.sql.BoundQuery;
import henge.query.sql.IngestionStatement;
import henge.query.time.Granularity;
import henge.segment.Slice;
import henge.segment.vector.Type;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/// An INSERT or a REPLACE. It is bound twice: at once against empty external tables, so that a mistake is refused
/// without waiting, and again when its turn comes.
final class SqlIngestion implements Work {
    private final IngestionStatement statement;
    private final InputSources sources;
    private final String table;
    private final long maxBadRows;
    private final boolean failIfEmpty;

    SqlIngestion(IngestionStatement statement, Spec context, InputSources sources) {
        this.statement = statement;
        this.sources = sources;
        table = Names.identifier(Spec.of(Map.of("table", statement.table())).get("table"));
        Spec allowed = context.get("maxParseExceptions");
        maxBadRows = allowed.json().toString().equals("-1") ? Long.MAX_VALUE : allowed.count(0);
        failIfEmpty = context.get("failOnEmptyInsert").flag(false);
        if (!context.get("finalizeAggregations").flag(true)) {
            statement.checkFinalizesNothing();
        }
        if (context.get("arrayIngestMode").text("array").equalsIgnoreCase("mvd")) {
            throw context.get("arrayIngestMode").invalid("may not be mvd. Use ARRAY_TO_MV in the query");
        }
    }

    @Override
    public String type() {
        return "query_controller";
    }

    @Override
    public String table() {
        return table;
    }

    void check(Catalog catalog) {
        try (Snapshot snapshot = catalog.snapshot()) {
            bind(snapshot, ExternalTable::empty);
        }
    }

    @Override
    public Change prepare(Catalog catalog, Bench bench) throws IOException {
        List<Snapshot> opened = new ArrayList<>(List.of(catalog.snapshot()));
        try {
            List<String> missing = new ArrayList<>();
            QueryLoad load = bind(opened.getFirst(), external -> stage(external, bench, opened, missing));
            // The report counts the rows that were read from outside, if any were, and otherwise the query's.
            boolean external = opened.size() > 1;
            if (external
                    && bench.tally().counts().loaded() == 0
                    && !statement.overwritten().isEmpty()) {
                throw new LoadException("The input has no rows, so nothing was replaced");
            }
            GranularitySpec cut = new GranularitySpec(statement.chunks(), Granularity.NONE, statement.overwritten());
            List<NewSegment> segments = load.run(cut, false, Origin.PLAIN, external ? bench.withOwnTally() : bench);
            if (segments.isEmpty()
                    && !missing.isEmpty()
                    && !statement.overwritten().isEmpty()) {
                throw new LoadException(
                        "The query gave no rows, so nothing was replaced. EXTERN declares " + missing.getFirst());
            }
            if (segments.isEmpty() && failIfEmpty) {
                throw new LoadException("The query gave no rows, and failOnEmptyInsert is set");
            }
            return new Change(statement.overwritten(), segments);
        } finally {
            opened.forEach(Snapshot::close);
        }
    }

    private Table stage(ExternalTable external, Bench bench, List<Snapshot> opened, List<String> missing) {
        try {
            return external.load(maxBadRows, bench, opened, missing::add);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private QueryLoad bind(Snapshot snapshot, Function<ExternalTable, Table> reader) {
        BoundQuery query = statement.bind(
                new StoredTables(snapshot, Lookup.REGISTERED.get()),
                (arguments, columns) -> reader.apply(ExternalTable.from(arguments, columns, sources)));
        List<Column> values = query.plan().output();
        int time = query.names().indexOf(Slice.TIME);
        QueryLoad load =
                new QueryLoad(query.plan(), time < 0 ? new Expr.Literal(Type.TIMESTAMP, 0L) : values.get(time));
        for (int index = 0; index < values.size(); index++) {
            if (index != time) {
                load.addDimension(
                        query.names().get(index), values.get(index), Dimension.MultiValueHandling.SORTED_ARRAY, true);
            }
        }
        return load;
    }
}
