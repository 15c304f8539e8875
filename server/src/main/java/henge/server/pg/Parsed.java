package henge.server.pg;

import henge.query.SqlState;
import henge.query.plan.Exprs;
import henge.query.sql.Dialect;
import henge.query.sql.Prepared;
import henge.query.sql.catalog.PgType;
import henge.query.sql.syntax.Control;
import henge.server.broker.ResultColumn;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A client's statement: one about the session, one for the binder, or none at all.
final class Parsed {
    private final String text;
    private final @Nullable Control control;
    private final @Nullable Prepared prepared;
    private List<WireType> types = List.of();
    private @Nullable List<Integer> resultOids;

    /// @param text empty, or one statement
    Parsed(String text) {
        this.text = text;
        control = text.isEmpty() ? null : Control.parse(text);
        prepared = text.isEmpty() || control != null ? null : Prepared.of(text, Dialect.POSTGRES);
    }

    String text() {
        return text;
    }

    @Nullable
    Control control() {
        return control;
    }

    @Nullable
    Prepared prepared() {
        return prepared;
    }

    /// Whether a failed transaction takes it.
    boolean mayFollowFailure() {
        return text.isEmpty() || control instanceof Control.End || control instanceof Control.RollbackTo;
    }

    /// Those of its parameters.
    List<WireType> types() {
        return types;
    }

    void setTypes(List<WireType> settled) {
        types = settled;
    }

    /// A client decodes every result as the first was described, so a changed table must not change that silently.
    void checkResult(List<ResultColumn> columns) {
        List<Integer> oids = Exprs.map(columns, column -> PgType.oidOf(column.type(), column.size()));
        if (resultOids != null && !resultOids.equals(oids))
            throw SqlState.FEATURE_NOT_SUPPORTED.error(Failure.STALE_STATEMENT);
        resultOids = oids;
    }
}
