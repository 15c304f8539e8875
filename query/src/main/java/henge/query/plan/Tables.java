package henge.query.plan;

import henge.query.schema.TableDefinition;
import henge.query.schema.View;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/// The tables that a query may name, all from one moment.
public interface Tables {
    /// Where users' tables are.
    String DEFAULT_SCHEMA = "druid";

    /// Where each registered lookup is a table of `k` and `v`.
    String LOOKUP_SCHEMA = "lookup";

    @Nullable
    Table find(String schema, String name);

    /// One of the users' views.
    default @Nullable View view(String name) {
        return null;
    }

    /// That of one of the users' tables, which can be written.
    default @Nullable TableDefinition definition(String name) {
        return null;
    }

    /// For suggesting the name that was meant. Empty for an unknown schema.
    Collection<String> names(String schema);
}
