package henge.query.sql;

import henge.query.function.CallContext;
import henge.query.function.MultiValues;
import henge.query.plan.Column;
import henge.query.plan.Expr;
import henge.query.plan.Tables;
import henge.query.schema.ViewDefinition;
import henge.query.sql.catalog.Relations;
import henge.query.sql.syntax.Mistake;
import henge.query.sql.syntax.Parsing;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// What all the binders of one statement share.
final class Binding {
    /// A WITH query is bound again at each use, so a short text can stand for a huge plan.
    private static final int MAX_STEPS = 1_000_000;

    private static final int MAX_QUERIES = 10_000;

    private final Tables tables;
    private final ExternalData external;

    private final Parameters parameters;
    private final Map<Expr, Column> standIns = new HashMap<>();
    private final Set<String> namesRead = new LinkedHashSet<>();
    private final Sizes sizes = new Sizes();
    private SqlOptions options;
    private @Nullable Relations catalog;
    private int viewDepth;
    private int steps;
    private int queries;
    private int depth;

    Binding(Tables tables, ExternalData external, SqlOptions options, Parameters parameters) {
        this.tables = tables;
        this.external = external;
        this.options = options;

        this.parameters = parameters;
    }

    Tables tables() {
        return tables;
    }

    ExternalData external() {
        return external;
    }

    SqlOptions options() {
        return options;
    }

    Dialect dialect() {
        return options.dialect();
    }

    boolean isPostgres() {
        return options.dialect() == Dialect.POSTGRES;
    }

    /// PostgreSQL's catalog, and the session.
    Relations catalog() {
        if (catalog == null) catalog = new Relations(tables, options.settings());
        return catalog;
    }

    boolean hasAskedCatalog() {
        return catalog != null;
    }

    Sizes sizes() {
        return sizes;
    }

    Parameters parameters() {
        return parameters;
    }

    CallContext context() {
        return new CallContext(options.zone(), options.now());
    }

    ZoneId zone() {
        return options.zone();
    }

    /// Binds a view's text, under the settings that it was written in.
    <T> T inView(ViewDefinition view, Supplier<T> bind) {
        SqlOptions outer = options;
        options = outer.of(view);
        viewDepth++;
        try {
            return bind.get();
        } finally {
            options = outer;
            viewDepth--;
        }
    }

    void noteRead(String name) {
        if (viewDepth == 0) namesRead.add(name);
    }

    /// The users' tables and views that the statement's own text has named so far.
    List<String> namesRead() {
        return List.copyOf(namesRead);
    }

    Expr parameter(int index) {
        return sizes.note(parameters.get(index, zone()), parameters.size(index));
    }

    /// A key under which expressions that compute the same are equal.
    Expr comparable(Expr expr) {
        return MultiValues.comparable(expr, standIns);
    }

    /// Binds one node of the syntax tree, within the limits on size and depth. A refusal is placed at that node.
    <T> T step(int at, Supplier<T> bind) {
        if (++steps > MAX_STEPS) throw tooLarge(at);
        if (depth >= Parsing.MAX_DEPTH) throw Parsing.tooDeep(at);
        depth++;
        try {
            return Mistake.locate(at, bind);
        } finally {
            depth--;
        }
    }

    /// A [#step] that binds a whole query, which costs far more than an expression.
    <T> T query(int at, Supplier<T> bind) {
        if (++queries > MAX_QUERIES) throw tooLarge(at);
        return step(at, () -> step(at, bind));
    }

    private static Mistake tooLarge(int at) {
        return new Mistake(
                at,
                "This statement is too large: with WITH queries written out, the limit is " + MAX_QUERIES
                        + " queries and " + MAX_STEPS + " expressions");
    }
}
