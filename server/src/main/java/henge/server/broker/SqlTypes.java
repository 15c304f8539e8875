package henge.server.broker;

import henge.segment.vector.Type;
import java.sql.JDBCType;

/// The standard types as which clients see Henge's.
public final class SqlTypes {
    private SqlTypes() {}

    public static JDBCType of(Type type) {
        return switch (type.kind()) {
            case NULL -> JDBCType.NULL;
            case BOOLEAN -> JDBCType.BOOLEAN;
            case BIGINT -> JDBCType.BIGINT;
            case FLOAT -> JDBCType.FLOAT;
            case DOUBLE -> JDBCType.DOUBLE;
            case DECIMAL -> JDBCType.DECIMAL;
            case VARCHAR, INTERVAL -> JDBCType.VARCHAR;
            case TIMESTAMP, LOCAL_TIMESTAMP -> JDBCType.TIMESTAMP;
            case DATE, LOCAL_DATE -> JDBCType.DATE;

            case ARRAY -> JDBCType.ARRAY;
            case MULTI -> of(type.elementType());
            default -> JDBCType.OTHER;
        };
    }
}
