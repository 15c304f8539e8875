package henge.query.function;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import henge.query.eval.Evaluator;
import henge.query.eval.Evaluators;
import henge.query.plan.Column;
import henge.query.plan.Comparison;
import henge.query.plan.Expr;
import henge.query.plan.Expr.Literal;
import henge.query.plan.Exprs;
import henge.query.plan.Kernel;
import henge.segment.vector.Batch;
import henge.segment.vector.FlatVector;
import henge.segment.vector.ListBuilder;
import henge.segment.vector.ListVector;
import henge.segment.vector.Scratch;
import henge.segment.vector.Type;
import henge.segment.vector.Vector;
import henge.segment.vector.VectorBuilder;
import henge.segment.vector.Vectors;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/// Makes arrays and multi-value cells, and casts them.
public final class Lists {
    private static final Overload JSON_ELEMENTS = Overload.of(Json.class, "elements", "json_elements");

    private Lists() {}

    /// The array of `values`, each cast to `element`.
    public static Expr of(List<Expr> values, Type element, ZoneId zone) {
        List<Expr> elements = Exprs.map(values, value -> Casts.cast(value, element, zone));
        Type type = Type.array(element);
        if (elements.stream().allMatch(Literal.class::isInstance)) {
            return new Literal(type, Exprs.map(elements, Literals::value));
        }
        return new Builtin("array", type, () -> Builtin.eachRow(type, Lists::gather)).call(elements);
    }

    private static void gather(FlatVector[] columns, int row, VectorBuilder builder) {
        ListBuilder out = (ListBuilder) builder;
        for (FlatVector column : columns) out.elements().append(column, row);
        out.endList();
    }

    /// The elements of a constant list.
    public static List<Expr> constants(Expr list) {
        return Exprs.map((List<?>) requireNonNull(Literals.value(list)), it -> new Literal(elementType(list), it));
    }

    /// As IN, except that a null among the candidates is a test for null.
    public static Expr isAmong(Expr value, List<Expr> candidates, ZoneId zone) {
        List<Expr> tests = new ArrayList<>();
        List<Expr> others = new ArrayList<>(candidates);
        if (others.removeIf(Literals::isNull)) tests.add(new Expr.IsNull(value));
        for (Expr other : others) {
            if (!(other instanceof Literal)) tests.add(Predicates.compare(Comparison.NOT_DISTINCT, value, other, zone));
        }
        tests.add(Predicates.in(value, others, zone));
        Predicates.checkRepeatable(value, tests.size());
        return Exprs.or(tests);
    }

    /// `value` as a multi-value cell of whatever it holds.
    public static Expr asCell(Expr value) {
        return Casts.cast(value, Type.multi(elementType(value)));
    }

    /// `value` as a list of `element`, whether an array or a cell. A scalar is a list of one.
    public static Expr asList(Expr value, Type element, ZoneId zone) {
        return Casts.cast(value, value.type().isMulti() ? Type.multi(element) : Type.array(element), zone);
    }

    /// The type of the elements that [#asList] finds in `value`.
    public static Type elementType(Expr value) {
        return requireNonNullElse(value.type().element(), value.type());
    }

    /// `value` as a list of whatever it holds.
    public static Expr asList(Expr value) {
        return asList(value, elementType(value), ZoneOffset.UTC);
    }

    static Expr cast(Expr value, Type to, ZoneId zone) {
        Type from = value.type();
        if (from.equals(Type.JSON)) return Casts.cast(JSON_ELEMENTS.bind(List.of(value), zone), to, zone);
        if (from.element() == null) {
            return new Builtin("list_of", to, Lists::singletons).call(Casts.cast(value, to.elementType(), zone));
        }
        return convertElements(value, to, zone, element -> Casts.cast(element, to.elementType(), zone));
    }

    /// A list as one of another type.
    ///
    /// @param setting tells this conversion from others between the same types
    public static Expr convertElements(Expr list, Type to, Object setting, UnaryOperator<Expr> convert) {
        Type from = list.type();
        if (from.elementType().equals(to.elementType())) return Casts.relabel(list, to);
        Column element = new Column("element", from.elementType());
        Expr converted = convert.apply(element);
        return new Builtin("cast_elements", to, List.of(from, setting), () -> eachElement(element, converted))
                .call(list);
    }

    /// Lists of one, and null for a null.
    private static Kernel singletons() {
        Scratch scratch = new Scratch();
        return (arguments, size) -> {
            FlatVector values = arguments[0].flatten(scratch.child(0));
            if (values.nulls() == null) return new ListVector(Vectors.sequence(size + 1), values, null, size);
            int[] offsets = scratch.offsets(size);
            int[] present = scratch.ints(size);
            for (int row = 0; row < size; row++) {
                present[offsets[row]] = row;
                offsets[row + 1] = offsets[row] + (values.isNull(row) ? 0 : 1);
            }
            return new ListVector(offsets, values.take(present, offsets[size], scratch.child(1)), values.nulls(), size);
        };
    }

    private static Kernel eachElement(Column element, Expr cast) {
        Evaluator convert = Evaluators.compile(cast, List.of(element));
        Scratch scratch = new Scratch();
        return (arguments, size) -> {
            ListVector lists = (ListVector) arguments[0].flatten(scratch);
            Vector converted = convert.evaluate(Batch.of(lists.offsets()[size], lists.elements()));
            return new ListVector(lists.offsets(), converted, lists.nulls(), size);
        };
    }
}
