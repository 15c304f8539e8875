package henge.query.sql;

import static java.util.Objects.requireNonNull;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import henge.query.plan.Tables;
import henge.query.sql.syntax.Edit;
import henge.query.sql.syntax.LiteralRows;
import henge.query.sql.syntax.Mistake;
import henge.query.sql.syntax.Statement;
import henge.segment.vector.Batch;
import henge.segment.vector.Type;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// A statement that has been parsed, and can be bound any number of times, on any thread.
public final class Prepared {
    private static final int MAX_KEPT_LENGTH = 16 << 10;
    private static final int KEPT_CHARACTERS = 1 << 20;
    /// PostgreSQL's clients send the same texts over and over, as simple queries and as unnamed statements.
    private static final Cache<String, Prepared> RECENT = CacheBuilder.newBuilder()
            .maximumWeight(KEPT_CHARACTERS)
            .weigher((String text, Prepared _) -> text.length())
            .build();

    private final String text;
    private final Statement statement;
    private final @Nullable InsertTemplate template;
    private final @Nullable LiteralRows literals;

    private Prepared(String text, Statement statement, @Nullable LiteralRows literals) {
        this.text = text;
        this.statement = statement;
        this.literals = literals;
        template = statement.edit() instanceof Edit.Insert insert
                ? InsertTemplate.of(insert, statement.parameterCount())
                : null;
    }

    /// @throws QueryException with the line and column of the first mistake
    public static Prepared of(String text, Dialect dialect) {
        boolean isKept = dialect == Dialect.POSTGRES && text.length() <= MAX_KEPT_LENGTH;
        if (isKept && RECENT.getIfPresent(text) instanceof Prepared known) return known;
        LiteralRows literals = LiteralRows.read(text, dialect == Dialect.POSTGRES);
        Prepared prepared = placing(
                text,
                literals,
                () -> new Prepared(text, dialect.parse(literals == null ? text : literals.shortened()), literals));
        if (literals != null && prepared.template == null)
            return placing(text, null, () -> new Prepared(text, dialect.parse(text), null));
        // An edit that holds its own values is seldom sent twice.
        if (isKept && (prepared.isQuery() || prepared.parameterCount() > 0)) RECENT.put(text, prepared);
        return prepared;
    }

    static <T> T placing(String text, @Nullable LiteralRows literals, Supplier<T> step) {
        try {
            return step.get();
        } catch (Mistake mistake) {
            throw (literals == null ? mistake : mistake.afterInserting(literals.removed(), literals.cut())).in(text);
        }
    }

    public String text() {
        return text;
    }

    public boolean isQuery() {
        return statement.edit() == null;
    }

    public boolean isExplain() {
        return statement.explain();
    }

    public int parameterCount() {
        return literals == null ? statement.parameterCount() : 0;
    }

    /// Null unless it is an INSERT whose executions can be gathered into one.
    public @Nullable InsertTemplate template() {
        return literals == null ? template : null;
    }

    /// @throws QueryException with the line and column of the first mistake
    public BoundStatement bind(Parameters parameters, SqlOptions options, Tables tables) {
        if (literals != null) return bind(literals.types(), literals.rows(), options, tables);
        return placing(
                text, null, () -> Sql.bind(statement, new Binding(tables, ExternalData.REFUSED, options, parameters)));
    }

    /// Binds its [#template] to many rows of parameters.
    public Command.Insert bind(List<Type> types, Batch rows, SqlOptions options, Tables tables) {
        return placing(text, literals, () -> requireNonNull(template).bind(types, rows, 1, options, tables));
    }
}
