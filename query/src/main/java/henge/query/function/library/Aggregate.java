package henge.query.function.library;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/// Defines an aggregate: a [Macro] whose first parameter is the [Aggregation] that it is called in.
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Aggregate {
    String[] name();

    String doc();
}
