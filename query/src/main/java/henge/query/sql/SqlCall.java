package henge.query.sql;

import com.google.common.base.Suppliers;
import henge.query.function.Literals;
import henge.query.plan.Tables;
import java.util.List;
import java.util.function.Supplier;

/// One run of a statement, before it meets any table.
///
/// @param parameters equal to another call's if they have the same values
/// @param binder parses the text, unless its sender has done that before
public record SqlCall(String text, Parameters parameters, SqlOptions options, Binder binder) {
    public interface Binder {
        BoundStatement bind(Parameters parameters, SqlOptions options, Tables tables);
    }

    /// @param parameters one for each `?`, in order
    public static SqlCall of(String text, List<SqlParameter> parameters, SqlOptions options) {
        Supplier<Prepared> parsed = Suppliers.memoize(() -> Prepared.of(text, options.dialect()));
        return new SqlCall(
                text,
                Parameters.of(parameters),
                options,
                (values, settings, tables) -> parsed.get().bind(values, settings, tables));
    }

    public BoundStatement bind(Tables tables) {
        return binder.bind(parameters, options, tables);
    }

    /// Equal for calls that differ only in their time and their session.
    public Object likeness() {
        return List.of(text, parameters, options.at(Literals.timestamp(0)).withoutSession());
    }
}
