package henge.ingest.live;

import henge.ingest.catalog.Snapshot;
import henge.ingest.catalog.TableVersion;
import henge.query.QueryException;
import henge.query.SqlState;
import henge.query.optimizer.ColumnUse;
import henge.query.plan.Plan;
import henge.query.plan.Tables;
import henge.query.schema.View;
import henge.query.sql.Views;
import henge.query.time.Timestamps;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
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

    /// Replaces a view. One that could then no longer be read refuses that.
    void keepReadable(String name, Runnable change) {
        guard(name, false, change, (_, _) -> true);
    }

    /// Changes a table's columns. A view that it breaks is dropped if it `cascades`, and else refuses it.
    ///
    /// Each reader binds a view anew, so it is also broken if it binds to other columns than it did. A name in a
    /// subquery may fall to the outer query, and a NATURAL JOIN or a `DISTINCT *` takes in a new column.
    void keepMeaning(String table, boolean cascades, Runnable change) {
        guard(table, cascades, change, (before, after) -> ColumnUse.of(before).equals(ColumnUse.of(after)));
    }

    private void guard(String name, boolean cascades, Runnable change, BiPredicate<Plan, Plan> agree) {
        Map<String, Plan> readable = new LinkedHashMap<>();
        for (String view : of(name)) {
            try {
                if (planOf(view) instanceof Plan plan) readable.put(view, plan);
            } catch (QueryException _) {
                // It has nothing to lose.
            }
        }
        change.run();
        readable.forEach((view, before) -> {
            if (!(problemOf(view, after -> agree.test(before, after)) instanceof String problem)) return;
            if (!cascades)
                throw needed(view, name, "Drop the view first, since this change would break it: " + problem);
            for (String reader : of(view)) transaction.putView(reader, null);
            transaction.putView(view, null);
        });
    }

    private @Nullable String problemOf(String view, Predicate<Plan> isSound) {
        try {
            return planOf(view) instanceof Plan plan && !isSound.test(plan)
                    ? "Its query would read other columns than it does now"
                    : null;
        } catch (QueryException e) {
            return e.getMessage();
        }
    }

    /// Null if it has been dropped.
    private @Nullable Plan planOf(String name) {
        try (Snapshot snapshot = transaction.snapshot()) {
            return snapshot.views().get(name) instanceof View view
                    ? Views.bind(view, names.apply(snapshot), Timestamps.now()).plan()
                    : null;
        }
    }

    static QueryException needed(String view, String name, String advice) {
        return SqlState.DEPENDENT_OBJECTS.error("The view '" + view + "' reads '" + name + "'. " + advice);
    }
}
