package henge.query.sql.syntax;

import static henge.query.sql.syntax.Tokens.at;
import static henge.query.sql.syntax.Tokens.each;
import static henge.query.sql.syntax.Tokens.identifier;
import static henge.query.sql.syntax.Tokens.identifiers;

import henge.query.sql.generated.SqlParser;
import henge.query.sql.generated.SqlParser.*;
import henge.query.sql.syntax.Query.Labelled;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/// Builds queries and relations from the parse tree.
final class QueryBuilder {
    private final ExpressionBuilder expressions;

    QueryBuilder(List<Integer> parameters) {
        this.expressions = new ExpressionBuilder(this, parameters);
    }

    ExpressionBuilder expressions() {
        return expressions;
    }

    Query query(QueryContext tree) {
        List<Query.Named> named = each(
                tree.namedQuery(),
                it -> new Query.Named(identifier(it.identifier()), identifiers(it.columnNames()), query(it.query())));
        UnionContext union = tree.union();
        Query body = chain(each(union.intersection(), this::intersection), union.operators, union.quantifier());
        if (tree.orderBy() != null || tree.limit() != null || tree.offset() != null) {
            body = new Query.Ordered(
                    at(tree),
                    body,
                    expressions.orderBy(tree.orderBy()),
                    limit(tree.limit()),
                    tree.offset() == null ? null : count(tree.offset().count()));
        }
        return named.isEmpty() ? body : new Query.With(at(tree), named, body);
    }

    private @Nullable Expression limit(@Nullable LimitContext tree) {
        if (tree == null || tree.ALL() != null) return null;
        return tree.count() == null ? new Expression.Literal(at(tree), 1L) : count(tree.count());
    }

    private Expression count(CountContext tree) {
        return tree.expression() == null ? expressions.literal(tree.getStart()) : expressions.build(tree.expression());
    }

    private Query intersection(IntersectionContext tree) {
        return chain(each(tree.queryTerm(), this::term), tree.operators, tree.quantifier());
    }

    /// Gathers each run of one operator into a single node, so that a long UNION is wide and not deep.
    private static Query chain(List<Query> operands, List<Token> operators, List<QuantifierContext> quantifiers) {
        Query result = operands.getFirst();
        int runs = 0;
        for (int next = 0; next < operators.size(); ) {
            Token operator = operators.get(next);
            boolean all = quantifiers.get(next).ALL() != null;
            List<Query> run = new ArrayList<>(List.of(result));
            while (next < operators.size()
                    && operators.get(next).getType() == operator.getType()
                    && (quantifiers.get(next).ALL() != null) == all) {
                run.add(operands.get(++next));
            }
            if (++runs > Parsing.MAX_BRACKETS) throw Parsing.tooDeep(operator.getStartIndex());
            Query.Operator kind = Query.Operator.valueOf(operator.getText().toUpperCase(Locale.ROOT));
            result = new Query.SetOperation(operator.getStartIndex(), kind, all, run);
        }
        return result;
    }

    private Query term(QueryTermContext tree) {
        if (tree.select() != null) return select(tree.select());
        return tree.query() != null
                ? query(tree.query())
                : new Query.Values(at(tree), expressions.list(tree.expressions()));
    }

    private Query select(SelectContext tree) {
        List<Query.Item> items = each(tree.selectItem(), this::item);

        return new Query.Select(
                at(tree),
                tree.distinctOn == null && tree.quantifier().DISTINCT() != null,
                expressions.list(tree.distinctOn),
                items,
                from(tree.relation()),
                expressions.optional(tree.where),
                each(tree.grouping(), this::grouping),
                expressions.optional(tree.having),
                each(
                        tree.namedWindow(),
                        it -> new Query.NamedWindow(identifier(it.identifier()), expressions.window(it.window()))),
                expressions.optional(tree.qualify));
    }

    @Nullable
    Relation from(List<RelationContext> trees) {
        Relation from = null;
        for (RelationContext next : trees) from = relation(next, from);
        return from;
    }

    private Query.Item item(SelectItemContext tree) {
        if (tree.expression() != null) return labelled(tree.expression(), tree.alias());
        return new Query.Star(at(tree), identifiers(tree.name()));
    }

    private Labelled labelled(ExpressionContext value, @Nullable AliasContext alias) {
        return new Labelled(expressions.build(value), alias == null ? null : identifier(alias));
    }

    private Query.Grouping grouping(GroupingContext tree) {
        if (tree.ROLLUP() != null) return new Query.Rollup(expressions.list(tree.expressions()));
        if (tree.CUBE() != null) return new Query.Cube(expressions.list(tree.expressions()));
        if (tree.SETS() != null) return new Query.Sets(each(tree.grouping(), this::grouping));
        return new Query.Keys(
                tree.expression() == null
                        ? List.of()
                        : expressions.build(tree.expression()).fields());
    }

    /// A comma binds as tightly as JOIN, so that `a, UNNEST(a.x) JOIN b` can see `a` throughout.
    private Relation relation(RelationContext tree, @Nullable Relation beforeComma) {
        Relation result = aliased(tree.aliased());
        if (beforeComma != null) {
            result = new Relation.Join(at(tree), Relation.Kind.INNER, beforeComma, result, null, List.of(), false);
        }
        for (JoinContext join : tree.join()) result = join(result, join);
        return result;
    }

    private Relation join(Relation left, JoinContext tree) {
        boolean hasCondition = tree.ON() != null || tree.USING() != null;
        boolean needsCondition = tree.CROSS() == null && tree.NATURAL() == null;
        if (hasCondition != needsCondition) {
            throw new Mistake(at(tree), "This join " + (needsCondition ? "needs" : "cannot have") + " ON or USING");
        }
        return new Relation.Join(
                at(tree),
                kind(tree),
                left,
                aliased(tree.aliased()),
                expressions.optional(tree.expression()),
                identifiers(tree.columnNames()),
                tree.NATURAL() != null);
    }

    private static Relation.Kind kind(JoinContext tree) {
        if (tree.LEFT() != null) return Relation.Kind.LEFT;
        if (tree.RIGHT() != null) return Relation.Kind.RIGHT;
        return tree.FULL() != null ? Relation.Kind.FULL : Relation.Kind.INNER;
    }

    private Relation aliased(AliasedContext tree) {
        Relation result = alias(source(tree.source()), tree.tableAlias());
        for (ReshapeContext reshape : tree.reshape()) {
            result = reshape.pivot() != null ? pivot(result, reshape.pivot()) : unpivot(result, reshape.unpivot());
            result = alias(result, reshape.tableAlias());
        }
        return result;
    }

    private static Relation alias(Relation relation, @Nullable TableAliasContext tree) {
        return tree == null
                ? relation
                : new Relation.Aliased(relation, identifier(tree.alias()), identifiers(tree.columnNames()));
    }

    private Relation source(SourceContext tree) {
        return switch (tree) {
            case TableContext it -> new Relation.Table(identifiers(it.name()));
            case DerivedContext it -> new Relation.Derived(query(it.query()));
            case NestedContext it -> relation(it.relation(), null);
            case UnnestContext it -> new Relation.Unnest(expressions.build(it.expression()), it.ORDINALITY() != null);
            case SqlParser.CalledContext it -> {
                if (new CallBuilder(expressions, it.call()).build() instanceof Expression.Call call) {
                    yield new Relation.Called(call, it.ORDINALITY() != null);
                }
                throw new Mistake(at(it), "This cannot stand in FROM");
            }
            case TableFunctionContext it ->
                new Relation.TableFunction(
                        identifier(it.identifier()),
                        each(it.arguments().argument(), this::argument),
                        it.extend() == null ? List.of() : each(it.extend().declared(), QueryBuilder::declared));
            default -> throw Tokens.unknownRule(tree);
        };
    }

    private Labelled argument(SqlParser.ArgumentContext tree) {
        return new Labelled(
                expressions.build(tree.expression()), tree.identifier() == null ? null : identifier(tree.identifier()));
    }

    private static Relation.Declared declared(SqlParser.DeclaredContext tree) {
        return tree.type() != null
                ? new Relation.Declared(identifier(tree.column), ExpressionBuilder.type(tree.type()), null)
                : new Relation.Declared(
                        identifier(tree.column),
                        null,
                        Tokens.string(tree.STRING().getSymbol()));
    }

    private Relation pivot(Relation input, PivotContext tree) {
        return new Relation.Pivot(
                at(tree), input, labelledList(tree.measures), columns(tree.columnList()), labelledList(tree.labels));
    }

    private List<Labelled> labelledList(LabelledListContext tree) {
        return each(tree.labelled(), it -> labelled(it.expression(), it.alias()));
    }

    private Relation unpivot(Relation input, UnpivotContext tree) {
        return new Relation.Unpivot(
                at(tree),
                input,
                tree.INCLUDE() != null,
                columns(tree.columnList()),
                identifier(tree.identifier()),
                each(
                        tree.unpivoted(),
                        it -> new Relation.Group(columns(it.columnList()), expressions.optional(it.value()))));
    }

    private static List<Identifier> columns(ColumnListContext tree) {
        ParserRuleContext list = tree.columnNames() == null ? tree : tree.columnNames();
        return identifiers(list);
    }
}
