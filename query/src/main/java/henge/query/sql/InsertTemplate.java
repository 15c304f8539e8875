package henge.query.sql;

import henge.query.function.postgres.StrictCasts;
import henge.query.plan.Expr;
import henge.query.plan.Plan;
import henge.query.plan.Table;
import henge.query.plan.Tables;
import henge.query.schema.ColumnDefinition;
import henge.query.sql.syntax.Edit;
import henge.query.sql.syntax.Expression;
import henge.query.sql.syntax.Identifier;
import henge.query.sql.syntax.Query;
import henge.segment.Field;
import henge.segment.Slice;
import henge.segment.vector.Batch;
import henge.segment.vector.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// An INSERT whose rows differ only in their parameters, so that any number of them can come as columns.
public final class InsertTemplate {
    private final Edit.Insert edit;
    private final List<Expression> cells;
    private final int width;

    private InsertTemplate(Edit.Insert edit, List<Expression> cells, int width) {
        this.edit = edit;
        this.cells = cells;
        this.width = width;
    }

    /// That of `COPY table (columns) FROM`, with one parameter for each of its [#targets].
    public static InsertTemplate ofColumns(List<Identifier> table, List<Identifier> columns) {
        return new InsertTemplate(new Edit.Insert(new Edit.Target(table, null), columns, null, null), List.of(), 0);
    }

    /// Null unless all parameters stand in VALUES, bare or cast, and each row has the next ones in the first's places.
    static @Nullable InsertTemplate of(Edit.Insert edit, int parameterCount) {
        if (!(edit.rows() instanceof Query.Values(var _, var rows))
                || parameterCount == 0
                || parameterCount % rows.size() != 0) return null;
        if (edit.onConflict() instanceof Edit.OnConflict clause && !isConstant(clause)) return null;
        int width = parameterCount / rows.size();
        List<Expression> first = rows.getFirst().fields();
        for (int row = 0; row < rows.size(); row++) {
            List<Expression> cells = rows.get(row).fields();
            if (cells.size() != first.size()) return null;
            for (int i = 0; i < cells.size(); i++) {
                boolean fits = rows.size() == 1
                        ? isPlain(cells.get(i))
                        : repeats(first.get(i), cells.get(i), row * width, width);
                if (!fits) return null;
            }
        }
        return new InsertTemplate(edit, first, width);
    }

    private static boolean isConstant(Edit.OnConflict clause) {
        return clause.settings().stream().allMatch(it -> isConstant(it.value()))
                && (clause.where() == null || isConstant(clause.where()));
    }

    /// A subquery would have to see the rows of earlier executions.
    private static boolean isConstant(Expression cell) {
        return !cell.contains(it -> it instanceof Expression.Parameter
                || it instanceof Expression.Subquery
                || it instanceof Expression.Exists
                || it instanceof Expression.Any
                || it instanceof Expression.ArrayOfRows);
    }

    private static boolean isPlain(Expression cell) {
        return cell instanceof Expression.Parameter
                || (cell instanceof Expression.Cast cast ? isPlain(cast.value()) : isConstant(cell));
    }

    private static boolean repeats(Expression first, Expression cell, int offset, int width) {
        return first instanceof Expression.Parameter model
                && cell instanceof Expression.Parameter it
                && model.index() < width
                && it.index() == model.index() + offset;
    }

    /// The parameters of one row.
    public int width() {
        return width;
    }

    /// Whether each row counts as written, so that an execution can be answered before it is carried out.
    public boolean countsEveryRow() {
        return !(edit.onConflict() instanceof Edit.OnConflict clause)
                || (!clause.settings().isEmpty() && clause.where() == null);
    }

    /// The columns that it names or, if it names none, all.
    ///
    /// @param text the statement, here and below, for placing a mistake
    public List<ColumnDefinition> targets(String text, SqlOptions options, Tables tables) {
        return Prepared.placing(
                text,
                null,
                () -> new WriteBinder(new Binding(tables, ExternalData.REFUSED, options, Parameters.NONE))
                        .targets(edit));
    }

    /// @param rows a column for each parameter, in arrays that stay as they are
    /// @param firstRow the number by which messages call the first of them
    public Command.Insert bind(
            String text, List<Type> types, Batch rows, long firstRow, SqlOptions options, Tables tables) {
        return Prepared.placing(text, null, () -> bind(types, rows, firstRow, options, tables));
    }

    Command.Insert bind(List<Type> types, Batch rows, long firstRow, SqlOptions options, Tables tables) {
        List<Field> fields = IntStream.range(0, types.size())
                .mapToObj(i -> new Field("$" + (i + 1), types.get(i)))
                .toList();
        Plan.Scan scan = Plan.Scan.of(new Table("VALUES", fields, List.of(Slice.of(fields, rows))));
        Binding binding = new Binding(
                tables,
                ExternalData.REFUSED,
                options,
                (index, _) -> scan.columns().get(index));
        WriteBinder writes = new WriteBinder(binding);
        if (cells.isEmpty()) return writes.insert(edit, scan, scan.columns(), firstRow);
        List<ColumnDefinition> targets = writes.targets(edit, cells.size());
        ExpressionBinder binder = ExpressionBinder.over(new QueryBinder(binding), Source.NOTHING, "VALUES");
        List<Expr> values = new ArrayList<>();
        for (Expression cell : cells) {
            // What was a typed literal fails on bad text in either dialect, where Druid's cast would give null.
            values.add(
                    cell instanceof Expression.Cast cast && !binding.isPostgres()
                            ? StrictCasts.cast(
                                    binder.value(cast.value()), Types.of(cast.type(), Dialect.DRUID), options.zone())
                            : writes.valueFor(targets.get(values.size()), cell, binder));
        }
        return writes.insert(edit, scan, values, firstRow);
    }
}
