package henge.query.function;

import henge.query.plan.ScalarFunction;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/// Defines a function, or one overload of it.
///
/// A method over values takes and gives `long`, `double`, `boolean`, String, BigDecimal, JsonNode, a type variable, or
/// a List of the last four. A parameter may also be a ZoneId, or of any class with a static `parse(String)`: it is
/// written as text in the query, and parsed once if it is constant. A null argument gives a null result, unless the
/// parameter is `@Nullable`. The method refuses a value by an IllegalArgumentException or an ArithmeticException.
///
/// A method that returns an `Expr` is a macro: see [Macro].
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Scalar {
    /// Its names in SQL, in lower case. The expression language knows them too, unless it has another of that name.
    String[] name() default {};

    /// Its names in the expression language alone.
    String[] nativeName() default {};

    /// The name of its twin for multi-value cells, which gives a cell where this one gives an array.
    String multiName() default "";

    /// One overload says what the function does, in Markdown.
    String doc() default "";

    /// For a method over values.
    ScalarFunction.Trait trait() default ScalarFunction.Trait.NONE;
}
