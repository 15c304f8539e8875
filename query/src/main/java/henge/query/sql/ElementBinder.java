package henge.query.sql;

import henge.query.function.Coercions;
import henge.query.function.Lists;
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
import henge.query.sql.syntax.Relation;
import henge.query.sql.syntax.Relation.Unnest;
import java.util.List;

/// Binds UNNEST, and the other functions in FROM that give rows. Each sees the rows to its left, and repeats them once
/// for each element. Only the new columns are named in what is returned.
record ElementBinder(QueryBinder queries) {
    static boolean takes(Relation relation) {
        return relation instanceof Unnest
                || (relation instanceof Relation.Called called && !FromFunctions.isWindowing(called));
    }

    /// @param keepsEmpty whether a row without elements is kept, with a null
    Source bind(Source input, Relation relation, boolean keepsEmpty) {
        if (relation instanceof Unnest unnest) return unnest(input, unnest, keepsEmpty);
        Relation.Called called = (Relation.Called) relation;
        return queries.binding().step(called.call().at(), () -> {
            FromFunctions functions = new FromFunctions(queries);
            if (!keepsEmpty && functions.series(called, input) instanceof Source series) {
                return input.equals(Source.NOTHING)
                        ? series
                        : new Source(input.beside(series).plan(), series.members());
            }
            return walk(
                    input,
                    functions.elements(called.call(), input),
                    called.call().name(),
                    called.withOrdinality(),
                    keepsEmpty);
        });
    }

    private Source unnest(Source input, Unnest unnest, boolean keepsEmpty) {
        // UNNEST(MV_TO_ARRAY(x)) explodes as grouping does, and that is how the plan unnests a cell.
        Expression written = unnest.list();
        if (written instanceof Expression.Call call
                && call.name().equals("mv_to_array")
                && call.arguments().size() == 1) {
            return unnest(input, new Unnest(call.arguments().getFirst(), unnest.withOrdinality()), true);
        }
        Expr list = ExpressionBinder.over(queries, input, "UNNEST").value(written);
        if (!keepsEmpty && list.type().element() == null && !Literals.isNull(list)) {
            throw new Mistake(
                    written.at(),
                    "UNNEST takes an array, such as MV_TO_ARRAY(x), and this is " + Coercions.name(list.type()));
        }
        return walk(
                input,
                list,
                queries.binding().isPostgres() ? "unnest" : Dialect.DRUID.valuesColumn(0),
                unnest.withOrdinality(),
                keepsEmpty);
    }

    private Source walk(Source input, Expr list, String name, boolean withOrdinality, boolean keepsEmpty) {
        Expr walked = withOrdinality ? Functions.call("array_ordinals", list) : list;
        walked = keepsEmpty || list.type().isMulti() ? Lists.asCell(walked) : Lists.asList(walked);
        Column element = new Column("element", walked.type().elementType());
        Plan plan = new Plan.Unnest(input.plan(), new Assignment(element, walked));
        Column value = withOrdinality ? new Column("element", Lists.elementType(list)) : element;
        queries.binding().sizes().copy(List.of(list), List.of(value));
        if (!withOrdinality) return new Source(plan, List.of(new Member(name, value)));
        List<Assignment> columns = Exprs.map(plan.output(), Assignment::identity);
        columns.add(new Assignment(value, Functions.call("array_ordinal", list, element)));
        String ordinality = queries.binding().isPostgres() ? "ordinality" : "ORDINALITY";
        return new Source(
                new Plan.Project(plan, columns), List.of(new Member(name, value), new Member(ordinality, element)));
    }
}
