package henge.query.sql.syntax;

import static henge.query.sql.syntax.Tokens.identifier;

import henge.query.sql.generated.SqlParser;
import henge.query.sql.generated.SqlParser.CallContext;
import henge.query.sql.generated.SqlParser.OrderByContext;
import henge.query.sql.syntax.Expression.Call;
import henge.query.sql.syntax.Expression.Clauses;
import henge.query.sql.syntax.Expression.Literal;
import henge.query.sql.syntax.Expression.Name;
import henge.query.sql.syntax.Expression.Window;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// Builds one call, turning the forms that have keywords among their arguments into plain ones.
final class CallBuilder {
    private final ExpressionBuilder expressions;
    private final CallContext tree;
    private final int at;
    private final String name;
    private final List<Expression> arguments;

    CallBuilder(ExpressionBuilder expressions, CallContext tree) {
        this.expressions = expressions;
        this.tree = tree;
        this.at = Tokens.at(tree);
        this.name = identifier(tree.function).lowerCase();
        this.arguments = new ArrayList<>(expressions.list(tree.expressions()));
    }

    Expression build() {
        require(
                tree.schema == null
                        || List.of("pg_catalog", "information_schema")
                                .contains(identifier(tree.schema).lowerCase()),
                "this schema");
        Expression built = form();
        require(built instanceof Call || clauses().equals(Clauses.NONE), "DISTINCT, ORDER BY, FILTER or OVER");
        return built;
    }

    private Expression form() {
        if (name.equals("trim") && (tree.side != null || tree.from != null)) return trim();
        require(tree.side == null, "BOTH, LEADING or TRAILING");
        require(tree.star == null || name.equals("count"), "*");
        require(!name.equals("count") || tree.star != null || !arguments.isEmpty(), "no argument");
        if (tree.from != null) return from();
        if (tree.unit != null) {
            require(arguments.size() == 1 && List.of("floor", "ceil", "ceiling").contains(name), "TO");
            Expression unit = new Literal(
                    tree.unit.getStart().getStartIndex(), identifier(tree.unit).text());
            return call(name.equals("floor") ? "date_trunc" : "date_ceil", List.of(unit, arguments.getFirst()));
        }
        if (tree.AS() != null) {
            require(arguments.size() == 1 && (name.equals("cast") || name.equals("try_cast")), "AS");
            return new Expression.Cast(at, arguments.getFirst(), ExpressionBuilder.type(tree.type()));
        }
        if (tree.type() != null) {
            require(name.equals("json_value"), "RETURNING");
            arguments.add(new Expression.Cast(at, new Literal(at, null), ExpressionBuilder.type(tree.type())));
        }
        if ((name.equals("timestampadd") || name.equals("timestampdiff")) && !arguments.isEmpty()) {
            arguments.set(0, unit(arguments.getFirst()));
        }
        return name.equals("row") ? new Expression.Row(at, arguments) : call(name, arguments);
    }

    private Expression trim() {
        require(arguments.size() <= 1 && tree.length == null, "these arguments");
        if (tree.from != null) arguments.addFirst(expressions.build(tree.from));
        int side = tree.side == null ? SqlParser.BOTH : tree.side.getType();
        return call(side == SqlParser.BOTH ? "trim" : side == SqlParser.LEADING ? "ltrim" : "rtrim", arguments);
    }

    private Expression from() {
        boolean extract = name.equals("extract") && tree.length == null;
        require(arguments.size() == 1 && (extract || name.equals("substring")), "FROM");
        Expression from = expressions.build(tree.from);
        if (extract) return call("extract", List.of(from, unit(arguments.getFirst())));
        arguments.add(from);
        if (tree.length != null) arguments.add(expressions.build(tree.length));
        return call(name, arguments);
    }

    /// A unit of time is written as a bare word, which the grammar takes for a column.
    private static Expression unit(Expression word) {
        return word instanceof Name(int at, List<Identifier> parts) && parts.size() == 1
                ? new Literal(at, parts.getFirst().text())
                : word;
    }

    private Expression call(String function, List<Expression> values) {
        return new Call(at, function, values, clauses());
    }

    private Clauses clauses() {
        List<OrderByContext> orders = tree.orderBy();
        require(orders.size() <= 1, "both ORDER BY and WITHIN GROUP");
        return new Clauses(
                tree.quantifier() != null && tree.quantifier().DISTINCT() != null,
                expressions.orderBy(orders.isEmpty() ? null : orders.getFirst()),
                expressions.optional(tree.filter),
                over());
    }

    private @Nullable Window over() {
        if (tree.windowName != null) {
            return new Window(Tokens.at(tree.windowName), identifier(tree.windowName), List.of(), List.of(), null);
        }
        return tree.window() == null ? null : expressions.window(tree.window());
    }

    private void require(boolean allowed, String what) {
        if (!allowed) throw new Mistake(at, name.toUpperCase(Locale.ROOT) + " cannot be written with " + what);
    }
}
