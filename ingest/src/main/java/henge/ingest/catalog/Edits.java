package henge.ingest.catalog;

import henge.query.schema.View;
import java.util.Map;
import java.util.Optional;

/// What some names are to stand for: a table or a view, or else nothing.
public record Edits(Map<String, Optional<TableVersion>> tables, Map<String, Optional<View>> views) {
    public static Edits of(TableVersion table) {
        return new Edits(Map.of(table.name(), Optional.of(table)), Map.of());
    }

    public boolean isEmpty() {
        return tables.isEmpty() && views.isEmpty();
    }
}
