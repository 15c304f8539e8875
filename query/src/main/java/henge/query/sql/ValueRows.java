package henge.query.sql;

import com.google.common.base.Suppliers;
import henge.query.QueryException;
import henge.query.eval.Evaluators;
import henge.query.function.Casts;
import henge.query.function.Literals;
import henge.query.plan.Column;
import henge.query.plan.Expr;
import henge.query.plan.Exprs;
import henge.query.plan.Plan;
import henge.query.schema.ColumnDefinition;
import henge.query.sql.syntax.Expression;
import henge.query.sql.syntax.Mistake;
import henge.query.sql.syntax.Query;
import henge.segment.vector.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/// Binds the VALUES of an INSERT. Unlike in a query, each value is meant for a column, and its neighbours have no
/// say in its type.
record ValueRows(WriteBinder writes, List<ColumnDefinition> targets) {
    Plan bind(Query.Values values) {
        ExpressionBinder binder = ExpressionBinder.over(new QueryBinder(writes.binding()), Source.NOTHING, "VALUES");
        List<Supplier<Expr>> defaults = Exprs.map(targets, column -> Suppliers.memoize(() -> writes.defaultOf(column)));
        List<List<Expr>> rows = Exprs.map(values.rows(), row -> {
            if (row.fields().size() != targets.size()) {
                throw new Mistake(
                        row.at(), "Each row of VALUES must have " + targets.size() + " values, as the first has");
            }
            List<Expr> cells = new ArrayList<>(targets.size());
            for (Expression cell : row.fields()) {
                cells.add(
                        WriteBinder.isDefault(cell)
                                ? defaults.get(cells.size()).get()
                                : writes.valueFor(targets.get(cells.size()), cell, binder));
            }
            return cells;
        });
        List<Column> columns = new ArrayList<>();
        for (ColumnDefinition target : targets) columns.add(new Column(target.name(), settle(rows, columns.size())));
        return new Plan.Values(columns, rows);
    }

    /// Gives a column's cells one type. If they are constants that have one already, they are converted later,
    /// all at once.
    private Type settle(List<List<Expr>> rows, int position) {
        Set<Type> types = new HashSet<>();
        boolean constant = true;
        for (List<Expr> row : rows) {
            constant &= row.get(position) instanceof Expr.Literal;
            if (!Literals.isNull(row.get(position))) types.add(row.get(position).type());
        }
        ColumnDefinition target = targets.get(position);
        boolean alike = constant && types.size() == 1;
        Type type = alike ? types.iterator().next() : target.type();
        for (int row = 0; row < rows.size(); row++) {
            Expr cell = rows.get(row).get(position);
            rows.get(row).set(position, alike ? Casts.cast(cell, type) : converted(cell, target, row));
        }
        return type;
    }

    private Expr converted(Expr cell, ColumnDefinition target, int row) {
        try {
            Expr value = Assignments.convert(cell, target, writes.binding());
            return Exprs.contains(value, Expr.Subquery.class::isInstance)
                    ? value
                    : new Expr.Literal(target.type(), Evaluators.constant(value));
        } catch (QueryException e) {
            throw e.inCell(row + 1L, target.name());
        }
    }
}
