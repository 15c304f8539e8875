package henge.query.exec;

import henge.query.QueryException;
import henge.query.plan.Expr;
import henge.query.plan.Expr.Exists;
import henge.query.plan.Expr.In;
import henge.query.plan.Expr.InSubquery;
import henge.query.plan.Expr.Literal;
import henge.query.plan.Expr.Subquery;
import henge.query.plan.Exprs;
import henge.query.plan.Kernel;
import henge.query.plan.Plan;
import henge.query.plan.Plans;
import henge.query.plan.ScalarFunction;
import henge.query.plan.ValueSet;
import henge.segment.intern.Coder;
import henge.segment.intern.Interner;
import henge.segment.vector.Type;
import henge.segment.vector.Vectors;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/// Runs the subqueries that use no outer column, and puts their results in their place. The optimizer and the scans
/// then see plain literals, and can prune by them.
final class Subqueries {
    private final QueryRun run;

    Subqueries(QueryRun run) {
        this.run = run;
    }

    Expr resolve(Expr expr) {
        if (!Exprs.contains(expr, Subquery.class::isInstance)) return expr;
        Expr resolved = Exprs.mapChildren(expr, this::resolve);
        if (!(resolved instanceof Subquery subquery)) return resolved;
        return run.isOptimized(subquery.plan())
                        || Plans.outerColumns(subquery.plan()).isEmpty()
                ? runOrDefer(subquery)
                : Exprs.withPlan(subquery, Plans.rewriteExprs(subquery.plan(), this::resolve));
    }

    /// One row tells that there are any, and two that there are too many for a value.
    static Plan neededRows(Subquery subquery) {
        return subquery instanceof InSubquery
                ? subquery.plan()
                : new Plan.Limit(subquery.plan(), 0, subquery instanceof Exists ? 1 : 2);
    }

    /// A subquery's failure counts only if some row needs its value, which a CASE may prevent.
    private Expr runOrDefer(Subquery subquery) {
        try {
            return run(subquery);
        } catch (QueryException failure) {
            if (!run.forgive(failure)) throw failure;
            return new Expr.Call(new Failing(subquery.type(), failure), List.of());
        }
    }

    private record Failing(Type type, QueryException failure) implements ScalarFunction {
        @Override
        public String name() {
            return "fail";
        }

        @Override
        public Kernel newKernel() {
            return (_, size) -> {
                if (size > 0) throw failure;
                return Vectors.constant(type, null, 0);
            };
        }
    }

    private Expr run(Subquery subquery) {
        if (subquery instanceof InSubquery in) return new In(in.value(), valuesOf(in.plan()));
        // Nothing of the run is needed afterwards, and a correlated subquery runs many times.
        try (QueryRun inner = run.nested()) {
            Plan firstRows = run.isOptimized(subquery.plan()) ? subquery.plan() : neededRows(subquery);
            List<@Nullable Object> values = new ArrayList<>();
            new Compiler(inner).open(firstRows).forEach(batch -> {
                for (int row = 0; row < batch.size(); row++) {
                    values.add(
                            subquery instanceof Exists ? null : batch.column(0).get(row));
                }
            });
            if (subquery instanceof Exists) return values.isEmpty() ? Literal.FALSE : Literal.TRUE;
            if (values.size() > 1)
                throw QueryException.invalid("A subquery that stands for one value gave several rows");
            return new Literal(subquery.type(), values.isEmpty() ? null : values.getFirst());
        }
    }

    private ValueSet valuesOf(Plan plan) {
        Interner values = Interner.of(plan.output().getFirst().type(), run.newBudget());
        AtomicBoolean hasNull = new AtomicBoolean();
        try (QueryRun inner = run.nested()) {
            inner.drain(new Compiler(inner).prepare(plan), rows -> {
                Coder coder = Coder.adding(values);
                rows.forEach(batch -> {
                    int[] ordinals = coder.encode(batch.column(0));
                    for (int row = 0; row < batch.size(); row++) if (ordinals[row] == Interner.NULL) hasNull.set(true);
                });
                return coder;
            });
        }
        return new ValueSet(values, hasNull.get());
    }
}
