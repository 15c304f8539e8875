package henge.query.sql;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import henge.query.function.Casts;
import henge.query.function.Coercions;
import henge.query.function.Literals;
import henge.query.function.Overload;
import henge.query.function.library.Functions;
import henge.query.function.postgres.StrictCasts;
import henge.query.function.postgres.TextInput;
import henge.query.plan.Expr;
import henge.query.sql.syntax.Expression;
import henge.query.sql.syntax.Mistake;
import henge.segment.vector.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/// PostgreSQL's rules for the types of literals, parameters and casts. There `'text'`, and a parameter that was given
/// no type, take theirs from where they stand.
record PostgresTyping(ExpressionBinder binder) {
    private static final ImmutableSet<String> TAKE_ONE_TYPE =
            ImmutableSet.of("coalesce", "nullif", "greatest", "least", "array", "%", "mod", "@>", "<@", "&&");

    private static final ImmutableMap<String, Long> RELATIVE_DAYS =
            ImmutableMap.of("now", 0L, "yesterday", -1L, "today", 0L, "tomorrow", 1L);

    boolean isUntyped(Expression written) {
        return written instanceof Expression.Literal(int _, String _)
                || (written instanceof Expression.Parameter it
                        && binder.binding().parameters().isUntyped(it.index()));
    }

    /// An expression where a value of this type is wanted. One that has a type of its own keeps it.
    Expr as(Expression written, Type wanted, int size) {
        Type type = wanted.precision() > 0 ? Type.DECIMAL : wanted.single();
        if (!isUntyped(written) || type.equals(Type.NULL)) return binder.value(written);
        if (written instanceof Expression.Parameter it)
            binder.binding().parameters().infer(it.index(), type, size);
        if (!(written instanceof Expression.Literal(int at, String text)) || type.equals(Type.VARCHAR))
            return binder.value(written);
        if (Coercions.isTime(type) && RELATIVE_DAYS.containsKey(text.strip().toLowerCase(Locale.ROOT)))
            return relative(at, text, type);
        Object value =
                Mistake.locate(at, () -> new TextInput(type, binder.binding().zone()).read(text));
        Expr literal = new Expr.Literal(type, value);
        return Sizes.isWhole(literal) ? sizes().note(literal, size) : literal;
    }

    /// `'now'`, `'today'` and their kin.
    private Expr relative(int at, String word, Type type) {
        Expression time = word.strip().equalsIgnoreCase("now")
                ? new Expression.Call(at, "now", List.of())
                : new Expression.Call(
                        at,
                        "+",
                        List.of(
                                new Expression.Call(at, "current_date", List.of()),
                                new Expression.Literal(
                                        at, RELATIVE_DAYS.get(word.strip().toLowerCase(Locale.ROOT)))));
        return Casts.cast(binder.value(time), type, binder.binding().zone());
    }

    /// Values that are compared, or chosen among.
    List<Expr> alike(List<Expression> written) {
        List<Expr> values = typed(written);
        Type type = Type.NULL;
        int size = 0;
        for (Expr value : values) {
            if (value.type().equals(Type.NULL)) continue;
            type = requireNonNullElse(Coercions.common(type, value.type().single()), type);
            size = sizes().of(value);
        }
        for (int i = 0; i < values.size(); i++) {
            if (isUntyped(written.get(i))) values.set(i, as(written.get(i), type, size));
            // Beside any other number a REAL is widened, so 1.1 does not equal it.
            if (type.equals(Type.DOUBLE) && values.get(i).type().equals(Type.FLOAT))
                values.set(i, Casts.cast(values.get(i), type));
        }
        return values;
    }

    /// With a null in the place of each that has no type.
    private List<Expr> typed(List<Expression> written) {
        List<Expr> values = new ArrayList<>(written.size());
        for (Expression each : written) values.add(isUntyped(each) ? Literals.NULL : binder.value(each));
        return values;
    }

    List<Expr> arguments(Functions.Entry function, List<Expression> written) {
        if (TAKE_ONE_TYPE.contains(function.name())) return alike(written);
        List<Expr> values = typed(written);
        List<Expr> trial = new ArrayList<>(values);
        boolean anyUntyped = false;
        for (int i = 0; i < values.size(); i++) {
            if (!isUntyped(written.get(i))) continue;
            trial.set(i, Literals.nullOf(Type.VARCHAR));
            anyUntyped = true;
        }
        for (int i = 0; anyUntyped && i < values.size(); i++) {
            if (!isUntyped(written.get(i))) continue;
            Type wanted = function.choose(trial) instanceof Overload overload ? overload.fixedType(i) : null;
            Expr other = trial.get(i == 0 ? values.size() - 1 : 0);
            values.set(
                    i,
                    as(
                            written.get(i),
                            requireNonNullElse(wanted, beside(function.name(), i, other.type())),
                            sizes().of(other)));
        }
        return values;
    }

    /// What an argument is taken for where the function does not say, given the type of another.
    private static Type beside(String function, int position, Type other) {
        boolean isTime = Coercions.isTime(other);
        return switch (function) {
            case "+" -> isTime ? Type.INTERVAL : other.equals(Type.VARCHAR) ? Type.BIGINT : other;
            case "-" -> other.equals(Type.JSON) ? Type.VARCHAR : other.equals(Type.VARCHAR) ? Type.BIGINT : other;
            case "*", "/" ->
                other.equals(Type.INTERVAL) ? Type.DOUBLE : other.equals(Type.VARCHAR) ? Type.BIGINT : other;
            case "||" -> other.isArray() || other.equals(Type.JSON) ? other : Type.VARCHAR;
            case "#>", "#>>" -> Type.array(Type.VARCHAR);
            case "round" -> position == 0 ? Type.DECIMAL : Type.BIGINT;
            case "array_ordinal" -> position == 1 && !other.equals(Type.JSON) ? Type.BIGINT : Type.VARCHAR;
            case "generate_series" ->
                Coercions.isNumber(other) ? other : position == 2 ? Type.INTERVAL : isTime ? other : Type.TIMESTAMP;
            default -> Type.VARCHAR;
        };
    }

    Expr cast(Expression written, Expression.TypeName name) {
        if (CatalogCalls.cast(binder, written, name) instanceof Expr object) return object;
        Type type = Types.of(name, Dialect.POSTGRES);
        int size = Types.size(name);
        Expr value = as(written, type, size);
        Type from = value.type().single();
        if (mixesTimeAndNumber(from, type)) throw Casts.impossible(from, type);
        Expr cast = StrictCasts.cast(value, type, binder.binding().zone());
        if (type.equals(Type.VARCHAR) && size > 0)
            return sizes().note(
                            Functions.inPostgres("left")
                                    .call(
                                            List.of(cast, Literals.of(size)),
                                            binder.binding().context()),
                            size);
        if (!Sizes.isWhole(cast) || sizes().of(cast) == size) return cast;
        // Even a cast that changes no value must give a new expression, for the new size to belong to.
        return sizes().note(StrictCasts.limit(cast, size == 0 ? Long.BYTES : size), size);
    }

    /// To Druid a time is a number of milliseconds. To PostgreSQL it is no number at all.
    static boolean mixesTimeAndNumber(Type first, Type second) {
        return Coercions.isTime(first)
                ? Coercions.isNumber(second)
                : Coercions.isNumber(first) && Coercions.isTime(second);
    }

    private Sizes sizes() {
        return binder.binding().sizes();
    }
}
