package henge.query.sql;

import static java.util.Objects.requireNonNull;

import henge.query.QueryException;
import henge.query.plan.Exprs;
import henge.query.plan.Plan;
import henge.query.plan.Tables;
import henge.query.sql.syntax.Edit;
import henge.query.sql.syntax.Query;
import henge.query.sql.syntax.Statement;
import java.util.List;

/// Turns SQL into a plan, or a command.
public final class Sql {
    private Sql() {}

    /// How many `?` a statement has.
    ///
    /// @throws QueryException if it cannot be parsed
    public static int parameterCount(String text) {
        return Prepared.of(text, Dialect.DRUID).parameterCount();
    }

    /// As [SqlCall#bind], where only a query will do.
    public static BoundQuery bind(String text, List<SqlParameter> parameters, SqlOptions options, Tables tables) {
        return switch (SqlCall.of(text, parameters, options).bind(tables)) {
            case BoundQuery query -> query;
            case Command command ->
                throw QueryException.invalid("A query is needed here, and this is " + command.tag());
        };
    }

    static BoundStatement bind(Statement statement, Binding binding) {
        return statement.edit() == null
                ? query(requireNonNull(statement.query()), explanation(statement), binding)
                : command(statement.edit(), statement.parameterCount(), binding);
    }

    private static BoundQuery.Explain explanation(Statement statement) {
        return statement.analyze()
                ? BoundQuery.Explain.ANALYZE
                : statement.explain() ? BoundQuery.Explain.PLAN : BoundQuery.Explain.NO;
    }

    private static BoundQuery query(Query query, BoundQuery.Explain explain, Binding binding) {
        Output output = new QueryBinder(binding).bind(query);
        long limit = binding.options().outerLimit();
        Plan plan = limit == Plan.Limit.ALL ? output.plan() : new Plan.Limit(output.plan(), 0, limit);
        return new BoundQuery(
                plan,
                output.names(),
                explain,
                binding.dialect().declaredTypes(query),
                Exprs.map(plan.output(), binding.sizes()::of));
    }

    private static Command command(Edit edit, int parameterCount, Binding binding) {
        DefinitionBinder definitions = new DefinitionBinder(binding);
        return switch (edit) {
            case Edit.CreateView _
            when parameterCount > 0 -> throw QueryException.invalid("A view cannot have parameters");
            case Edit.CreateTable it -> definitions.createTable(it);
            case Edit.CreateView it -> definitions.createView(it);
            case Edit.Drop it -> definitions.drop(it);
            case Edit.Alter it -> definitions.alter(it);
            case Edit.Refresh it -> definitions.refresh(it);
            case Edit.Truncate it -> new Command.Truncate(Exprs.map(it.names(), new TableNames(binding)::own));
            case Edit.Insert it -> new WriteBinder(binding).insert(it);
            case Edit.Modify it -> new WriteBinder(binding).modify(it);
        };
    }
}
