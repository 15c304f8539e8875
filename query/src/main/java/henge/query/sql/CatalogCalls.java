package henge.query.sql;

import henge.query.plan.Expr;
import henge.query.sql.syntax.Expression;
import org.jspecify.annotations.Nullable;

public final class CatalogCalls {
    public static final String SERVER_VERSION = "15.0";

    static @Nullable Expr cast(ExpressionBinder binder, Expression written, Expression.TypeName name) {
        return null;
    }

    static @Nullable Expr call(ExpressionBinder binder, Expression.Call call) {
        return null;
    }
}
