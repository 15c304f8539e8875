package henge.query.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Iterables;
import henge.query.plan.Assignment;
import henge.query.plan.Column;
import henge.query.plan.Comparison;
import henge.query.plan.Expr;
import henge.query.plan.Expr.AnyMatch;
import henge.query.plan.Expr.Call;
import henge.query.plan.Expr.Compare;
import henge.query.plan.Expr.In;
import henge.query.plan.Expr.Literal;
import henge.query.plan.Expr.Not;
import henge.query.plan.Expr.Subquery;
import henge.query.plan.Exprs;
import henge.segment.vector.Batch;
import henge.segment.vector.TextVector;
import henge.segment.vector.Type;
import henge.segment.vector.Vectors;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// A condition that depends only on which strings a row holds in one column.
///
/// @param value what `test` calls the string: the column itself, or one of its elements
/// @param none if false, a row passes where `test` is true of any of its strings; if true, where it is false of all
record ValueTest(Column column, Column value, Expr test, boolean none) {
    static @Nullable ValueTest of(Expr condition) {
        boolean negated = condition instanceof Not;
        if ((condition instanceof Not(var term) ? term : condition) instanceof AnyMatch(var elements, var test)) {
            Assignment element = elements.getFirst();
            return elements.size() == 1
                            && element.value() instanceof Column column
                            && column.type().equals(Type.MULTI_VARCHAR)
                            && dependsOnlyOn(test, element.column())
                    ? new ValueTest(column, element.column(), test, negated)
                    : null;
        }
        Column column = Iterables.getFirst(Exprs.inputs(condition), null);
        return column != null && column.type().equals(Type.VARCHAR) && dependsOnlyOn(condition, column)
                ? new ValueTest(column, column, condition, false)
                : null;
    }

    private static boolean dependsOnlyOn(Expr test, Column value) {
        return Set.of(value).containsAll(Exprs.inputs(test)) && !Exprs.contains(test, Subquery.class::isInstance);
    }

    /// Bytes that a string contains if the row passes by it. Empty if none are known.
    byte[] requiredText() {
        if (none) return new byte[0];
        return switch (test) {
            case Call(var function, var arguments)
            when arguments.indexOf(value) == 0 -> function.requiredText(arguments);
            case Compare(var how, Column _, Literal(var _, String text))
            when how == Comparison.EQUAL -> text.getBytes(UTF_8);
            default -> new byte[0];
        };
    }

    /// Whether it passes only rows with certain strings, and so mostly few.
    boolean namesValues() {
        return !none && namedValues() != null;
    }

    /// The strings of an `=` or IN that `test` is true of, or null if it is another kind of test.
    @Nullable
    TextVector namedValues() {
        return namedValues(test);
    }

    @Nullable
    TextVector namedValues(Expr condition) {
        return switch (condition) {
            case Compare(var how, Column _, Literal(var type, String text))
            when how == Comparison.EQUAL -> (TextVector) Vectors.of(type, List.of(text));
            case In(Column _, var set)
            when !set.hasNull() && set.size() > 0 && set.size() <= Batch.ROWS -> (TextVector) set.first(set.size());
            default -> null;
        };
    }
}
