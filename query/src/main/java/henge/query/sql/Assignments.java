package henge.query.sql;

import henge.query.SqlState;
import henge.query.function.Coercions;
import henge.query.function.MultiValues;
import henge.query.function.postgres.StrictCasts;
import henge.query.plan.Expr;
import henge.query.schema.ColumnDefinition;
import henge.segment.vector.Type;
import java.time.ZoneId;
/// Converts values to the types of the columns that they are to be stored in. One that does not fit is an error.

final class Assignments {
    private Assignments() {}

    static Expr convert(Expr given, ColumnDefinition column, Binding binding) {
        Type type = column.type();
        ZoneId zone = binding.zone();
        Type from = given.type().single();
        boolean mixesTruth = from.equals(Type.BOOLEAN)
                ? Coercions.isNumber(type)
                : type.equals(Type.BOOLEAN) && Coercions.isNumber(from);
        if (binding.isPostgres() && (mixesTruth || PostgresTyping.mixesTimeAndNumber(from, type))) {
            throw SqlState.DATATYPE_MISMATCH.error(
                    "it takes " + Coercions.name(type) + ", and this is " + Coercions.name(from));
        }
        Expr value = given.type().isMulti() && type.element() == null ? MultiValues.only(given) : given;
        // Every digit that tells a double from its neighbours is kept, where a cast would keep 15.
        boolean keepsDigits = value.type().equals(Type.DOUBLE) && type.kind() == Type.Kind.DECIMAL;
        if (keepsDigits) value = StrictCasts.cast(value, Type.VARCHAR, zone);
        return StrictCasts.fit(value, type, column.size(), zone);
    }
}
