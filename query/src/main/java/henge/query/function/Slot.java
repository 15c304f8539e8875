package henge.query.function;

import com.google.common.collect.ImmutableMap;
import henge.query.plan.Expr;
import henge.query.plan.Exprs;
import henge.query.time.Intervals;
import henge.query.time.TimeSpan;
import henge.query.time.Timestamps;
import henge.segment.vector.Type;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/// A parameter or the result of a method over values: its SQL type, and how a vector's values become Java's.
///
/// @param type of the value or, for a list, of its elements; null for the method's type variable
/// @param decode turns a value, boxed as a vector does it, into what the method takes
/// @param absent the argument that stands in if there is none; null if one is required
record Slot(
        String name,
        Class<?> javaType,
        @Nullable Type type,
        boolean nullable,
        boolean rest,
        @Nullable Function<String, Object> decode,
        @Nullable Expr absent) {
    private static final ImmutableMap<Class<?>, Type> TYPES = ImmutableMap.of(
            long.class, Type.BIGINT,
            Long.class, Type.BIGINT,
            double.class, Type.DOUBLE,
            Double.class, Type.DOUBLE,
            boolean.class, Type.BOOLEAN,
            Boolean.class, Type.BOOLEAN,
            String.class, Type.VARCHAR,
            BigDecimal.class, Type.DECIMAL,
            JsonNode.class, Type.JSON);

    static Slot of(Parameter parameter) {
        Default fallback = parameter.getAnnotation(Default.class);
        Expr absent = null;
        if (fallback != null || parameter.getType() == ZoneId.class) {
            absent =
                    fallback == null || fallback.value().length == 0 ? Literals.NULL : Literals.of(fallback.value()[0]);
        }
        return of(parameter.getName(), parameter.getType(), parameter.getAnnotatedType(), parameter, absent);
    }

    static Slot resultOf(Method method) {
        return of("result", method.getReturnType(), method.getAnnotatedReturnType(), method, null);
    }

    private static Slot of(
            String name, Class<?> javaType, AnnotatedType declared, AnnotatedElement marks, @Nullable Expr absent) {
        AnnotatedType value = declared instanceof AnnotatedParameterizedType list
                ? list.getAnnotatedActualTypeArguments()[0]
                : declared;
        As as = marks.getAnnotation(As.class);
        Type type = null;
        Function<String, Object> decode = null;
        if (value.getType() instanceof Class<?> valueClass) {
            type = as == null ? TYPES.getOrDefault(valueClass, Type.VARCHAR) : new Type(as.value(), null, 0, 0);
            decode = Type.INTERVAL.equals(type) ? Intervals::decode : decoder(valueClass);
        }
        boolean nullable = declared.isAnnotationPresent(Nullable.class);
        return new Slot(name, javaType, type, nullable, marks.isAnnotationPresent(Rest.class), decode, absent);
    }

    private static @Nullable Function<String, Object> decoder(Class<?> valueClass) {
        if (valueClass == JsonNode.class) return Json::parse;
        if (valueClass == ZoneId.class) return Timestamps::zone;
        if (TYPES.containsKey(valueClass)) return null;
        Method parse = Overload.method(valueClass, "parse");
        return text -> Failures.invoke(parse, text);
    }

    boolean isList() {
        return javaType == List.class;
    }

    /// Whether a multi-value cell is one argument here, and not one for each of its elements.
    boolean takesWhole() {
        return (isList() && !rest) || Type.JSON.equals(type);
    }

    /// The type of the value or its elements, given what the type variable stands for.
    Type valueType(Type variable) {
        return type == null ? variable : type;
    }

    /// The array that holds a batch of these values.
    Class<?> arrayType() {
        if (!javaType.isPrimitive()) return Object[].class;
        return javaType == double.class ? double[].class : long[].class;
    }

    @Nullable
    Object toJava(@Nullable Object boxed) {
        if (decode == null || boxed == null) return boxed;
        return boxed instanceof List<?> list ? Exprs.map(list, this::toJava) : decode.apply((String) boxed);
    }

    static @Nullable Object toBoxed(@Nullable Object value) {
        if (value instanceof TimeSpan span) return Intervals.encode(span);
        if (value instanceof JsonNode node) return node.isNull() ? null : node.toString();
        return value instanceof List<?> list ? Exprs.map(list, Slot::toBoxed) : value;
    }
}
