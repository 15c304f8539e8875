package henge.query.sql;

import static java.util.Objects.requireNonNull;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import henge.query.QueryException;
import henge.query.eval.Lenient;
import henge.query.function.Literals;
import henge.query.plan.Column;
import henge.query.plan.Exprs;
import henge.query.plan.Plan;
import henge.query.plan.Plans;
import henge.query.plan.Tables;
import henge.query.schema.ColumnDefinition;
import henge.query.schema.View;
import henge.query.schema.ViewDefinition;
import henge.query.sql.syntax.Mistake;
import henge.query.sql.syntax.Query;
import henge.segment.Field;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/// Binds views. A view's plan takes the place of its name in every query that reads it, so it is never stale. What a
/// materialized one has stored is found later, by the optimizer.
public final class Views {
    private static final LoadingCache<View, Query> PARSED = CacheBuilder.newBuilder()
            .weakKeys()
            .build(CacheLoader.from(
                    view -> requireNonNull(Dialect.of(view.definition().dialect())
                            .parse(view.definition().sql())
                            .query())));

    private Views() {}

    /// @param now in microseconds
    /// @throws QueryException if what the view reads no longer fits it
    public static BoundQuery bind(View view, Tables tables, long now) {
        SqlOptions options = SqlOptions.fromContext(Map.of()).at(Literals.timestamp(now));
        Binding binding = new Binding(tables, ExternalData.REFUSED, options, Parameters.NONE);
        Output output = inline(view, binding);
        return new BoundQuery(
                output.plan(),
                output.names(),
                BoundQuery.Explain.NO,
                Map.of(),
                Exprs.map(output.plan().output(), binding.sizes()::of));
    }

    /// None if it cannot be read.
    public static List<Field> fields(View view, Tables tables) {
        return Exprs.map(columns(view, tables), column -> new Field(column.name(), column.type()));
    }

    /// As [#fields], with their sizes.
    public static List<ColumnDefinition> columns(View view, Tables tables) {
        try {
            BoundQuery bound = bind(view, tables, 0);
            List<Column> columns = bound.plan().output();
            return IntStream.range(0, columns.size())
                    .mapToObj(i -> new ColumnDefinition(
                            bound.names().get(i), columns.get(i).type(), bound.size(i), false, null))
                    .toList();
        } catch (QueryException _) {
            return List.of();
        }
    }

    static Output inline(View view, Binding reader) {
        ViewDefinition definition = view.definition();
        try {
            Output output = reader.inView(definition, () -> new QueryBinder(reader).bind(PARSED.getUnchecked(view)));
            Plan plan = output.names().equals(definition.selected())
                    ? output.plan()
                    : Plans.select(output.plan(), Exprs.map(definition.selected(), name -> column(output, name)));
            return new Output(definition.materialized() ? Lenient.in(plan, view) : plan, definition.columns());
        } catch (Mistake mistake) {
            throw QueryException.invalid(
                    "The view '" + definition.name() + "' cannot be read: " + mistake.getMessage());
        }
    }

    private static Column column(Output output, String name) {
        int position = output.names().indexOf(name);
        if (position < 0) throw new Mistake(0, "There is no column '" + name + "'");
        return output.plan().output().get(position);
    }
}
