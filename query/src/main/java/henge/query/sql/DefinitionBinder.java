package henge.query.sql;

import henge.query.QueryException;
import henge.query.SqlState;
import henge.query.eval.Evaluators;
import henge.query.function.Casts;
import henge.query.function.Coercions;
import henge.query.plan.Column;
import henge.query.plan.Expr;
import henge.query.plan.Exprs;
import henge.query.schema.ColumnDefinition;
import henge.query.schema.TableDefinition;
import henge.query.schema.ViewDefinition;
import henge.query.sql.syntax.Edit;
import henge.query.sql.syntax.Identifier;
import henge.query.sql.syntax.Mistake;
import henge.segment.Slice;
import henge.segment.vector.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// Binds the statements that create, alter and drop tables and views.
record DefinitionBinder(Binding binding) {
    Command createTable(Edit.CreateTable edit) {
        String name = new TableNames(binding).own(edit.name());
        if (edit.query() != null) return createFrom(name, edit, new QueryBinder(binding).bind(edit.query()));
        if (edit.keys().size() > 1)
            throw new Mistake(edit.keys().get(1).getFirst().at(), "A table has only one PRIMARY KEY");
        List<Identifier> key = edit.keys().isEmpty() ? List.of() : edit.keys().getFirst();
        List<ColumnDefinition> columns = Exprs.map(edit.columns(), this::column);
        TableDefinition definition = define(columns, Exprs.map(key, Identifier::text));
        for (Identifier part : key) {
            int position = definition.indexOf(part.text());
            if (position < 0) throw new Mistake(part.at(), "There is no column '" + part + "'");
            Type type = columns.get(position).type();
            if (type.isArray() || type.equals(Type.JSON)) {
                throw new Mistake(part.at(), "A column of type " + Coercions.name(type) + " cannot be part of a key");
            }
            columns.set(position, columns.get(position).required());
        }
        return new Command.CreateTable(name, define(columns, definition.key()), edit.ifAbsent(), null);
    }

    private Command createFrom(String name, Edit.CreateTable edit, Output rows) {
        List<ColumnDefinition> columns = new ArrayList<>();
        List<Expr> values = new ArrayList<>();
        for (Column column : rows.plan().output()) {
            columns.add(new ColumnDefinition(
                    rows.names().get(columns.size()),
                    Types.stored(column.type()),
                    binding.sizes().of(column),
                    false,
                    null));
            values.add(Casts.cast(column, columns.getLast().type(), binding.zone()));
        }
        TableDefinition definition = define(columns, List.of());
        return new Command.CreateTable(
                name, definition, edit.ifAbsent(), new Command.Insert(name, definition, rows.plan(), values, null, 1));
    }

    /// A table is partitioned by its `__time` or, without one, by its first timestamp.
    private static TableDefinition define(List<ColumnDefinition> columns, List<String> key) {
        checkNames(Exprs.map(columns, ColumnDefinition::name));
        checkNames(key);
        String time = null;
        for (ColumnDefinition column : columns) {
            boolean isNamedSo = column.name().equals(Slice.TIME);
            if (isNamedSo && !column.type().isTimestamp())
                throw QueryException.invalid("The column __time must be a TIMESTAMP");
            if (isNamedSo || (time == null && column.type().isTimestamp())) time = column.name();
        }
        return new TableDefinition(List.copyOf(columns), List.copyOf(key), time);
    }

    private static void checkNames(List<String> names) {

        Set<String> seen = new HashSet<>();
        for (String name : names) {
            if (!seen.add(name)) throw SqlState.DUPLICATE_COLUMN.error("The column '" + name + "' is named twice");
            TableDefinition.checkColumn(name, seen.size() - 1);
        }
    }

    private ColumnDefinition column(Edit.Declared declared) {
        ColumnDefinition column = new ColumnDefinition(
                declared.name().text(),
                Types.stored(Types.of(declared.type(), binding.dialect())),
                Types.size(declared.type()),
                declared.notNull(),
                declared.defaultValue() == null ? null : declared.defaultValue().text(),
                declared.defaultValue() != null && binding.isPostgres()
                        ? binding.dialect().id()
                        : null);
        if (declared.defaultValue() != null)
            Mistake.locate(declared.defaultValue().syntax().at(), () -> valueOf(column));
        return column;
    }

    private Expr.Literal valueOf(ColumnDefinition column) {
        Expr value = new WriteBinder(binding).defaultOf(column);
        return new Expr.Literal(column.type(), Evaluators.constant(value));
    }

    Command createView(Edit.CreateView edit) {
        String name = new TableNames(binding).own(edit.name());
        List<String> selected =
                new QueryBinder(binding).bind(edit.query().syntax()).names();
        if (binding.hasAskedCatalog()) {
            throw SqlState.FEATURE_NOT_SUPPORTED.error(
                    "A view is the same for all who read it, so it cannot ask about the session or the catalog");
        }
        if (edit.columns().size() > selected.size()) {
            throw new Mistake(edit.columns().getLast().at(), "The query has only " + selected.size() + " columns");
        }
        List<String> columns = new ArrayList<>(selected);
        for (int i = 0; i < edit.columns().size(); i++)
            columns.set(i, edit.columns().get(i).text());
        checkNames(columns);
        ViewDefinition view = new ViewDefinition(
                name,
                edit.query().text(),
                binding.dialect().id(),
                binding.zone().getId(),
                List.copyOf(selected),
                List.copyOf(columns),
                binding.namesRead(),
                edit.materialized());
        return new Command.CreateView(view, edit.ifAbsent(), edit.replaces());
    }

    Command drop(Edit.Drop edit) {
        Command.Kind kind = edit.materialized()
                ? Command.Kind.MATERIALIZED_VIEW
                : edit.views() ? Command.Kind.VIEW : Command.Kind.TABLE;
        return new Command.Drop(
                kind, Exprs.map(edit.names(), new TableNames(binding)::own), edit.ifPresent(), edit.cascades());
    }

    Command alter(Edit.Alter edit) {
        return new Command.Alter(
                new TableNames(binding).own(edit.name()), edit.ifPresent(), Exprs.map(edit.steps(), this::step));
    }

    private Command.Alteration step(Edit.Alteration step) {
        return switch (step) {
            case Edit.AddColumn(var declared, var ifAbsent) -> {
                if (declared.isKey())
                    throw new Mistake(declared.name().at(), "A key is declared when its table is created");
                ColumnDefinition column = column(declared);
                yield new Command.AddColumn(column, valueOf(column).value(), ifAbsent);
            }
            case Edit.DropColumn it -> new Command.DropColumn(it.column().text(), it.ifPresent(), it.cascades());
            case Edit.RenameColumn it ->
                new Command.RenameColumn(it.column().text(), it.to().text());
            case Edit.RenameTable it -> new Command.RenameTable(it.to().text());
        };
    }

    Command refresh(Edit.Refresh edit) {
        if (edit.name().isEmpty()) return new Command.Needless("FLUSH");
        String name = new TableNames(binding).own(edit.name());
        if (binding.tables().view(name) == null)
            throw SqlState.UNDEFINED_TABLE.error("There is no view '" + name + "'");
        return new Command.Needless("REFRESH MATERIALIZED VIEW");
    }
}
