package henge.query.sql.syntax;

import static henge.query.sql.syntax.Tokens.at;
import static henge.query.sql.syntax.Tokens.each;
import static henge.query.sql.syntax.Tokens.identifier;
import static henge.query.sql.syntax.Tokens.identifiers;
import static java.util.Objects.requireNonNullElse;

import henge.query.sql.generated.SqlParser;
import henge.query.sql.generated.SqlParser.*;
import henge.query.sql.syntax.Expression.*;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/// Builds expressions from the parse tree.
final class ExpressionBuilder {
    private final QueryBuilder queries;
    private final List<Integer> parameters;
    private int depth;

    /// @param parameters the token index of each `?`, in order
    ExpressionBuilder(QueryBuilder queries, List<Integer> parameters) {
        this.queries = queries;
        this.parameters = parameters;
    }

    Expression build(ExpressionContext tree) {
        List<Expression> operands = each(tree.conjunction(), this::conjunction);
        return operands.size() == 1 ? operands.getFirst() : new Or(at(tree), operands);
    }

    @Nullable
    Expression optional(@Nullable ParserRuleContext tree) {
        if (tree == null) return null;
        return tree instanceof ValueContext value ? value(value) : build((ExpressionContext) tree);
    }

    List<Expression> list(@Nullable ExpressionsContext tree) {
        return tree == null ? List.of() : each(tree.expression(), this::build);
    }

    private Expression conjunction(ConjunctionContext tree) {
        List<Expression> operands = each(tree.negation(), this::negation);
        return operands.size() == 1 ? operands.getFirst() : new And(at(tree), operands);
    }

    private Expression negation(NegationContext tree) {
        if (tree.getChildCount() == 1) return value(tree.value());
        List<TestContext> tests = tree.test();
        depth += tests.size();
        Expression result = value(tree.value());
        for (TestContext test : tests) result = negateIf(test.getToken(SqlParser.NOT, 0) != null, test(result, test));
        depth -= tests.size();
        return negateIf(tree.NOT().size() % 2 == 1, result);
    }

    private static Expression negateIf(boolean negate, Expression value) {
        return negate ? new Not(value.at(), value) : value;
    }

    private Expression test(Expression left, TestContext tree) {
        int at = at(tree);
        return switch (tree) {
            case ComparisonContext it -> {
                String operator = operator(it.comparator());
                boolean unequal = operator.equals("<>");
                yield negateIf(unequal, new Comparison(at, unequal ? "=" : operator, left, value(it.value())));
            }
            case QuantifiedContext it -> {
                String operator = operator(it.comparator());
                boolean all = it.ALL() != null;
                String any = all ? opposite(operator) : operator;
                yield negateIf(
                        all,
                        it.query() == null
                                ? new Expression.AnyElement(at, left, any, build(it.expression()))
                                : new Any(at, left, any, queries.query(it.query())));
            }
            case BetweenContext it -> {
                Expression low = value(it.value(0));
                Expression high = value(it.value(1));
                Expression between = new Between(at, left, low, high);
                yield it.SYMMETRIC() == null ? between : new Or(at, List.of(between, new Between(at, left, high, low)));
            }
            case InContext it ->
                it.query() != null
                        ? new Any(at, left, "=", queries.query(it.query()))
                        : new InList(at, left, list(it.expressions()));
            case LikeContext it -> {
                List<Expression> arguments = each(it.value(), this::value);
                arguments.addFirst(left);
                yield new Call(at, it.LIKE() != null ? "like" : "ilike", arguments);
            }
            case IsContext it ->
                it.TRUE() != null || it.FALSE() != null
                        ? new IsTrue(at, negateIf(it.FALSE() != null, left))
                        : new IsNull(at, left);
            case DistinctFromContext it -> new Not(at, new NotDistinct(at, left, value(it.value())));
            default -> throw Tokens.unknownRule(tree);
        };
    }

    private static String operator(ComparatorContext tree) {
        return tree.getStart().getText().replace("!=", "<>");
    }

    private static String opposite(String operator) {
        return switch (operator) {
            case "=" -> "<>";
            case "<>" -> "=";
            case "<" -> ">=";
            case "<=" -> ">";
            case ">" -> "<=";
            default -> "<";
        };
    }

    Expression value(ValueContext tree) {
        if (++depth > Parsing.MAX_DEPTH) throw Parsing.tooDeep(at(tree));
        PrimaryContext primary = tree.primary();
        Expression result = primary != null ? primary(primary) : operation(tree);
        depth--;
        return result;
    }

    private Expression operation(ValueContext tree) {
        ValueContext first = tree.value(0);
        if (tree.operator != null) return OperatorCalls.of(tree.operator, each(tree.value(), this::value));
        if (tree.slice != null) {
            Expression low = requireNonNullElse(optional(tree.low), new Literal(at(tree), 1L));
            Expression high = requireNonNullElse(optional(tree.high), new Literal(at(tree), Long.MAX_VALUE));
            return new Call(at(tree), "[:]", List.of(value(first), low, high));
        }
        if (tree.collation != null) {
            OperatorCalls.checkCollation(identifier(tree.collation));
            return value(first);
        }
        if (tree.index != null) return new Call(at(tree), "array_ordinal", List.of(value(first), build(tree.index)));
        if (tree.sign == null) return new Cast(at(tree), value(first), type(tree.type()));
        if (tree.sign.getText().equals("+")) return value(first);
        // The sign is part of a number, or the smallest BIGINT could not be written.
        return first.primary() instanceof LiteralContext it && (it.INTEGER() != null || it.DECIMAL() != null)
                ? new Literal(at(tree), Tokens.number("-" + it.getText(), at(tree)))
                : new Call(at(tree), "-", List.of(value(first)));
    }

    private Expression primary(PrimaryContext tree) {
        int at = at(tree);
        return switch (tree) {
            case ColumnContext it -> new Name(at, identifiers(it.name()));
            case LiteralContext it -> literal(it.getStart());
            case FunctionContext it -> new CallBuilder(this, it.call()).build();
            case ParenthesesContext it -> {
                List<Expression> fields = list(it.expressions());
                Expression inner = fields.size() == 1 ? fields.getFirst() : new Row(at, fields);
                yield it.field == null ? inner : OperatorCalls.field(inner, identifier(it.field));
            }
            case TypedLiteralContext it ->
                new TypedLiteral(
                        at,
                        new TypeName(typeWord(it.identifier(), it.WITH() != null), List.of(), 0),
                        Tokens.string(it.getStop()));
            case EscapeContext it -> escape(it);
            case IntervalContext it -> new Literal(at, IntervalLiterals.read(it));
            case CaseContext it -> caseOf(it);

            case ExistsContext it -> new Exists(at, queries.query(it.query()));
            case SubqueryContext it -> new Subquery(at, queries.query(it.query()));
            case SqlParser.ArrayOfRowsContext it -> new Expression.ArrayOfRows(at, queries.query(it.query()));
            case ArrayContext it -> array(at, it.elements());
            case PositionContext it -> new Call(at, "position", each(it.value(), this::value));
            case ObjectContext it -> {
                List<Expression> arguments = new ArrayList<>();
                it.member().forEach(member -> arguments.addAll(each(member.expression(), this::build)));
                yield new Call(at, "json_object", arguments);
            }
            default -> throw Tokens.unknownRule(tree);
        };
    }

    private Expression array(int at, SqlParser.ElementsContext tree) {
        return new Call(
                at,
                "array",
                tree.elements().isEmpty() ? list(tree.expressions()) : each(tree.elements(), it -> array(at(it), it)));
    }

    Expression literal(Token token) {
        int at = token.getStartIndex();
        return switch (token.getType()) {
            case SqlParser.NULL -> new Literal(at, null);
            case SqlParser.TRUE, SqlParser.FALSE -> new Literal(at, token.getType() == SqlParser.TRUE);
            case SqlParser.INTEGER, SqlParser.DECIMAL -> new Literal(at, Tokens.number(token.getText(), at));
            case SqlParser.NUMBERED_PARAMETER -> new Parameter(at, Statement.number(token) - 1);
            case SqlParser.PARAMETER -> new Parameter(at, Collections.binarySearch(parameters, token.getTokenIndex()));
            default -> new Literal(at, Tokens.string(token));
        };
    }

    /// JDBC's `{d '...'}`, `{ts '...'}` and `{fn ...}`.
    private Expression escape(EscapeContext tree) {
        int at = at(tree);
        String kind = identifier(tree.identifier()).lowerCase();
        Expression content = value(tree.value());
        if (kind.equals("fn")) return content;
        if ((kind.equals("d") || kind.equals("ts")) && content instanceof Literal(int _, String text)) {
            Identifier type = new Identifier(at, kind.equals("d") ? "date" : "timestamp", false);
            return new TypedLiteral(at, new TypeName(type, List.of(), 0), text);
        }
        throw new Mistake(at, "Braces hold d 'date', ts 'time' or fn and a call");
    }

    private Expression caseOf(CaseContext tree) {
        Expression operand = optional(tree.operand);
        List<Expression> parts = new ArrayList<>();
        for (WhenContext when : tree.when()) {
            List<Expression> tests = list(when.expressions());
            if (operand == null && tests.size() > 1) {
                throw new Mistake(tests.get(1).at(), "WHEN takes one condition");
            }
            parts.add(operand == null ? tests.getFirst() : new InList(at(when), operand, tests));
            parts.add(build(when.expression()));
        }
        if (tree.otherwise != null) parts.add(build(tree.otherwise));
        return new Case(at(tree), parts);
    }

    private static Identifier typeWord(ParserRuleContext tree, boolean withZone) {
        Identifier word = identifier(tree);
        return withZone && word.lowerCase().equals("timestamp")
                ? new Identifier(word.at(), "timestamptz", false)
                : word;
    }

    static TypeName type(TypeContext tree) {
        return new TypeName(
                typeWord(tree.word, tree.WITH() != null),
                each(tree.INTEGER(), size -> Tokens.size(size.getSymbol())),
                tree.dimensions.size());
    }

    List<SortItem> orderBy(@Nullable OrderByContext tree) {
        if (tree == null) return List.of();
        return each(
                tree.sortItem(),
                it -> new SortItem(
                        build(it.expression()), it.DESC() != null, it.NULLS() == null ? null : it.FIRST() != null));
    }

    Window window(WindowContext tree) {
        return new Window(
                at(tree),
                tree.identifier() == null ? null : identifier(tree.identifier()),
                list(tree.expressions()),
                orderBy(tree.orderBy()),
                tree.frame() == null ? null : frame(tree.frame()));
    }

    private Frame frame(FrameContext tree) {
        List<Bound> bounds = each(tree.frameBound(), it -> {
            int direction = it.PRECEDING() != null ? -1 : it.FOLLOWING() != null ? 1 : 0;
            return new Bound(direction, optional(it.value()));
        });
        return new Frame(
                tree.ROWS() != null, bounds.getFirst(), bounds.size() > 1 ? bounds.get(1) : new Bound(0, null));
    }
}
