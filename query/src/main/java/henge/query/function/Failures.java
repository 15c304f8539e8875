package henge.query.function;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import henge.query.QueryException;
import henge.query.SqlState;
import java.lang.reflect.Method;
import java.time.DateTimeException;
import org.jspecify.annotations.Nullable;

/// Tells a function's refusal of a value from a fault in the function.
final class Failures {
    private Failures() {}

    /// Calls a static method.
    static Object invoke(Method method, @Nullable Object... arguments) {
        try {
            return method.invoke(null, arguments);
        } catch (ReflectiveOperationException e) {
            throw explain(requireNonNullElse(e.getCause(), e));
        }
    }

    static RuntimeException explain(Throwable failure) {
        if (failure instanceof ArithmeticException) return arithmetic(failure.getMessage());
        if (failure instanceof IllegalArgumentException || failure instanceof DateTimeException) {
            return SqlState.INVALID_PARAMETER_VALUE.error(String.valueOf(failure.getMessage()));
        }
        Throwables.throwIfUnchecked(failure);
        return new IllegalStateException(failure);
    }

    /// Compiled code may throw an exception that has no message.
    private static QueryException arithmetic(@Nullable String message) {
        if (message == null) return SqlState.DATA_EXCEPTION.error("Overflow or division by zero");
        return message.endsWith("by zero")
                ? SqlState.DIVISION_BY_ZERO.error("Division by zero")
                : SqlState.NUMBER_OUT_OF_RANGE.error("Overflow: the result is out of its type's range");
    }
}
