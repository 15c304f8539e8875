package henge.query.sql;

import henge.query.function.Literals;
import henge.query.plan.Column;
import henge.query.plan.Comparison;
import henge.query.plan.Expr;
import henge.query.plan.Exprs;
import henge.query.plan.Plan;
import henge.query.plan.Plans;
import henge.query.plan.SortKey;
import henge.query.plan.WindowCall;
import henge.query.sql.syntax.Expression;
import henge.query.sql.syntax.Expression.SortItem;
import henge.query.sql.syntax.Mistake;
import henge.query.sql.syntax.Query;
import henge.segment.vector.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Binds one SELECT with its ORDER BY and LIMIT.
///
/// All clauses are bound first, since any of them may add an aggregate or a window. Then the plan is stacked up in the
/// order in which SQL evaluates them. The select list comes last, so it is computed only for the rows that are
/// returned.
final class SelectBinder {
    private final QueryBinder queries;
    private final Query.Select select;
    private Source source;
    private final SelectList items;
    private final Windows windows;

    SelectBinder(QueryBinder queries, Query.Select select, Source source) {
        this.queries = queries;
        this.select = select;
        this.source = source;
        this.items = new SelectList(select.items(), source, queries.binding().dialect());
        this.windows = new Windows(queries.binding(), select.windows());
    }

    Output bind(Query.@Nullable Ordered ordered) {
        List<SortItem> orderBy = ordered == null ? List.of() : ordered.orderBy();
        if (queries.binding().isPostgres()) source = SelectedRows.addTo(source, mayGiveRows(orderBy), queries);
        ExpressionBinder rows = ExpressionBinder.over(queries, source, "WHERE");
        Grouping grouping = isAggregated(orderBy) ? Grouping.of(select.groupBy(), items, rows.in("GROUP BY")) : null;
        ExpressionBinder groups = rows.in("HAVING").after(grouping);
        ExpressionBinder results = groups.in("SELECT").with(windows);

        List<Expr> where = new ArrayList<>();
        List<Expr> qualify = new ArrayList<>();
        for (Expression condition : conjuncts(select.where())) {
            if (condition.contains(CallBinder::isWindowed)) qualify.add(results.filter(condition));
            else where.add(rows.filter(condition));
        }
        List<Expr> having = Exprs.map(conjuncts(select.having()), groups.seeing(items)::filter);
        qualify.addAll(Exprs.map(conjuncts(select.qualify()), results.seeing(items)::filter));
        Grouping distinct = select.distinct() ? Grouping.distinct(items, results) : null;
        ExpressionBinder output =
                distinct == null ? results : rows.in("SELECT DISTINCT").after(distinct);
        List<Expr> values = Exprs.map(items.values(), output::value);
        List<SortKey> order = Exprs.map(orderBy, item -> sortKey(item, output));

        List<Expr> distinctOn = Exprs.map(select.distinctOn(), key -> sortValue(key, output));
        Plan plan = Plans.filter(source.plan(), where);
        if (grouping != null) plan = Plans.filter(grouping.over(plan), having);
        plan = Plans.filter(windows.over(plan), qualify);
        if (distinct != null) plan = distinct.over(plan);
        if (!distinctOn.isEmpty()) plan = firstOfEach(plan, distinctOn, order);
        if (!order.isEmpty()) plan = new Plan.Sort(plan, order);
        Output result = Output.project(ordered == null ? plan : limit(plan, ordered), values, items.names());
        queries.binding().sizes().copy(values, result.plan().output());
        return result;
    }

    private List<Expression> mayGiveRows(List<SortItem> orderBy) {
        List<Expression> all = new ArrayList<>(items.values());
        for (Query.Grouping element : select.groupBy()) if (element instanceof Query.Keys(var keys)) all.addAll(keys);
        for (SortItem item : orderBy) all.add(item.key());
        return all;
    }

    /// DISTINCT ON.
    private static Plan firstOfEach(Plan rows, List<Expr> keys, List<SortKey> order) {
        Column number = new Column("row_number", Type.BIGINT);
        Plan numbered = new Plan.Window(
                rows,
                keys,
                order,
                List.of(new Plan.WindowColumn(number, new WindowCall.Ranking(WindowCall.Rank.ROW_NUMBER))));
        return new Plan.Filter(numbered, new Expr.Compare(Comparison.EQUAL, number, Literals.of(1)));
    }

    private boolean isAggregated(List<SortItem> orderBy) {
        if (!select.groupBy().isEmpty() || select.having() != null) return true;
        List<Expression> later = new ArrayList<>(items.values());
        later.addAll(conjuncts(select.qualify()));
        for (SortItem item : orderBy) later.add(item.key());
        for (Query.NamedWindow named : select.windows()) {
            later.addAll(named.window().keys());
        }
        return new Expression.Row(select.at(), later).contains(CallBinder::isAggregate);
    }

    private static List<Expression> conjuncts(@Nullable Expression condition) {
        if (!(condition instanceof Expression.And and)) return condition == null ? List.of() : List.of(condition);
        List<Expression> all = new ArrayList<>();
        for (Expression operand : and.operands()) all.addAll(conjuncts(operand));
        return all;
    }

    private SortKey sortKey(SortItem item, ExpressionBinder output) {
        return queries.binding().dialect().sortKey(sortValue(item.key(), output), item);
    }

    /// In PostgreSQL only a bare name is an alias ahead of a column. Within an expression it is the other way round.
    private Expr sortValue(Expression key, ExpressionBinder output) {
        Expression item = items.numbered(key);
        if (item == null) item = items.named(key);
        return item != null ? output.value(item) : output.seeing(items).value(key);
    }

    private Plan limit(Plan plan, Query.Ordered ordered) {
        if (ordered.limit() == null && ordered.offset() == null) return plan;
        return new Plan.Limit(
                plan, count(ordered.offset(), "OFFSET", 0), count(ordered.limit(), "LIMIT", Plan.Limit.ALL));
    }

    private long count(@Nullable Expression written, String clause, long absent) {
        if (written == null) return absent;
        Expr count = ExpressionBinder.over(queries, Source.NOTHING, clause).valueAs(written, Type.BIGINT, 0);
        if (queries.binding().isPostgres() && Literals.isNull(count)) return absent;
        return Mistake.locate(written.at(), () -> Literals.whole(count, 0, clause));
    }
}
