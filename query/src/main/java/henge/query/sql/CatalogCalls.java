package henge.query.sql;

import henge.query.function.Literals;
import henge.query.plan.Expr;
import henge.query.sql.catalog.CatalogFunctions;
import henge.query.sql.catalog.PgType;
import henge.query.sql.catalog.Relations;
import henge.query.sql.syntax.Expression;
import henge.segment.vector.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Binds the functions and casts that ask PostgreSQL's catalog. Each gives null for any other.
final class CatalogCalls {
    private CatalogCalls() {}

    static @Nullable Expr call(ExpressionBinder binder, Expression.Call call) {
        Binding binding = binder.binding();
        if (call.name().equals("pg_typeof") && call.arguments().size() == 1) {
            Expr value = binder.value(call.arguments().getFirst());
            return CatalogFunctions.name(
                    binding.catalog(),
                    Literals.of(PgType.oidOf(value.type(), binding.sizes().of(value))),
                    "regtype");
        }
        if (!CatalogFunctions.has(call.name())) return null;
        CallBinder.refuseAggregateClauses(call);
        return binding.sizes()
                .noteCall(
                        call.name(),
                        List.of(),
                        CatalogFunctions.call(call.name(), binder.values(call.arguments()), binding.catalog()));
    }

    /// `regclass` and its kin are not types here. A cast to one turns a name into an id, and an id into a name.
    static @Nullable Expr cast(ExpressionBinder binder, Expression written, Expression.TypeName to) {
        String type = to.name().lowerCase();
        if (CatalogFunctions.namesObjects(type)) {
            Expr value = binder.value(written);
            Relations catalog = binder.binding().catalog();
            return value.type().equals(Type.VARCHAR)
                    ? CatalogFunctions.oid(catalog, value, type)
                    : CatalogFunctions.name(catalog, value, type);
        }
        if (!(written instanceof Expression.Cast inner)
                || !CatalogFunctions.namesObjects(inner.type().name().lowerCase())) return null;
        String objects = inner.type().name().lowerCase();
        Expr oid = CatalogFunctions.oid(binder.binding().catalog(), binder.value(inner.value()), objects);
        return Types.of(to, Dialect.POSTGRES).equals(Type.VARCHAR)
                ? CatalogFunctions.name(binder.binding().catalog(), oid, objects)
                : oid;
    }
}
