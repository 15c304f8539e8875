package henge.query.optimizer;

import henge.query.QueryException;
import henge.query.eval.Evaluators;
import henge.query.plan.Column;
import henge.query.plan.Comparison;
import henge.query.plan.Expr;
import henge.query.plan.Expr.And;
import henge.query.plan.Expr.Compare;
import henge.query.plan.Expr.Literal;
import henge.query.plan.Expr.Not;
import henge.query.plan.Expr.Or;
import henge.query.plan.Expr.Subquery;
import henge.query.plan.Expr.TimeFloor;
import henge.query.plan.Exprs;
import java.util.List;
import java.util.function.Function;

/// Folds constants, and puts conditions into the forms that a scan recognises.
final class Simplifier {
    private Simplifier() {}

    static Expr simplify(Expr expr) {
        if (expr instanceof Column || expr instanceof Literal) return expr;
        return simplifyNode(Exprs.mapChildren(expr, Simplifier::simplify));
    }

    private static Expr simplifyNode(Expr expr) {
        return switch (expr) {
            case And(var terms) -> terms.contains(Literal.FALSE) ? Literal.FALSE : Exprs.and(terms);
            case Or(var terms) -> terms.contains(Literal.TRUE) ? Literal.TRUE : Exprs.or(terms);
            case Not(Not(var term)) -> term;
            case Subquery _ -> expr;
            case Expr _ when hasOnlyLiterals(expr) -> fold(expr);
            case TimeFloor(TimeFloor(var time, var fine, var _), var coarse, var type)
            when Floors.nest(fine, coarse) -> new TimeFloor(time, coarse, type);
            case Compare(var how, Literal constant, var value) ->
                simplifyNode(new Compare(how.mirrored(), value, constant));
            case Compare(var how, TimeFloor floor, Literal(var _, Long time))
            when how != Comparison.NOT_DISTINCT -> timeRange(how, floor, time);
            default -> expr;
        };
    }

    private static boolean hasOnlyLiterals(Expr expr) {
        for (Expr child : Exprs.children(expr)) if (!(child instanceof Literal)) return false;
        return true;
    }

    private static Expr fold(Expr expr) {
        try {
            return new Literal(expr.type(), Evaluators.constant(expr));
        } catch (QueryException _) {
            // It may stand in a branch that no row takes.
            return expr;
        }
    }

    /// A comparison with a bucket's start is a range of the time itself.
    private static Expr timeRange(Comparison how, TimeFloor floor, long time) {
        long start = floor.granularity().floor(time);
        long end = floor.granularity().next(start);
        Literal firstAtLeast = new Literal(floor.time().type(), start == time ? start : end);
        Literal firstAbove = new Literal(floor.time().type(), end);
        Function<Literal, Expr> from =
                bound -> simplifyNode(new Compare(Comparison.GREATER_OR_EQUAL, floor.time(), bound));
        Function<Literal, Expr> before = bound -> simplifyNode(new Compare(Comparison.LESS, floor.time(), bound));
        return switch (how) {
            case GREATER_OR_EQUAL -> from.apply(firstAtLeast);
            case LESS_OR_EQUAL -> before.apply(firstAbove);
            case LESS -> before.apply(firstAtLeast);
            case GREATER -> from.apply(firstAbove);
            case EQUAL, NOT_DISTINCT -> new And(List.of(from.apply(firstAtLeast), before.apply(firstAbove)));
            case NOT_EQUAL -> new Or(List.of(before.apply(firstAtLeast), from.apply(firstAbove)));
        };
    }
}
