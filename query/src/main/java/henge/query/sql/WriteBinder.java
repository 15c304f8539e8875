package henge.query.sql;

import static java.util.Objects.requireNonNull;

import henge.query.QueryException;
import henge.query.SqlState;
import henge.query.function.Literals;
import henge.query.function.Spelling;
import henge.query.plan.Column;
import henge.query.plan.Expr;
import henge.query.plan.Exprs;
import henge.query.plan.Plan;
import henge.query.plan.Plans;
import henge.query.plan.Tables;
import henge.query.scan.RowIds;
import henge.query.schema.ColumnDefinition;
import henge.query.schema.TableDefinition;
import henge.query.sql.syntax.Edit;
import henge.query.sql.syntax.Expression;
import henge.query.sql.syntax.Identifier;
import henge.query.sql.syntax.Mistake;
import henge.query.sql.syntax.Query;
import henge.segment.Slice;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Binds INSERT, UPDATE and DELETE.
record WriteBinder(Binding binding) {
    /// The table that is written.
    private record Target(String name, List<String> qualifier, TableDefinition definition) {
        ColumnDefinition column(int position) {
            return definition.columns().get(position);
        }

        List<String> names() {
            return Exprs.map(definition.columns(), ColumnDefinition::name);
        }

        List<Integer> positions(List<Identifier> columns) {
            Set<Integer> positions = new LinkedHashSet<>();
            for (Identifier column : columns) {
                String name = column.text();
                int position = definition.indexOf(name.equals(Slice.TIME) ? definition.time() : name);
                if (position < 0)
                    throw new Mistake(
                            column.at(),
                            SqlState.UNDEFINED_COLUMN,
                            "There is no column '" + column + "'" + Spelling.hint(name, names()));
                if (!positions.add(position))
                    throw new Mistake(column.at(), "The column '" + column + "' is named twice");
            }
            return List.copyOf(positions);
        }
    }

    private Target target(Edit.Target written) {
        String name = new TableNames(binding).own(written.name());
        TableDefinition definition = binding.tables().definition(name);
        int at = written.name().getLast().at();
        if (binding.tables().view(name) != null)
            throw new Mistake(
                    at, SqlState.WRONG_OBJECT_TYPE, "'" + name + "' is a view. Write to the table that it reads");
        if (definition == null) throw new TableNames(binding).unknown(Tables.DEFAULT_SCHEMA, name, at);
        List<String> qualifier = written.alias() == null
                ? new TableNames(binding).qualifier(Tables.DEFAULT_SCHEMA, name)
                : List.of(written.alias().text());
        return new Target(name, qualifier, definition);
    }

    Command.Insert insert(Edit.Insert edit) {
        Plan rows = switch (edit.rows()) {
            case null -> Source.NOTHING.plan();
            case Query.Values values ->
                new ValueRows(
                                this,
                                targets(edit, values.rows().getFirst().fields().size()))
                        .bind(values);
            default -> new QueryBinder(binding).bind(edit.rows()).plan();
        };
        return insert(edit, rows, rows.output(), 1);
    }

    List<ColumnDefinition> targets(Edit.Insert edit) {
        return targets(
                edit,
                edit.columns().isEmpty()
                        ? target(edit.target()).names().size()
                        : edit.columns().size());
    }

    /// The columns that rows of this width are for.
    List<ColumnDefinition> targets(Edit.Insert edit, int width) {
        Target target = target(edit.target());
        return Exprs.map(positions(edit, target, width), target::column);
    }

    /// A value that is written for a column, before it is converted. Text stays text, so that a bad one is told by its
    /// row.
    Expr valueFor(ColumnDefinition column, Expression written, ExpressionBinder binder) {
        if (isDefault(written)) return defaultOf(column);
        return written instanceof Expression.Parameter
                ? binder.valueAs(written, column.type(), column.size())
                : binder.exactValue(written);
    }

    /// As if the statement had `given`, of each of `rows`, in the place of its own values.
    Command.Insert insert(Edit.Insert edit, Plan rows, List<? extends Expr> given, long firstRow) {
        Target target = target(edit.target());
        List<Integer> positions = positions(edit, target, given.size());
        List<Expr> values = new ArrayList<>();
        for (ColumnDefinition column : target.definition().columns()) {
            int index = positions.indexOf(values.size());
            values.add(index < 0 ? defaultOf(column) : convert(given.get(index), column));
        }
        Command.OnConflict onConflict = edit.onConflict() == null ? null : onConflict(edit.onConflict(), target);
        return new Command.Insert(target.name(), target.definition(), rows, values, onConflict, firstRow);
    }

    /// The columns that the rows give. If they are not named, they are the table's first.
    private static List<Integer> positions(Edit.Insert edit, Target target, int width) {
        int expected = edit.columns().isEmpty()
                ? target.definition().columns().size()
                : edit.columns().size();
        if (width > expected || (width < expected && !edit.columns().isEmpty())) {
            throw new Mistake(
                    edit.target().name().getLast().at(),
                    "The rows have " + width + " values for " + expected + " columns");
        }
        return edit.columns().isEmpty() ? IntStream.range(0, width).boxed().toList() : target.positions(edit.columns());
    }

    Expr convert(Expr value, ColumnDefinition column) {
        try {
            return Assignments.convert(value, column, binding);
        } catch (QueryException e) {
            throw SqlState.DATATYPE_MISMATCH.error("Column '" + column.name() + "': " + e.getMessage());
        }
    }

    Expr defaultOf(ColumnDefinition column) {
        if (column.defaultValue() == null) return Literals.nullOf(column.type());
        Binding own = new Binding(
                binding.tables(),
                ExternalData.REFUSED,
                binding.options().in(Dialect.of(column.defaultDialect())),
                Parameters.NONE);
        Query.Values row = (Query.Values) requireNonNull(
                own.dialect().parse("VALUES (" + column.defaultValue() + "\n)").query());
        Expr value = ExpressionBinder.over(new QueryBinder(own), Source.NOTHING, "DEFAULT")
                .exactValue(row.rows().getFirst());
        if (Exprs.contains(value, Expr.Subquery.class::isInstance))
            throw QueryException.invalid("A DEFAULT cannot have a subquery");
        return convert(value, column);
    }

    /// Whether it is the bare word DEFAULT.
    static boolean isDefault(Expression written) {
        return written instanceof Expression.Name(var _, var parts)
                && parts.size() == 1
                && !parts.getFirst().quoted()
                && parts.getFirst().lowerCase().equals("default");
    }

    private Command.@Nullable OnConflict onConflict(Edit.OnConflict clause, Target target) {
        List<String> key = target.definition().key();
        if (key.isEmpty() && clause.key().isEmpty() && clause.settings().isEmpty()) return null;
        if (key.isEmpty()
                || !(clause.key().isEmpty()
                        || Set.copyOf(Exprs.map(clause.key(), Identifier::text)).equals(Set.copyOf(key)))) {
            throw new Mistake(
                    clause.at(),
                    "ON CONFLICT needs the table's PRIMARY KEY"
                            + (key.isEmpty() ? ", and it has none" : ", which is " + key));
        }
        Source existing = row(target, target.qualifier());
        Source proposed = row(target, List.of("excluded"));
        List<Source.Member> members = new ArrayList<>(existing.members());
        for (Source.Member it : proposed.members()) {
            members.add(new Source.Member(it.table(), it.name(), it.value(), true));
            members.add(new Source.Member(List.of("EXCLUDED"), it.name(), it.value(), true));
        }
        ExpressionBinder both =
                ExpressionBinder.over(new QueryBinder(binding), new Source(existing.plan(), members), "ON CONFLICT");
        List<Expr> values = settings(clause.settings(), target, existing.plan().output(), both);
        Expr condition = clause.where() != null
                ? both.filter(clause.where())
                : Literals.of(!clause.settings().isEmpty());
        if (Stream.concat(values.stream(), Stream.of(condition))
                .anyMatch(it -> Exprs.contains(it, Expr.Subquery.class::isInstance))) {
            throw new Mistake(clause.at(), "ON CONFLICT cannot have a subquery");
        }
        Set<Integer> taken = IntStream.range(0, values.size())
                .filter(at ->
                        values.get(at).equals(convert(proposed.plan().output().get(at), target.column(at))))
                .boxed()
                .collect(Collectors.toSet());
        for (String name : key) {
            int position = target.definition().indexOf(name);
            if (!taken.contains(position)
                    && !values.get(position).equals(existing.plan().output().get(position))) {
                throw new Mistake(clause.at(), "ON CONFLICT cannot change the key's column '" + name + "'");
            }
        }
        return new Command.OnConflict(existing.plan().output(), proposed.plan().output(), condition, values, taken);
    }

    private static Source row(Target target, List<String> qualifier) {
        List<Column> columns = Exprs.map(target.definition().columns(), it -> new Column(it.name(), it.type()));
        return Source.of(new Plan.Values(columns, List.of()), qualifier, target.names());
    }

    Command modify(Edit.Modify edit) {
        Target target = target(edit.target());
        Plan.Scan scan =
                Plan.Scan.of(RowIds.addTo(requireNonNull(binding.tables().find(Tables.DEFAULT_SCHEMA, target.name()))));
        QueryBinder queries = new QueryBinder(binding);
        Source source = Source.of(scan, target.qualifier(), target.names()).withTime(scan);
        if (edit.others() != null) source = source.beside(new RelationBinder(queries).bind(edit.others()));
        ExpressionBinder rows = ExpressionBinder.over(queries, source, "WHERE");
        Plan chosen = Plans.filter(
                source.plan(), edit.where() == null ? List.of() : Exprs.conjuncts(rows.filter(edit.where())));
        List<Column> old = scan.columns().subList(0, scan.columns().size() - 1);
        List<Expr> values =
                edit.settings().isEmpty() ? List.of() : settings(edit.settings(), target, old, rows.in("SET"));
        return new Command.Modify(
                target.name(),
                chosen,
                scan.columns().getLast(),
                values,
                Exprs.map(
                        target.positions(Exprs.map(edit.settings(), Edit.Setting::column)),
                        at -> target.column(at).name()));
    }

    /// The row that `old` becomes.
    private List<Expr> settings(List<Edit.Setting> settings, Target target, List<Column> old, ExpressionBinder binder) {
        List<Expr> values = new ArrayList<>(old);
        List<Integer> positions = target.positions(Exprs.map(settings, Edit.Setting::column));
        for (int i = 0; i < settings.size(); i++) {
            ColumnDefinition column = target.column(positions.get(i));
            Expression written = settings.get(i).value();
            Expr value = valueFor(column, written, binder);
            values.set(positions.get(i), Mistake.locate(written.at(), () -> convert(value, column)));
        }
        return values;
    }
}
