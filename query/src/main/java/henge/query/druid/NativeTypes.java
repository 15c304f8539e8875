package henge.query.druid;

import henge.query.expression.NativeExpressions;
import henge.segment.vector.Type;

/// Druid's names for types, such as `LONG` and `ARRAY<STRING>`.

public final class NativeTypes {
    private NativeTypes() {}

    public static Type from(Spec spec) {
        return spec.parsed(NativeExpressions::type);
    }

    public static String name(Type type) {
        return switch (type.kind()) {
            case BOOLEAN, BIGINT, TIMESTAMP, DATE, LOCAL_TIMESTAMP, LOCAL_DATE -> "LONG";
            case FLOAT -> "FLOAT";
            case DOUBLE, DECIMAL -> "DOUBLE";
            case NULL, VARCHAR, INTERVAL -> "STRING";
            case JSON -> "COMPLEX<json>";
            case HLL_SKETCH -> "COMPLEX<HLLSketch>";
            case HYPER_UNIQUE -> "COMPLEX<hyperUnique>";
            case THETA_SKETCH -> "COMPLEX<thetaSketch>";
            case QUANTILES_SKETCH -> "COMPLEX<quantilesDoublesSketch>";
            case TIMED_BIGINT -> "COMPLEX<serializablePairLongLong>";
            case TIMED_FLOAT -> "COMPLEX<serializablePairLongFloat>";
            case TIMED_DOUBLE -> "COMPLEX<serializablePairLongDouble>";
            case TIMED_VARCHAR -> "COMPLEX<serializablePairLongString>";
            case ARRAY -> "ARRAY<" + name(type.elementType()) + ">";
            case MULTI -> name(type.elementType());
        };
    }
}
