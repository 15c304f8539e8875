package henge.query.sql.catalog;

import static java.util.Objects.requireNonNullElse;

import henge.segment.vector.Type;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// The types of PostgreSQL that Henge's are shown as, or that clients may send.
public enum PgType {
    BOOL(16, 1000, "boolean", 1, 'B', Type.BOOLEAN),
    INT2(21, 1005, "smallint", 2, 'N', Type.BIGINT),
    INT4(23, 1007, "integer", 4, 'N', Type.BIGINT),
    INT8(20, 1016, "bigint", 8, 'N', Type.BIGINT),
    OID(26, 1028, "oid", 4, 'N', Type.BIGINT),
    FLOAT4(700, 1021, "real", 4, 'N', Type.FLOAT),
    FLOAT8(701, 1022, "double precision", 8, 'N', Type.DOUBLE),
    NUMERIC(1700, 1231, "numeric", -1, 'N', Type.DECIMAL),
    TEXT(25, 1009, "text", -1, 'S', Type.VARCHAR),
    VARCHAR(1043, 1015, "character varying", -1, 'S', Type.VARCHAR),
    BPCHAR(1042, 1014, "character", -1, 'S', Type.VARCHAR),
    NAME(19, 1003, "name", 64, 'S', Type.VARCHAR),
    UUID(2950, 2951, "uuid", 16, 'U', Type.VARCHAR),
    DATE(1082, 1182, "date", 4, 'D', Type.LOCAL_DATE),
    TIMESTAMP(1114, 1115, "timestamp without time zone", 8, 'D', Type.LOCAL_TIMESTAMP),
    TIMESTAMPTZ(1184, 1185, "timestamp with time zone", 8, 'D', Type.TIMESTAMP),
    INTERVAL(1186, 1187, "interval", 16, 'T', Type.INTERVAL),
    JSON(114, 199, "json", -1, 'U', Type.JSON),
    JSONB(3802, 3807, "jsonb", -1, 'U', Type.JSON);

    /// A type's modifier counts the four bytes of a value's header.
    private static final int HEADER = 4;

    private final int oid;
    private final int arrayOid;
    private final String sqlName;
    private final int length;
    private final char category;

    @SuppressWarnings("ImmutableEnumChecker") // It is a record of values.
    private final Type type;

    PgType(int oid, int arrayOid, String sqlName, int length, char category, Type type) {
        this.oid = oid;
        this.arrayOid = arrayOid;
        this.sqlName = sqlName;
        this.length = length;
        this.category = category;
        this.type = type;
    }

    /// That of a value or, for an array, of its elements. A multi-value cell is text.
    ///
    /// @param size as in [henge.query.schema.ColumnDefinition#size]
    public static PgType of(Type type, int size) {
        return switch (type.kind()) {
            case BOOLEAN -> BOOL;
            case BIGINT -> size == Short.BYTES ? INT2 : size == Integer.BYTES ? INT4 : INT8;
            case FLOAT -> FLOAT4;
            case DOUBLE -> FLOAT8;
            case DECIMAL -> NUMERIC;
            case VARCHAR -> size > 0 ? VARCHAR : TEXT;
            case DATE, LOCAL_DATE -> DATE;
            case LOCAL_TIMESTAMP -> TIMESTAMP;
            case TIMESTAMP -> TIMESTAMPTZ;
            case INTERVAL -> INTERVAL;
            case JSON -> JSONB;
            case ARRAY -> of(type.elementType(), size);
            default -> TEXT;
        };
    }

    public static int oidOf(Type type, int size) {
        return type.isArray() ? of(type, size).arrayOid : of(type, size).oid;
    }

    /// The declared length, or precision and scale, as PostgreSQL packs them; else -1.
    public static int modifier(Type type, int size) {
        if (type.isArray()) return modifier(type.elementType(), size);
        if (type.precision() > 0) return (type.precision() << Short.SIZE | type.scale()) + HEADER;
        return of(type, size) == VARCHAR ? size + HEADER : -1;
    }

    /// The type with this id, or whose arrays have it.
    public static @Nullable PgType byOid(long oid) {
        for (PgType type : values()) if (type.oid == oid || type.arrayOid == oid) return type;
        return null;
    }

    static @Nullable Long oidNamed(String name) {
        for (PgType type : values()) {
            for (String known : List.of(type.catalogName(), type.sqlName)) {
                if (name.equals(known) || name.equals(known + "[]"))
                    return (long) (name.equals(known) ? type.oid : type.arrayOid);
            }
        }
        return null;
    }

    /// As a column is declared: `numeric(10,2)[]`.
    static String format(long oid, @Nullable Long modifier) {
        if (!(byOid(oid) instanceof PgType type)) return oid == 0 ? "-" : "???";
        long sizes = requireNonNullElse(modifier, -1L) - HEADER;
        String limit = sizes < 0
                ? ""
                : type == NUMERIC ? "(" + (sizes >> Short.SIZE) + "," + (sizes & 0xFFFF) + ")" : "(" + sizes + ")";
        return type.sqlName + limit + (oid == type.oid ? "" : "[]");
    }

    public int oid() {
        return oid;
    }

    public int arrayOid() {
        return arrayOid;
    }

    /// In bytes, or -1 if it varies.
    public int length() {
        return length;
    }

    public Type type() {
        return type;
    }

    /// The inverse of [#of], with [#type].
    public int size() {
        return this == INT2 || this == INT4 ? length : 0;
    }

    String catalogName() {
        return name().toLowerCase(Locale.ROOT);
    }

    String sqlName() {
        return sqlName;
    }

    char category() {
        return category;
    }
}
