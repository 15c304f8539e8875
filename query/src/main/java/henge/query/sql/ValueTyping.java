package henge.query.sql;

import henge.query.QueryException;
import henge.query.SqlState;
import henge.query.function.Casts;
import henge.query.function.Decimals;
import henge.query.function.Literals;
import henge.query.function.library.Functions;
import henge.query.plan.Expr;
import henge.query.sql.syntax.Expression;
import henge.query.time.Intervals;
import henge.query.time.TimeSpan;
import henge.segment.vector.Type;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/// Binds literals and casts, in either dialect.
record ValueTyping(ExpressionBinder binder) {
    Expr literal(@Nullable Object value) {
        boolean isPostgres = binder.binding().isPostgres();
        return switch (value) {
            case null -> Literals.NULL;
            case Boolean truth -> Literals.of(truth);
            case Long whole ->
                binder.binding()
                        .sizes()
                        .note(Literals.of(whole), isPostgres && whole == whole.intValue() ? Integer.BYTES : 0);
            case String text -> Literals.of(text);
            case BigDecimal number
            when isPostgres || (number.scale() == 0 && number.unscaledValue().bitLength() >= Long.SIZE) ->
                new Expr.Literal(Type.DECIMAL, Decimals.plain(number));
            case BigDecimal number -> Literals.ofDouble(number.doubleValue());
            default -> interval((TimeSpan) value);
        };
    }

    private static Expr interval(TimeSpan span) {
        try {
            return new Expr.Literal(Type.INTERVAL, Intervals.encode(span));
        } catch (ArithmeticException _) {
            throw SqlState.TIME_OUT_OF_RANGE.error("This interval is too long");
        }
    }

    Expr typedLiteral(Expression.TypedLiteral literal) {
        if (binder.binding().isPostgres()) {
            return new PostgresTyping(binder)
                    .cast(new Expression.Literal(literal.at(), literal.text()), literal.type());
        }
        Type type = Types.of(literal.type(), Dialect.DRUID);
        Expr text = Literals.of(literal.text());
        Expr value = type.equals(Type.JSON)
                ? Functions.call("parse_json", text)
                : Casts.cast(text, type, binder.binding().zone());
        if (Literals.isNull(value)) throw QueryException.invalid("'" + literal.text() + "' is not a " + type);
        return value;
    }

    /// A value that cannot be converted is null in Druid, and an error in PostgreSQL.
    Expr cast(Expression.Cast cast) {
        if (binder.binding().isPostgres()) return new PostgresTyping(binder).cast(cast.value(), cast.type());
        Type type = Types.of(cast.type(), Dialect.DRUID);
        Expr value = binder.value(cast.value());
        if (type.equals(Type.JSON) && value.type().equals(Type.VARCHAR)) return Functions.call("try_parse_json", value);
        return Casts.cast(
                type.kind() == Type.Kind.DECIMAL ? ExpressionBinder.exactly(cast.value(), value) : value,
                type,
                binder.binding().zone());
    }
}
