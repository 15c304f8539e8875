package henge.query.sql;

import henge.query.function.CallContext;
import henge.query.function.Literals;
import henge.query.function.library.Functions;
import henge.query.plan.Assignment;
import henge.query.plan.Column;
import henge.query.plan.Expr;
import henge.query.plan.Exprs;
import henge.query.plan.Plan;
import henge.query.sql.Source.Member;
import henge.query.sql.syntax.Expression;
import henge.query.sql.syntax.Mistake;
import henge.segment.vector.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// The functions in a select list that give rows, such as `unnest`. They are unnested straight after FROM, side by
/// side, and each becomes a column that [#member] names.
final class SelectedRows {
    private SelectedRows() {}

    /// No written name has a zero byte.
    static String member(Expression.Call call) {
        return "\0" + call.at();
    }

    static Source addTo(Source source, List<Expression> expressions, QueryBinder queries) {
        List<Expression.Call> calls = new ArrayList<>();
        expressions.forEach(it -> collect(it, calls));
        if (calls.isEmpty()) return source;
        if (new Expression.Row(0, expressions).contains(CallBinder::isWindowed)) {
            throw new Mistake(
                    calls.getFirst().at(),
                    "A function that gives rows cannot stand beside a window function. Put it in FROM");
        }
        CallBinder binder = new CallBinder(ExpressionBinder.over(queries, source, "a function that gives rows"));
        Sizes sizes = queries.binding().sizes();
        Map<Expr, Column> elements = new LinkedHashMap<>();
        List<Member> members = new ArrayList<>(source.members());
        for (Expression.Call call : calls) {
            Expr list = Mistake.locate(call.at(), () -> binder.scalar(call));
            Column element = elements.computeIfAbsent(
                    list, _ -> new Column(call.name(), list.type().elementType()));
            members.add(new Member(List.of(), member(call), sizes.note(element, sizes.of(list)), false, true));
        }
        return new Source(unnest(source.plan(), elements), members);
    }

    private static void collect(Expression written, List<Expression.Call> calls) {
        if (written instanceof Expression.Call call && CallBinder.givesRows(call)) calls.add(call);
        else if (!CallBinder.isAggregate(written)) written.children().forEach(child -> collect(child, calls));
    }

    /// Several lists give as many rows as the longest has elements.
    private static Plan unnest(Plan rows, Map<Expr, Column> elements) {
        List<Expr> lists = List.copyOf(elements.keySet());
        if (lists.size() == 1)
            return new Plan.Unnest(
                    rows, new Assignment(elements.values().iterator().next(), lists.getFirst()));
        Expr longest = Functions.scalar("greatest")
                .call(Exprs.map(lists, it -> Functions.call("array_length", it)), CallContext.utc());
        Column index = new Column("index", Type.BIGINT);
        Expr indexes =
                Functions.inPostgres("generate_series").call(List.of(Literals.of(1), longest), CallContext.utc());
        List<Assignment> columns = Exprs.map(rows.output(), Assignment::identity);
        elements.forEach(
                (list, element) -> columns.add(new Assignment(element, Functions.call("array_ordinal", list, index))));
        return new Plan.Project(new Plan.Unnest(rows, new Assignment(index, indexes)), columns);
    }
}
