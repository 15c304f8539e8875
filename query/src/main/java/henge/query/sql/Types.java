package henge.query.sql;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import henge.query.SqlState;
import henge.query.function.Decimals;
import henge.query.function.Spelling;
import henge.query.sql.syntax.Expression.TypeName;
import henge.query.sql.syntax.Mistake;
import henge.query.sql.syntax.Parsing;
import henge.segment.vector.Type;
import java.util.List;
import java.util.Map;

/// The names of types.
final class Types {
    private static final ImmutableMap<String, Type> BY_NAME = byName(ImmutableMap.of(
            Type.BOOLEAN, "boolean bool",
            Type.BIGINT, "bigint integer int smallint tinyint int2 int4 int8",
            Type.FLOAT, "float float4",
            Type.DOUBLE, "double real float8",
            Type.DECIMAL, "decimal numeric",
            Type.VARCHAR, "varchar char character text",
            Type.TIMESTAMP, "timestamp timestamptz",
            Type.DATE, "date",
            Type.INTERVAL, "interval",
            Type.JSON, "json jsonb"));
    /// The names that mean something else in PostgreSQL, or exist only there.
    private static final ImmutableMap<String, Type> IN_POSTGRES = byName(ImmutableMap.of(
            Type.BIGINT, "oid",
            Type.FLOAT, "real",
            Type.DOUBLE, "float",
            Type.VARCHAR, "name bpchar",
            Type.LOCAL_TIMESTAMP, "timestamp",
            Type.LOCAL_DATE, "date"));

    private Types() {}

    private static ImmutableMap<String, Type> byName(Map<Type, String> spellings) {
        ImmutableMap.Builder<String, Type> types = ImmutableMap.builder();
        spellings.forEach((type, names) -> Splitter.on(' ').split(names).forEach(name -> types.put(name, type)));
        return types.buildOrThrow();
    }

    static Type named(String lowerCase) {
        Type type = BY_NAME.get(lowerCase);
        if (type != null) return type;
        throw SqlState.UNDEFINED_OBJECT.error(
                "There is no type '" + lowerCase + "'" + Spelling.hint(lowerCase, BY_NAME.keySet()));
    }

    /// What a column of this type is limited to: see [henge.query.schema.ColumnDefinition#size].
    static int size(TypeName written) {
        return switch (written.name().lowerCase()) {
            case "smallint", "tinyint", "int2" -> Short.BYTES;
            case "integer", "int", "int4" -> Integer.BYTES;
            case "varchar", "char", "character" ->
                written.sizes().isEmpty() ? 0 : Math.clamp(written.sizes().getFirst(), 0, Integer.MAX_VALUE);
            default -> 0;
        };
    }

    /// What PostgreSQL calls a column that is a cast to this type.
    static String postgresName(TypeName written) {
        String word = written.name().lowerCase();
        return switch (word) {
            case "smallint" -> "int2";
            case "int", "integer" -> "int4";
            case "bigint" -> "int8";
            case "real" -> "float4";
            case "float", "double" -> "float8";
            case "decimal" -> "numeric";
            case "boolean" -> "bool";
            case "character" -> "varchar";
            default -> word;
        };
    }

    /// The type of a table's column. A stored day is the same in every zone, whichever dialect declares it.
    static Type stored(Type type) {
        if (type.isArray()) return Type.array(stored(type.elementType()));
        if (type.isMulti()) return Type.MULTI_VARCHAR;
        return type.equals(Type.DATE) ? Type.LOCAL_DATE : type.equals(Type.NULL) ? Type.VARCHAR : type;
    }

    /// Only a DECIMAL's sizes mean anything: text has no fixed length, and times have microseconds.
    static Type of(TypeName written, Dialect dialect) {
        String word = written.name().lowerCase();
        Type type = dialect == Dialect.POSTGRES && IN_POSTGRES.get(word) instanceof Type own
                ? own
                : Mistake.locate(written.name().at(), () -> named(word));
        List<Long> sizes = written.sizes();
        if (type.equals(Type.DECIMAL) && !sizes.isEmpty()) {
            long precision = sizes.getFirst();
            long scale = sizes.size() > 1 ? sizes.get(1) : 0;
            if (precision < 1 || precision > Decimals.MAX_PRECISION || scale > precision) {
                throw new Mistake(
                        written.name().at(),
                        "A DECIMAL has 1 to " + Decimals.MAX_PRECISION + " digits, its decimals among them");
            }
            type = Type.decimal((int) precision, (int) scale);
        }
        if (written.dimensions() > Parsing.MAX_BRACKETS) {
            throw Parsing.tooDeep(written.name().at());
        }
        for (int i = 0; i < written.dimensions(); i++) type = Type.array(type);
        return type;
    }
}
