package henge.query.eval;

import com.google.common.base.Suppliers;
import henge.query.QueryException;
import henge.query.plan.Expr;
import henge.query.plan.Exprs;
import henge.query.plan.Kernel;
import henge.query.plan.Plan;
import henge.query.plan.Plans;
import henge.query.plan.ScalarFunction;
import henge.query.plan.Supervisor;
import henge.query.schema.View;
import henge.segment.vector.Scratch;
import henge.segment.vector.Type;
import henge.segment.vector.Vector;
import henge.segment.vector.VectorBuilder;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/// A function of a materialized view, which gives null for the rows on which it fails.
public record Lenient(ScalarFunction strict, View view) implements ScalarFunction {
    /// `plan` with all of its functions lenient. Those of a view inside it already are.
    public static Plan in(Plan plan, View view) {
        return Plans.rewriteExprs(
                plan,
                expr -> Exprs.rewrite(
                        expr,
                        part -> part instanceof Expr.Call(var function, var arguments) && !(function instanceof Lenient)
                                ? new Expr.Call(new Lenient(function, view), arguments)
                                : part));
    }

    /// The same expression, with failures left to fail.
    public static Expr strip(Expr expr) {
        return Exprs.rewrite(
                expr,
                part -> part instanceof Expr.Call(Lenient function, var arguments)
                        ? new Expr.Call(function.strict, arguments)
                        : part);
    }

    @Override
    public String name() {
        return strict.name();
    }

    @Override
    public Type type() {
        return strict.type();
    }

    @Override
    public Trait trait() {
        return strict.trait();
    }

    @Override
    public byte[] requiredText(List<Expr> arguments) {
        return strict.requiredText(arguments);
    }

    @Override
    public Kernel newKernel() {
        Kernel kernel = strict.newKernel();
        Supplier<VectorBuilder> results = Suppliers.memoize(
                () -> VectorBuilder.of(type(), Supervisor.current().budget()));
        return (arguments, size) -> {
            try {
                return kernel.apply(arguments, size);
            } catch (QueryException failure) {
                if (!failure.isAboutValues()) throw failure;
                return rowByRow(kernel, arguments, size, results.get());
            }
        };
    }

    private Vector rowByRow(Kernel kernel, Vector[] arguments, int size, VectorBuilder out) {
        Scratch scratch = new Scratch();
        Vector[] ofRow = new Vector[arguments.length];
        out.truncate(0);
        for (int row = 0; row < size; row++) {
            int[] only = {row};
            Arrays.setAll(ofRow, i -> arguments[i].take(only, 1, scratch.child(i)));
            try {
                out.appendAll(kernel.apply(ofRow, 1));
            } catch (QueryException failure) {
                if (!failure.isAboutValues()) throw failure;
                view.noteFailure(failure.getMessage());
                out.appendNull();
            }
        }
        return out.build();
    }
}
