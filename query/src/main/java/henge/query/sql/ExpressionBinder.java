package henge.query.sql;

import henge.query.QueryException;
import henge.query.SqlState;
import henge.query.function.Casts;
import henge.query.function.Coercions;
import henge.query.function.Decimals;
import henge.query.function.Lists;
import henge.query.function.MultiValues;
import henge.query.function.Predicates;
import henge.query.function.postgres.ListFunctions;
import henge.query.plan.Comparison;
import henge.query.plan.Expr;
import henge.query.plan.Exprs;
import henge.query.plan.SortKey;
import henge.query.sql.syntax.Expression;
import henge.query.sql.syntax.Expression.Name;
import henge.query.sql.syntax.Identifier;
import henge.query.sql.syntax.Mistake;
import henge.segment.vector.Type;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// Binds the expressions of one clause.
///
/// @param clause names the place, for saying what may not stand there
/// @param grouping if set, the expressions are of groups, and may use only keys and aggregates
/// @param windows takes window functions, where they are allowed
/// @param aliases the selected items that a name may stand for, ahead of columns
/// @param caseFilters whether the conditions of a CASE are filters on the row, as they are in a numeric aggregate
record ExpressionBinder(
        QueryBinder queries,
        Source source,
        String clause,
        @Nullable Grouping grouping,
        @Nullable Windows windows,
        SelectList aliases,
        boolean caseFilters) {
    static ExpressionBinder over(QueryBinder queries, Source source, String clause) {
        return new ExpressionBinder(queries, source, clause, null, null, SelectList.EMPTY, false);
    }

    ExpressionBinder in(String place) {
        return new ExpressionBinder(queries, source, place, grouping, windows, aliases, caseFilters);
    }

    ExpressionBinder after(@Nullable Grouping groups) {
        return new ExpressionBinder(queries, source, clause, groups, windows, aliases, caseFilters);
    }

    ExpressionBinder with(@Nullable Windows allowed) {
        return new ExpressionBinder(queries, source, clause, grouping, allowed, aliases, caseFilters);
    }

    ExpressionBinder seeing(SelectList items) {
        return new ExpressionBinder(queries, source, clause, grouping, windows, items, caseFilters);
    }

    ExpressionBinder filteringCases(boolean filters) {
        return new ExpressionBinder(queries, source, clause, grouping, windows, aliases, filters);
    }

    Binding binding() {
        return queries.binding();
    }

    /// An expression as a value. If it uses multi-value cells element by element, it is one itself.
    Expr value(Expression written) {
        return bind(written, false);
    }

    /// A value that is to be stored. A literal keeps all its digits.
    Expr exactValue(Expression written) {
        return exactly(written, value(written));
    }

    /// An expression as a condition on a row, of which it only matters whether it is true.
    Expr filter(Expression written) {
        return dropUnknown(condition(written, true));
    }

    /// Values that are used together. Beside a DECIMAL, a literal with a point is exact.
    List<Expr> values(List<Expression> written) {
        // A plain loop, as this is on the stack once for each level of an expression.
        List<Expr> values = new ArrayList<>(written.size());
        for (Expression each : written) values.add(bind(each, false));
        keepDigits(written, values);
        return values;
    }

    void keepDigits(List<Expression> written, List<Expr> values) {
        for (Expr value : values) {
            if (value.type().single().kind() != Type.Kind.DECIMAL) continue;
            for (int i = 0; i < values.size(); i++) values.set(i, exactly(written.get(i), values.get(i)));
            break;
        }
    }

    /// A value where one of this type is wanted, which in PostgreSQL is what `'text'` or a parameter then is.
    Expr valueAs(Expression written, Type type, int size) {
        return binding().isPostgres() ? new PostgresTyping(this).as(written, type, size) : value(written);
    }

    private List<Expr> alike(List<Expression> written) {
        return binding().isPostgres() ? new PostgresTyping(this).alike(written) : values(written);
    }

    List<SortKey> sortKeys(List<Expression.SortItem> items) {
        return Exprs.map(items, item -> binding().dialect().sortKey(value(item.key()), item));
    }

    /// @param ofRow whether each predicate is settled for the row, by any element, before AND, OR and NOT apply
    private Expr condition(Expression written, boolean ofRow) {
        Expr condition = written.children().isEmpty() ? valueAs(written, Type.BOOLEAN, 0) : bind(written, ofRow);
        Type type = condition.type().single();
        if (!type.equals(Type.BOOLEAN) && !type.equals(Type.NULL)) {
            throw new Mistake(
                    written.at(),
                    SqlState.DATATYPE_MISMATCH,
                    "A condition is needed here, and this is " + Coercions.name(type));
        }
        condition = Casts.cast(condition, Type.BOOLEAN);
        return ofRow ? MultiValues.any(condition) : condition;
    }

    private Expr bind(Expression written, boolean ofRow) {
        return binding().step(written.at(), () -> {
            Expr key = grouping == null ? null : grouping.match(written);
            if (key != null) return key;
            // Long chains are of calls, and go round the large stack frame of the general way.
            return written instanceof Expression.Call call ? new CallBinder(this).bind(call) : compute(written, ofRow);
        });
    }

    private Expr compute(Expression written, boolean ofRow) {
        ZoneId zone = binding().zone();
        return switch (written) {
            case Name name -> name(name);
            case Expression.Field field -> member(source.members().get(field.index()));
            case Expression.Literal literal -> new ValueTyping(this).literal(literal.value());
            case Expression.TypedLiteral literal -> new ValueTyping(this).typedLiteral(literal);
            case Expression.Parameter parameter -> binding().parameter(parameter.index());
            case Expression.Call call -> new CallBinder(this).bind(call);
            case Expression.Cast cast -> new ValueTyping(this).cast(cast);
            case Expression.AnyElement any -> anyElement(any);
            case Expression.ArrayOfRows array -> subqueries().array(array.query());
            case Expression.Case choice -> choice(choice.parts());
            case Expression.And and -> MultiValues.map(conditions(and.operands(), ofRow), Exprs::and);
            case Expression.Or or -> MultiValues.map(conditions(or.operands(), ofRow), Exprs::or);
            case Expression.Not not -> MultiValues.map(condition(not.value(), ofRow), Predicates::not);
            case Expression.IsTrue test -> MultiValues.map(condition(test.value(), ofRow), Predicates::isTrue);
            case Expression.IsNull test -> MultiValues.map(value(test.value()), Expr.IsNull::new);
            case Expression.Comparison it when it.left() instanceof Expression.Row -> bind(Rows.compare(it), ofRow);
            case Expression.Comparison it -> compare(Predicates.comparison(it.operator()), it.left(), it.right());
            case Expression.NotDistinct it -> compare(Comparison.NOT_DISTINCT, it.left(), it.right());
            case Expression.Between it ->
                MultiValues.map(
                        alike(List.of(it.value(), it.low(), it.high())),
                        v -> Predicates.between(v.get(0), v.get(1), v.get(2), zone));
            case Expression.InList in when in.value() instanceof Expression.Row -> bind(Rows.in(in), ofRow);
            case Expression.InList in -> {
                List<Expression> all = new ArrayList<>(in.list());
                all.addFirst(in.value());
                yield MultiValues.map(alike(all), v -> Predicates.in(v.getFirst(), v.subList(1, v.size()), zone));
            }
            case Expression.Any any -> subqueries().any(values(any.value().fields()), any.operator(), any.query());
            case Expression.Exists exists -> subqueries().exists(exists.query());
            case Expression.Subquery scalar -> subqueries().scalar(scalar.query());
            case Expression.Row _ -> throw QueryException.invalid("A row of values can only be compared with another");
        };
    }

    private List<Expr> conditions(List<Expression> written, boolean ofRow) {
        return Exprs.map(written, operand -> condition(operand, ofRow));
    }

    private Expr compare(Comparison how, Expression left, Expression right) {
        return Predicates.compare(how, alike(List.of(left, right)), binding().zone());
    }

    private Expr anyElement(Expression.AnyElement any) {
        boolean goesByArray =
                new PostgresTyping(this).isUntyped(any.value()) && !new PostgresTyping(this).isUntyped(any.array());
        Expr value = goesByArray ? valueAs(any.value(), Lists.elementType(value(any.array())), 0) : value(any.value());
        Type element =
                value.type().precision() > 0 ? Type.DECIMAL : value.type().single();
        Expr array = valueAs(any.array(), Type.array(element), binding().sizes().of(value));
        return ListFunctions.any(
                Predicates.comparison(any.operator()),
                value,
                Lists.asList(array),
                binding().zone());
    }

    private Subqueries subqueries() {
        return new Subqueries(queries.within(this::column));
    }

    private Expr name(Name name) {
        Expression aliased = aliases.named(name);
        if (aliased != null && !(binding().isPostgres() && source.has(name)))
            return seeing(SelectList.EMPTY).value(aliased);
        Expr column = column(name);
        if (column != null) return column;
        Identifier word = name.parts().getFirst();
        if (name.parts().size() == 1 && !word.quoted() && new CallBinder(this).needsNoBrackets(word.lowerCase())) {
            return value(new Expression.Call(name.at(), word.lowerCase(), List.of()));
        }
        throw source.unknown(name, aliases.names());
    }

    private @Nullable Expr column(Name name) {
        Source.Member member = source.find(name);
        return member == null ? queries.outer().apply(name) : member(member);
    }

    Expr member(Source.Member member) {
        return grouping == null ? member.value() : grouping.key(grouping.input().member(member), member.name());
    }

    static Expr exactly(Expression written, Expr bound) {
        return written instanceof Expression.Literal(int _, BigDecimal number) && bound instanceof Expr.Literal
                ? new Expr.Literal(Type.DECIMAL, Decimals.plain(number))
                : bound;
    }

    private Expr choice(List<Expression> written) {
        List<Expression> results = new ArrayList<>(written);
        for (int i = 0; i < written.size() - 1; i += 2) {
            results.set(i, new Expression.Literal(written.get(i).at(), null));
        }
        List<Expr> parts = alike(results);
        for (int i = 0; i < written.size() - 1; i += 2) parts.set(i, condition(written.get(i), caseFilters));
        Expr chosen = MultiValues.map(
                parts,
                single -> Predicates.choose(
                        single, UnaryOperator.identity(), binding().zone()));
        return binding().isPostgres() ? binding().sizes().noteWidest(chosen, parts) : chosen;
    }

    /// To a filter, unknown is as good as false, and what only tells the two apart need not be computed.
    private static Expr dropUnknown(Expr condition) {
        return switch (condition) {
            case Expr.And and when and.terms().contains(Expr.Literal.UNKNOWN) -> Expr.Literal.FALSE;
            case Expr.And and -> Exprs.and(Exprs.map(and.terms(), ExpressionBinder::dropUnknown));
            case Expr.Or or -> Exprs.or(Exprs.map(or.terms(), ExpressionBinder::dropUnknown));
            default -> condition;
        };
    }
}
