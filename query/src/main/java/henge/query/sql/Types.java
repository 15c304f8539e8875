package henge.query.sql;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import henge.query.QueryException;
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
            Type.JSON, "json jsonb"));

    private Types() {}

    private static ImmutableMap<String, Type> byName(Map<Type, String> spellings) {
        ImmutableMap.Builder<String, Type> types = ImmutableMap.builder();
        spellings.forEach((type, names) -> Splitter.on(' ').split(names).forEach(name -> types.put(name, type)));
        return types.buildOrThrow();
    }

    static Type named(String lowerCase) {
        Type type = BY_NAME.get(lowerCase);
        if (type != null) return type;
        throw QueryException.invalid(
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

    /// Only a DECIMAL's sizes mean anything: text has no fixed length, and times have microseconds.
    static Type of(TypeName written) {
        Type type =
                Mistake.locate(written.name().at(), () -> named(written.name().lowerCase()));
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
