package henge.query.sql;

import henge.query.SqlState;
import henge.query.plan.Expr;
import henge.segment.vector.Type;
import java.time.ZoneId;
import java.util.List;

/// The values of a statement's `?` or `$n`, numbered from 0.
public interface Parameters {
    Parameters NONE = of(List.of());

    /// Its value or, while a statement is only being described, any value of its type.
    Expr get(int index, ZoneId zone);

    /// As in [henge.query.schema.ColumnDefinition#size].
    default int size(int index) {
        return 0;
    }

    /// Whether its type is left to the place where it stands. It is text until [#infer] says otherwise.
    default boolean isUntyped(int index) {
        return false;
    }

    default void infer(int index, Type type, int size) {}

    static Parameters of(List<SqlParameter> given) {
        record Given(List<SqlParameter> values) implements Parameters {
            @Override
            public Expr get(int index, ZoneId zone) {
                if (index < values.size()) return values.get(index).toLiteral(zone);
                throw SqlState.UNDEFINED_PARAMETER.error(
                        "Parameter " + (index + 1) + " has no value: " + values.size() + " given");
            }
        }
        return new Given(given);
    }
}
