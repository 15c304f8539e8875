package henge.query.eval;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import henge.query.plan.Column;
import henge.query.plan.Expr;
import henge.query.plan.Expr.And;
import henge.query.plan.Expr.AnyMatch;
import henge.query.plan.Expr.Attempt;
import henge.query.plan.Expr.Call;
import henge.query.plan.Expr.Case;
import henge.query.plan.Expr.Coalesce;
import henge.query.plan.Expr.Compare;
import henge.query.plan.Expr.In;
import henge.query.plan.Expr.IsNull;
import henge.query.plan.Expr.Literal;
import henge.query.plan.Expr.MapElements;
import henge.query.plan.Expr.Not;
import henge.query.plan.Expr.Or;
import henge.query.plan.Expr.Subquery;
import henge.query.plan.Expr.TimeFloor;
import henge.query.plan.Exprs;
import henge.segment.vector.Batch;
import henge.segment.vector.ConstantVector;
import henge.segment.vector.FlatVector;
import henge.segment.vector.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// Compiles expressions over batches whose columns are `layout`.
public final class Evaluators {
    private final List<Column> layout;
    private final @Nullable UnaryOperator<Expr> subqueries;
    /// False inside a [PerEntry], which has already dealt with the dictionary.
    private final boolean perEntry;

    /// @param subqueries replaces each subquery that is not correlated with its result
    public Evaluators(List<Column> layout, @Nullable UnaryOperator<Expr> subqueries) {
        this(layout, subqueries, true);
    }

    private Evaluators(List<Column> layout, @Nullable UnaryOperator<Expr> subqueries, boolean perEntry) {
        this.layout = layout;
        this.subqueries = subqueries;
        this.perEntry = perEntry;
    }

    /// Compiles an expression that has no subquery.
    public static Evaluator compile(Expr expr, List<Column> layout) {
        return new Evaluators(layout, null).compile(expr);
    }

    /// The boxed value of an expression that has no input and no subquery.
    public static @Nullable Object constant(Expr expr) {
        if (expr instanceof Literal literal) return literal.value();
        return compile(expr, List.of()).evaluate(Batch.of(1)).get(0);
    }

    public List<Column> layout() {
        return layout;
    }

    public Evaluator compile(Expr expr) {
        Column only = perEntry && !(expr instanceof Column) ? onlyInput(expr) : null;
        if (only != null) {
            Evaluators inner = new Evaluators(List.of(only), subqueries, false);
            return new PerEntry(indexOf(only), expr.type(), () -> inner.compile(expr));
        }
        return switch (expr) {
            case Column column -> column(indexOf(column));
            case Literal literal -> literal(literal);
            case Call call -> new KernelCall(call.function().newKernel(), compileAll(call.arguments()));
            case Compare compare ->
                new KernelCall(new CompareKernel(compare.comparison()), compileAll(Exprs.children(compare)));
            case In(var value, var set) -> Tests.in(compile(value), set);
            case IsNull(var value) -> Tests.isNull(compile(value));
            case Not(var term) -> Tests.not(compile(term));
            case Attempt(var condition) -> Tests.attempt(compile(condition));
            case And(var terms) -> new Connective(compileAll(terms), false);
            case Or(var terms) -> new Connective(compileAll(terms), true);
            case Case choice -> new CaseEvaluator(choice, this);
            case Coalesce coalesce -> new CoalesceEvaluator(coalesce.type(), compileAll(coalesce.values()));
            case TimeFloor floor -> new TimeFloorEvaluator(compile(floor.time()), floor.granularity());
            case AnyMatch(var elements, var condition) ->
                new Elementwise(elements, condition, this).evaluator(expr.type(), Elementwise::anyMatch);
            case MapElements(var elements, var body) ->
                new Elementwise(elements, body, this).evaluator(expr.type(), Elementwise::map);
            case Subquery subquery -> new CorrelatedSubquery(subquery, this, requireNonNull(subqueries));
        };
    }

    public Evaluator[] compileAll(List<? extends Expr> exprs) {
        Evaluator[] evaluators = new Evaluator[exprs.size()];
        Arrays.setAll(evaluators, i -> compile(exprs.get(i)));
        return evaluators;
    }

    /// For batches that have one more column in front. A batch may have others after those of its layout.
    Evaluators with(Column column) {
        List<Column> extended = new ArrayList<>(layout);
        extended.addFirst(column);
        return new Evaluators(extended, subqueries, true);
    }

    private int indexOf(Column column) {
        int index = layout.indexOf(column);
        checkArgument(index >= 0, "%s is not among %s", column, layout);
        return index;
    }

    private static @Nullable Column onlyInput(Expr expr) {
        Set<Column> inputs = Exprs.inputs(expr);
        return inputs.size() == 1 ? inputs.iterator().next() : null;
    }

    private static Evaluator column(int index) {
        return batch -> batch.column(index);
    }

    private static Evaluator literal(Literal literal) {
        FlatVector value = Vectors.constant(literal.type(), literal.value(), 1).value();
        return batch -> new ConstantVector(value, batch.size());
    }
}
