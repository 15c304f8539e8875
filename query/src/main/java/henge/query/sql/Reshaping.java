package henge.query.sql;

import henge.query.function.Literals;
import henge.query.function.Predicates;
import henge.query.plan.Assignment;
import henge.query.plan.Column;
import henge.query.plan.Expr;
import henge.query.plan.Exprs;
import henge.query.plan.Plan;
import henge.query.sql.Source.Member;
import henge.query.sql.syntax.Expression;
import henge.query.sql.syntax.Expression.Call;
import henge.query.sql.syntax.Expression.Clauses;
import henge.query.sql.syntax.Identifier;
import henge.query.sql.syntax.Mistake;
import henge.query.sql.syntax.Query;
import henge.query.sql.syntax.Query.Labelled;
import henge.query.sql.syntax.Relation;
import henge.segment.vector.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;

/// PIVOT and UNPIVOT of one input.
record Reshaping(QueryBinder queries, Source input) {
    /// A GROUP BY of the columns that the clause does not mention, with a filtered aggregate for each label.
    Source pivot(Relation.Pivot pivot) {
        List<Expression> keys = Exprs.map(pivot.keys(), key -> new Expression.Name(key.at(), List.of(key)));
        List<Expression> mentions = new ArrayList<>(keys);
        pivot.measures().forEach(measure -> mentions.add(measure.value()));
        Expression mentioned = new Expression.Row(pivot.at(), mentions);
        List<Expression> groups = new ArrayList<>();
        for (int i = 0; i < input.members().size(); i++) {
            Member member = input.members().get(i);
            boolean used =
                    mentioned.contains(it -> it instanceof Expression.Name name && member.equals(input.find(name)));
            if (!used && !member.hidden()) groups.add(new Expression.Field(pivot.at(), i));
        }
        List<Query.Item> items = Exprs.map(groups, group -> new Labelled(group, null));
        for (Labelled label : pivot.labels()) {
            Expression test = new Expression.Comparison(
                    label.value().at(), "=", new Expression.Row(pivot.at(), keys), label.value());
            for (Labelled measure : pivot.measures()) {
                items.add(new Labelled(filtered(measure.value(), test), name(label, measure)));
            }
        }
        Query.Select select = Query.Select.of(pivot.at(), items, List.of(new Query.Keys(groups)));
        return new SelectBinder(queries, select, input).bind(null).asSource();
    }

    private static Expression filtered(Expression measure, Expression test) {
        if (!(measure instanceof Call call && CallBinder.isAggregate(call))) {
            throw new Mistake(measure.at(), "PIVOT needs an aggregate here");
        }
        Clauses own = call.clauses();
        Expression filter = own.filter() == null ? test : new Expression.And(test.at(), List.of(own.filter(), test));
        return new Call(
                call.at(), call.name(), call.arguments(), new Clauses(own.distinct(), own.orderBy(), filter, null));
    }

    private static Identifier name(Labelled label, Labelled measure) {
        String name = label.alias() != null
                ? label.alias().text()
                : String.join("_", Exprs.map(label.value().fields(), Reshaping::spelling));
        return new Identifier(
                label.value().at(),
                measure.alias() == null ? name : name + "_" + measure.alias().text(),
                true);
    }

    private static String spelling(Expression label) {
        if (!(label instanceof Expression.Literal literal)) {
            throw new Mistake(label.at(), "This value needs a name: add AS");
        }
        return literal.value() instanceof String text ? "'" + text + "'" : String.valueOf(literal.value());
    }

    /// Repeats each row for each group of columns, and picks that group's values.
    Source unpivot(Relation.Unpivot unpivot) {
        List<Member> members = new ArrayList<>(input.visible());
        for (Relation.Group group : unpivot.groups()) {
            if (group.columns().size() != unpivot.values().size()) {
                throw new Mistake(
                        group.columns().getFirst().at(),
                        "UNPIVOT needs " + unpivot.values().size() + " columns here");
            }
            members.removeAll(Exprs.map(group.columns(), input::get));
        }
        Column index = new Column("group", Type.BIGINT);
        members.add(new Member(unpivot.label().text(), pick(index, Exprs.map(unpivot.groups(), this::label))));
        List<Expr> present = new ArrayList<>();
        for (int i = 0; i < unpivot.values().size(); i++) {
            int position = i;
            Expr value = pick(
                    index,
                    Exprs.map(
                            unpivot.groups(),
                            it -> input.get(it.columns().get(position)).value()));
            members.add(new Member(unpivot.values().get(i).text(), value));
            present.add(new Expr.Not(new Expr.IsNull(value)));
        }
        Expr indexes = new Expr.Literal(
                Type.array(Type.BIGINT),
                LongStream.range(0, unpivot.groups().size()).boxed().toList());
        Plan plan = new Plan.Unnest(input.plan(), new Assignment(index, indexes));
        if (!unpivot.includeNulls()) plan = new Plan.Filter(plan, Exprs.or(present));
        return Output.project(plan, Exprs.map(members, Member::value), Exprs.map(members, Member::name))
                .asSource();
    }

    private Expr label(Relation.Group group) {
        return group.label() == null
                ? Literals.of(String.join("_", Exprs.map(group.columns(), Identifier::text)))
                : ExpressionBinder.over(queries, Source.NOTHING, "UNPIVOT").value(group.label());
    }

    private Expr pick(Column index, List<Expr> values) {
        return Predicates.byIndex(index, values, queries.binding().zone());
    }
}
