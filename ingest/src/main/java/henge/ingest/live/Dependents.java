package henge.ingest.live;

import henge.ingest.catalog.Catalog;
import henge.ingest.catalog.Snapshot;
import henge.ingest.catalog.TableVersion;
import henge.query.QueryException;
import henge.query.SqlState;
import henge.query.plan.Tables;
import henge.query.schema.View;
import henge.query.sql.Views;
import java.util.ArrayDeque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// The views that read a table or another view, as one transaction sees them.
record Dependents(Transaction transaction, Function<Snapshot, Tables> names) {
    /// Those that read it directly come first.
    Set<String> of(String name) {
        try (Snapshot snapshot = transaction.snapshot()) {
            Set<String> found = new LinkedHashSet<>();
            for (Queue<String> open = new ArrayDeque<>(List.of(name)); !open.isEmpty(); ) {
                String read = open.remove();
                snapshot.views().forEach((reader, view) -> {
                    if (view.definition().reads().contains(read) && found.add(reader)) open.add(reader);
                });
            }
            return found;
        }
    }

    boolean isRemembered(String table) {
        try (Snapshot snapshot = transaction.snapshot()) {
            return snapshot.version(table) instanceof TableVersion version && version.schema() != null;
        }
    }

    /// Makes a change to what a name stands for. A view that it breaks is dropped if it `cascades`, and else
    /// refuses it.
    void keepReadable(String name, boolean cascades, Runnable change) {
        List<String> readable =
                of(name).stream().filter(view -> problemOf(view) == null).toList();
        change.run();
        for (String view : readable) {
            if (!(problemOf(view) instanceof String problem)) continue;
            if (!cascades) throw needed(view, name, "It needs it as it is. " + problem);
            for (String reader : of(view)) transaction.putView(reader, null);
            transaction.putView(view, null);
        }
    }

    private @Nullable String problemOf(String name) {
        try (Snapshot snapshot = transaction.snapshot()) {
            if (snapshot.views().get(name) instanceof View view) Views.bind(view, names.apply(snapshot), Catalog.now());
            return null;
        } catch (QueryException e) {
            return e.getMessage();
        }
    }

    static QueryException needed(String view, String name, String advice) {
        return SqlState.DEPENDENT_OBJECTS.error("The view '" + view + "' reads '" + name + "'. " + advice);
    }
}
