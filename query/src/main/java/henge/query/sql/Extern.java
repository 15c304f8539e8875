package henge.query.sql;

import com.google.common.collect.Iterables;
import henge.query.QueryException;
import henge.query.function.Literals;
import henge.query.plan.Exprs;
import henge.query.plan.Plan;
import henge.query.plan.Table;
import henge.query.sql.syntax.Expression;
import henge.query.sql.syntax.Identifier;
import henge.query.sql.syntax.Query.Labelled;
import henge.query.sql.syntax.Relation;
import henge.segment.Field;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Binds `TABLE(EXTERN(source, format[, signature])) [EXTEND (columns)]`.
final class Extern {
    private static final List<String> PARAMETERS = List.of("inputSource", "inputFormat", "signature");

    private Extern() {}

    static Source bind(Relation.TableFunction function, QueryBinder queries) {
        Map<String, String> arguments = arguments(function, ExpressionBinder.over(queries, Source.NOTHING, "EXTERN"));
        Table table = queries.binding().external().open(arguments, Exprs.map(function.columns(), Extern::declared));
        return Source.of(Plan.Scan.of(table), List.of(table.name()), Exprs.map(table.fields(), Field::name));
    }

    private static Map<String, String> arguments(Relation.TableFunction function, ExpressionBinder binder) {
        Map<String, String> given = new HashMap<>();
        for (Labelled argument : function.arguments()) {
            Identifier label = argument.alias();
            String name = label != null ? label.text() : Iterables.get(PARAMETERS, given.size(), "");
            if (!PARAMETERS.contains(name) || given.containsKey(name)) {
                throw QueryException.invalid("EXTERN takes each of " + PARAMETERS + " once, and nothing else");
            }
            given.put(name, Literals.text(binder.value(argument.value()), "EXTERN's " + name));
        }
        return given;
    }

    private static ExternalData.Declared declared(Relation.Declared column) {
        Expression.TypeName type = column.type();
        return new ExternalData.Declared(
                column.name().text(), type == null ? null : Types.of(type, Dialect.DRUID), column.nativeType());
    }
}
