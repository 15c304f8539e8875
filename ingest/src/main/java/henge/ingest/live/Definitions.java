package henge.ingest.live;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Iterables;
import henge.ingest.catalog.Schema;
import henge.ingest.catalog.Snapshot;
import henge.ingest.catalog.TableVersion;
import henge.ingest.spec.Names;
import henge.query.Execution;
import henge.query.QueryException;
import henge.query.SqlState;
import henge.query.druid.Spec;
import henge.query.function.Spelling;
import henge.query.plan.Exprs;
import henge.query.plan.Tables;
import henge.query.schema.ColumnDefinition;
import henge.query.schema.TableDefinition;
import henge.query.schema.View;
import henge.query.schema.ViewDefinition;
import henge.query.sql.Command;
import henge.segment.Slice;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Carries out the statements that create, alter and drop tables and views. None may leave a view that cannot be read.
final class Definitions {
    private final Transaction transaction;
    private final Execution execution;
    private final Dependents dependents;

    Definitions(Transaction transaction, Execution execution, Function<Snapshot, Tables> names) {
        this.transaction = transaction;
        this.execution = execution;
        dependents = new Dependents(transaction, names);
    }

    /// Returns how many rows it inserted.
    long execute(Command command) {
        switch (command) {
            case Command.CreateTable create -> {
                return createTable(create);
            }
            case Command.CreateView create -> createView(create);
            case Command.Drop drop -> drop(drop);
            case Command.Alter alter -> alter(alter);
            case Command.Truncate truncate ->
                truncate.tables()
                        .forEach(name ->
                                transaction.put(name, table(name).remembered().emptied()));
            default -> {}
        }
        return 0;
    }

    private long createTable(Command.CreateTable command) {
        if (!claim(command.table(), command.ifAbsent())) return 0;
        transaction.put(command.table(), TableVersion.empty(command.table(), Schema.declare(command.definition())));
        return command.rows() == null ? 0 : new RowWrites(transaction, execution).insert(command.rows());
    }

    private void createView(Command.CreateView command) {
        ViewDefinition view = command.view();
        String name = view.name();
        if (!(command.replaces() && kindOf(name) == Command.Kind.of(view)) && !claim(name, command.ifAbsent())) return;
        if (view.reads().contains(name) || !Collections.disjoint(view.reads(), dependents.of(name))) {
            throw QueryException.invalid("The view '" + name + "' would read itself");
        }
        for (String read : view.reads()) {
            // A table that tasks made would otherwise vanish with its last row.
            if (kindOf(read) == Command.Kind.TABLE && !dependents.isRemembered(read))
                transaction.put(read, table(read).remembered());
        }
        dependents.keepReadable(name, () -> transaction.putView(name, new View(view)));
    }

    /// Whether the name is free. If it is not, that is an error unless it was expected.
    private boolean claim(String name, boolean mayBeTaken) {
        Command.Kind taken = kindOf(name);
        if (taken == null
                && transaction.lock(
                                Names.identifier(Spec.of(Map.of("name", name)).get("name")), execution::checkpoint)
                        == null) return true;
        if (mayBeTaken) return false;
        throw SqlState.DUPLICATE_TABLE.error(
                "There is already a " + describe(requireNonNullElse(taken, Command.Kind.TABLE)) + " '" + name + "'");
    }

    private void drop(Command.Drop command) {
        for (String name : command.names()) {
            Command.Kind kind = kindOf(name);
            if (kind != command.kind() && (kind != null || !command.ifPresent()))
                throw wrongKind(name, kind, command.kind());
        }
        for (String name : command.names()) {
            List<String> readers = new ArrayList<>(dependents.of(name));
            readers.removeAll(command.names());
            if (!readers.isEmpty() && !command.cascades())
                throw Dependents.needed(readers.getFirst(), name, "Drop the view first, or add CASCADE");
            readers.forEach(view -> transaction.putView(view, null));
            if (command.kind() != Command.Kind.TABLE) transaction.putView(name, null);
            else if (transaction.lock(name, execution::checkpoint) != null) transaction.put(name, null);
        }
    }

    private void alter(Command.Alter command) {
        if (command.ifPresent() && kindOf(command.table()) == null) return;
        String name = command.table();
        for (Command.Alteration step : command.steps()) {
            TableVersion table = table(name);
            if (!(table.schema() instanceof Schema schema && schema.declared())) {
                throw SqlState.WRONG_OBJECT_TYPE.error(
                        "The table '" + name + "' was made by a task, and has the columns that its tasks give it");
            }
            if (step instanceof Command.RenameTable(var to)) {
                rename(table, to);
                name = to;
            } else {
                boolean cascades = step instanceof Command.DropColumn drop && drop.cascades();
                dependents.keepMeaning(
                        name,
                        cascades,
                        () -> transaction.put(table.name(), table.withSchema(altered(table, schema, step))));
            }
        }
    }

    private void rename(TableVersion table, String to) {
        if (Iterables.getFirst(dependents.of(table.name()), null) instanceof String view) {
            throw Dependents.needed(view, table.name(), "Drop the view, and create it again afterwards");
        }
        if (claim(to, false)) transaction.put(to, table.renamed(to));
        transaction.put(table.name(), null);
    }

    private static Schema altered(TableVersion table, Schema schema, Command.Alteration step) {
        TableDefinition definition = schema.definition();
        return switch (step) {
            case Command.AddColumn(var column, var value, var ifAbsent) -> {
                if (ifAbsent && definition.indexOf(column.name()) >= 0) yield schema;
                checkFree(definition, column.name());
                if (column.notNull() && value == null && table.liveRows() > 0) {
                    throw SqlState.NOT_NULL_VIOLATION.error(
                            "The table has rows, so the column '" + column.name() + "' needs a DEFAULT to be NOT NULL");
                }
                yield schema.adding(column, value);
            }
            case Command.DropColumn(var column, var ifPresent, var _) -> {
                if (ifPresent && definition.indexOf(column) < 0) yield schema;
                checkPresent(definition, column);
                if (definition.key().contains(column) || definition.columns().size() == 1) {
                    throw SqlState.DEPENDENT_OBJECTS.error("The column '" + column + "' is "
                            + (definition.key().contains(column) ? "part of the primary key" : "the table's last"));
                }
                yield schema.dropping(column);
            }
            case Command.RenameColumn(var column, var to) -> {
                checkPresent(definition, column);
                checkFree(definition, to);
                yield schema.renaming(column, to);
            }
            case Command.RenameTable _ -> schema;
        };
    }

    private static void checkFree(TableDefinition definition, String column) {
        if (definition.indexOf(column) >= 0 || column.equals(Slice.TIME)) {
            throw SqlState.DUPLICATE_COLUMN.error("The name '" + column + "' is taken");
        }
        TableDefinition.checkColumn(column, definition.columns().size());
    }

    private static void checkPresent(TableDefinition definition, String column) {
        if (definition.indexOf(column) >= 0) return;
        throw SqlState.UNDEFINED_COLUMN.error("There is no column '" + column + "'"
                + Spelling.hint(column, Exprs.map(definition.columns(), ColumnDefinition::name)));
    }

    private TableVersion table(String name) {
        if (transaction.lock(name, execution::checkpoint) instanceof TableVersion table) return table;
        throw wrongKind(name, kindOf(name), Command.Kind.TABLE);
    }

    private Command.@Nullable Kind kindOf(String name) {
        try (Snapshot snapshot = transaction.snapshot()) {
            if (snapshot.views().get(name) instanceof View view) return Command.Kind.of(view.definition());
            return snapshot.version(name) == null ? null : Command.Kind.TABLE;
        }
    }

    private static QueryException wrongKind(String name, Command.@Nullable Kind actual, Command.Kind wanted) {
        return actual == null
                ? SqlState.UNDEFINED_TABLE.error("There is no " + describe(wanted) + " '" + name + "'")
                : SqlState.WRONG_OBJECT_TYPE.error(
                        "'" + name + "' is a " + describe(actual) + ", and not a " + describe(wanted));
    }

    private static String describe(Command.Kind kind) {
        return kind.toString().toLowerCase(Locale.ROOT);
    }
}
