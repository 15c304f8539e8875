package henge.query.function.library;

import henge.query.function.Literals;
import henge.query.plan.Expr;
import henge.query.plan.Kernel;
import henge.query.plan.ScalarFunction;
import henge.segment.vector.Type;
import java.util.List;

/// `text LIKE pattern`.
///
/// @param escape one character, or empty for none
record Like(String escape) implements ScalarFunction {
    @Override
    public String name() {
        return "like";
    }

    @Override
    public Type type() {
        return Type.BOOLEAN;
    }

    @Override
    public Kernel newKernel() {
        return LikePattern.kernel(escape);
    }

    @Override
    public byte[] requiredText(List<Expr> arguments) {
        return Literals.value(arguments.get(1)) instanceof String pattern
                ? LikePattern.parse(pattern, escape).longestLiteral()
                : new byte[0];
    }
}
