package henge.query.function;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import com.google.common.collect.MoreCollectors;
import henge.query.plan.Expr;
import henge.query.plan.Exprs;
import henge.query.plan.ScalarFunction;
import henge.segment.vector.Type;
import java.lang.reflect.Method;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// A method over values, as a function of vectors.
public final class Overload implements Definition {
    private static final int WRAP_IN_LIST_COST = 5;

    private final String name;
    private final List<Slot> slots;
    private final Slot result;
    private final int required;
    private final ScalarFunction.Trait trait;
    private final Supplier<Loop> loop;

    Overload(String name, Method method) {
        List<Slot> parameters = Exprs.map(List.of(method.getParameters()), Slot::of);
        Slot returned = Slot.resultOf(method);
        this.name = name;
        this.trait = method.getAnnotation(Scalar.class) instanceof Scalar scalar
                ? scalar.trait()
                : ScalarFunction.Trait.NONE;
        this.slots = parameters;
        this.result = returned;
        this.required = (int)
                slots.stream().filter(it -> it.absent() == null && !it.rest()).count();
        this.loop = Suppliers.memoize(() -> Loops.around(method, parameters, returned));
    }

    /// A method that has no name of its own in queries, for a macro to call.
    public static Overload of(Class<?> owner, String methodName, String name) {
        return new Overload(name, method(owner, methodName));
    }

    /// The only method of that name, made callable.
    static Method method(Class<?> owner, String name) {
        Method method = Arrays.stream(owner.getDeclaredMethods())
                .filter(it -> it.getName().equals(name))
                .collect(MoreCollectors.onlyElement());
        method.setAccessible(true);
        return method;
    }

    List<Slot> slots() {
        return slots;
    }

    Slot result() {
        return result;
    }

    /// The type that an argument is converted to, if that is one scalar type whatever the others are.
    public @Nullable Type fixedType(int argument) {
        return slot(argument).isList() ? null : slot(argument).type();
    }

    private Slot slot(int argument) {
        return slots.get(Math.min(argument, slots.size() - 1));
    }

    @Override
    public int cost(List<Expr> arguments) {
        boolean takesRest = !slots.isEmpty() && slots.getLast().rest();
        if (arguments.size() < required || (arguments.size() > slots.size() && !takesRest)) return NO_MATCH;
        Type variable = variable(arguments);
        if (variable == null) return NO_MATCH;
        long cost = 0;
        for (int i = 0; i < arguments.size(); i++) {
            Type given = arguments.get(i).type();
            cost += Coercions.cost(valueType(slot(i), given), slot(i).valueType(variable));
            if (slot(i).isList() && !slot(i).rest() && given.element() == null) cost += WRAP_IN_LIST_COST;
            if (given.isMulti() && !slot(i).takesWhole()) cost++;
        }
        return (int) Math.min(cost, NO_MATCH);
    }

    /// The type that an argument gives to its slot's value or elements.
    private static Type valueType(Slot slot, Type given) {
        return slot.isList() && !slot.rest() && given.isArray() ? given.elementType() : given.single();
    }

    /// What the type variable stands for, or null if the arguments disagree.
    private @Nullable Type variable(List<Expr> arguments) {
        Type variable = Type.NULL;
        for (int i = 0; i < arguments.size() && variable != null; i++) {
            if (slot(i).type() == null) {
                variable = Coercions.common(
                        variable, valueType(slot(i), arguments.get(i).type()));
            }
        }
        return variable;
    }

    @Override
    public Expr bind(List<Expr> arguments, CallContext context) {
        return bind(arguments, context.zone());
    }

    public Expr bind(List<Expr> arguments, ZoneId zone) {
        Type variable = cost(arguments) == NO_MATCH ? null : variable(arguments);
        if (variable == null) throw Coercions.mismatch(name, arguments, List.of(this));
        return MultiValues.map(arguments, i -> !slot(i).takesWhole(), values -> {
            List<Expr> converted = new ArrayList<>(slots.size());
            for (int i = 0; i < slots.size(); i++) converted.add(argument(i, values, variable, zone));
            Type type = result.valueType(variable);
            return call(converted, result.isList() ? Type.array(type) : type);
        });
    }

    private Expr argument(int index, List<Expr> values, Type variable, ZoneId zone) {
        Slot slot = slots.get(index);
        Type type = slot.valueType(variable);
        if (slot.rest()) return Lists.of(values.subList(index, values.size()), type, zone);
        Expr value = index < values.size() ? values.get(index) : requireNonNull(slot.absent());
        if (slot.javaType() == ZoneId.class && Literals.isBlank(value)) return Literals.of(zone.getId());
        Expr converted = slot.isList() ? Lists.asList(value, type, zone) : Casts.coerce(value, type, zone);
        // A bad pattern or period is refused now, even if no row would ever meet it.
        try {
            slot.toJava(Literals.value(converted));
        } catch (IllegalArgumentException e) {
            throw Failures.explain(e);
        }
        return converted;
    }

    /// A call with arguments that already have the types of the slots.
    public Expr call(List<Expr> arguments, Type type) {
        return new Builtin(
                        name,
                        type,
                        this,
                        trait,
                        () -> ScaledKernels.around(name, slots, type, new LoopKernel(loop.get(), slots, result, type)))
                .call(arguments);
    }

    @Override
    public String parameters() {
        return Definition.describe(Exprs.map(slots, it -> it.name() + (it.rest() ? "..." : "")), required);
    }
}
