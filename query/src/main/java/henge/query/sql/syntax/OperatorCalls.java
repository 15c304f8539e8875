package henge.query.sql.syntax;

import henge.query.SqlState;
import henge.query.sql.generated.SqlParser;
import henge.query.sql.syntax.Expression.Call;
import java.util.List;
import org.antlr.v4.runtime.Token;

/// Writes each operator between two values as a call.
final class OperatorCalls {
    private OperatorCalls() {}

    static Expression of(Token token, List<Expression> operands) {
        String text = token.getText();
        boolean isQualified = token.getType() == SqlParser.QUALIFIED_OPERATOR;
        if (token.getType() == SqlParser.AT) return new Call(token.getStartIndex(), "timezone", operands.reversed());
        return of(
                token.getStartIndex(),
                isQualified ? text.substring(text.indexOf('.') + 1, text.length() - 1) : text,
                operands);
    }

    private static Expression of(int at, String operator, List<Expression> operands) {
        return switch (operator) {
            case "=", "<", "<=", ">", ">=" ->
                new Expression.Comparison(at, operator, operands.getFirst(), operands.getLast());
            case "<>", "!=" -> new Expression.Not(at, of(at, "=", operands));
            case "!~", "!~*", "!~~", "!~~*" -> new Expression.Not(at, of(at, operator.substring(1), operands));
            case "~~" -> new Call(at, "like", operands);
            case "~~*" -> new Call(at, "ilike", operands);

            default -> IntervalLiterals.fold(new Call(at, operator, operands));
        };
    }

    /// Text has one order, so only the collations that name it may be asked for.
    static void checkCollation(Identifier name) {
        if (!List.of("default", "c", "posix", "ucs_basic").contains(name.lowerCase())) {
            throw new Mistake(
                    name.at(),
                    SqlState.UNDEFINED_OBJECT,
                    "There is no collation '" + name + "'; text is ordered as in \"C\"");
        }
    }

    /// The only values with fields are the pairs `(x, n)` of `_pg_expandarray`, which are arrays here.
    static Expression field(Expression pair, Identifier name) {
        long position = List.of("x", "n").indexOf(name.text()) + 1L;
        if (position == 0) throw new Mistake(name.at(), "This value has no field '" + name + "'");
        return new Call(pair.at(), "array_ordinal", List.of(pair, new Expression.Literal(name.at(), position)));
    }
}
