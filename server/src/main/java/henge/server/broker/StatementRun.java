package henge.server.broker;

import henge.ingest.catalog.Snapshot;
import henge.ingest.live.LiveTables;
import henge.ingest.live.Transaction;
import henge.query.Engine;
import henge.query.Execution;
import henge.query.function.library.Lookup;
import henge.query.plan.Exprs;
import henge.query.plan.Tables;
import henge.query.sql.BoundQuery;
import henge.query.sql.BoundStatement;
import henge.query.sql.Command;
import henge.segment.Field;
import henge.segment.vector.Batch;
import henge.segment.vector.Type;
import henge.segment.vector.Vector;
import henge.segment.vector.Vectors;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Binds one statement, and says how to get its rows.
///
/// @param transaction null if the statement is to commit by itself
/// @param schemas gives all that it may name, of a snapshot
/// @param kept gives the plan from an earlier run, if there is one that still holds
record StatementRun(
        Engine engine,
        Execution execution,
        LiveTables live,
        @Nullable Transaction transaction,
        Function<Snapshot, Schemas> schemas,
        Function<Tables, ? extends BoundStatement> binder,
        Function<Schemas, KeptPlans.@Nullable Kept> kept) {

    private static final List<Field> OUTCOME =
            List.of(new Field("statement", Type.VARCHAR), new Field("rows", Type.BIGINT));
    private static final List<Field> PLAN = List.of(new Field("PLAN", Type.VARCHAR));

    RunningQuery.Reply reply(Snapshot snapshot) {
        Schemas names = schemas.apply(snapshot);
        if (withLookups(names, () -> execution.supervise(() -> kept.apply(names))) instanceof KeptPlans.Kept known) {
            return new RunningQuery.Reply(
                    () -> ResultColumn.of(known.query()), null, () -> execution.run(known.plan()));
        }
        return switch (bind(names)) {
            case Command command -> oneRow(OUTCOME, command, () -> List.of(command.tag(), execute(command)));
            case BoundQuery query
            when query.explain() == BoundQuery.Explain.PLAN ->
                oneRow(PLAN, null, () -> List.of(engine.explain(query.plan(), query.names())));
            case BoundQuery query
            when query.explain() == BoundQuery.Explain.ANALYZE ->
                oneRow(PLAN, null, () -> List.of(execution.analyze(query.plan(), query.names())));
            case BoundQuery query ->
                new RunningQuery.Reply(() -> ResultColumn.of(query), null, () -> execution.run(query.plan()));
        };
    }

    private BoundStatement bind(Schemas names) {
        return withLookups(names, () -> execution.supervise(() -> binder.apply(names)));
    }

    private static <T extends @Nullable Object> T withLookups(Schemas names, Supplier<T> step) {
        return ScopedValue.where(Lookup.REGISTERED, names.stored().lookups()).call(step::get);
    }

    private RunningQuery.Reply oneRow(List<Field> fields, @Nullable Command command, Supplier<List<Object>> values) {
        List<ResultColumn> columns =
                Exprs.map(fields, field -> new ResultColumn(field.name(), field.type(), SqlTypes.of(field.type())));
        return new RunningQuery.Reply(() -> columns, command, () -> {
            List<Object> row = values.get();
            Vector[] cells = new Vector[row.size()];
            Arrays.setAll(cells, i -> Vectors.of(fields.get(i).type(), List.of(row.get(i))));
            Queue<Batch> batches = new ArrayDeque<>(List.of(Batch.of(1, cells)));
            return batches::poll;
        });
    }

    private long execute(Command command) {
        if (transaction != null) return execute(command, transaction);
        try (Transaction own = live.begin()) {
            long rows = execute(command, own);
            own.commit(execution::checkpoint);
            return rows;
        }
    }

    private long execute(Command command, Transaction within) {
        if (command instanceof Command.Insert) return within.execute(command, execution, schemas::apply);
        within.prepare(command, execution::checkpoint);
        try (Snapshot locked = within.snapshot()) {
            Schemas names = schemas.apply(locked);
            return withLookups(names, () -> within.execute((Command) bind(names), execution, schemas::apply));
        }
    }
}
