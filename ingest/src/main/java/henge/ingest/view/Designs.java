package henge.ingest.view;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import henge.ingest.catalog.Schema;
import henge.ingest.catalog.Snapshot;
import henge.ingest.catalog.StoredTables;
import henge.ingest.catalog.TableVersion;
import henge.query.QueryException;
import henge.query.optimizer.SummaryDesign;
import henge.query.plan.Exprs;
import henge.query.plan.Summary;
import henge.query.plan.Table;
import henge.query.plan.Tables;
import henge.query.schema.View;
import henge.query.sql.Views;
import henge.query.time.Timestamps;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;

/// The summaries that the materialized views of one snapshot call for. A summary is shared by all the views that it
/// includes.
final class Designs {
    /// Two moments that differ in every field of the calendar and the clock.
    private static final long ONE_TIME = Timestamps.parse("2001-02-03T04:05:06.007Z");

    private static final long ANOTHER_TIME = Timestamps.parse("2032-10-20T15:40:50.900Z");

    static final Designs NONE = new Designs(List.of(), Map.of(), Map.of());

    /// All that they were worked out from.
    private final List<Object> basis;

    private final Map<String, OfTable> byTable;
    private final Map<String, List<StoredSummary>> byView;

    /// @param columns what the table's names meant then
    record OfTable(Object columns, List<StoredSummary> stored, List<Summary> summaries) {}

    private record Wanted(String view, SummaryDesign design) {}

    private Designs(List<Object> basis, Map<String, OfTable> byTable, Map<String, List<StoredSummary>> byView) {
        this.basis = basis;
        this.byTable = byTable;
        this.byView = byView;
    }

    /// These, if they still fit the snapshot. New ones keep the parts that they can.
    Designs updatedTo(Snapshot snapshot) {
        List<Object> now = basis(snapshot);
        if (now.equals(basis)) return this;
        Designs next = new Designs(now, new HashMap<>(), new HashMap<>());
        Map<String, StoredSummary> known = new HashMap<>();
        for (OfTable table : byTable.values())
            table.stored.forEach(summary -> known.put(summary.fingerprint(), summary));
        for (Wanted wanted : wanted(snapshot)) next.add(wanted, snapshot, known);
        return next;
    }

    private static List<Object> basis(Snapshot snapshot) {
        List<Object> basis = new ArrayList<>(snapshot.views().values());
        for (View view : snapshot.views().values()) {
            for (String read : view.definition().reads())
                if (snapshot.version(read) instanceof TableVersion table) basis.add(columnsOf(table));
        }
        return basis;
    }

    /// Equal for two versions of a table if each name stands for the same stored column, of the same type.
    static Object columnsOf(TableVersion table) {
        return table.schema() instanceof Schema schema && schema.declared() ? schema : table.storedFields();
    }

    /// Those with the most measures come first, and then those that their view reads directly.
    private static List<Wanted> wanted(Snapshot snapshot) {
        // Without the lookups, so that a view which uses one stores nothing: they can change at any time.
        Tables tables = new StoredTables(snapshot, Map.of(), Designs::withoutRows);
        List<Wanted> wanted = new ArrayList<>();
        snapshot.views().forEach((name, view) -> {
            try {
                if (!view.definition().materialized()) return;
                for (SummaryDesign design : SummaryDesign.of(
                        Views.bind(view, tables, ONE_TIME).plan(),
                        Views.bind(view, tables, ANOTHER_TIME).plan())) {
                    if (snapshot.version(design.table()) != null) wanted.add(new Wanted(name, design));
                }
            } catch (QueryException _) {
                // Whoever reads the view is told why.
            }
        });
        wanted.sort(Comparator.<Wanted>comparingInt(
                        it -> -it.design.shape().measures().size())
                .thenComparing(it -> !requireNonNull(snapshot.views().get(it.view))
                        .definition()
                        .reads()
                        .contains(it.design.table())));
        return wanted;
    }

    /// A design lives long, and must not keep a tail in memory.
    private static Table withoutRows(TableVersion version) {
        Table table = version.table();
        return table.with(table.fields(), List.of());
    }

    private void add(Wanted wanted, Snapshot snapshot, Map<String, StoredSummary> known) {
        SummaryDesign design = wanted.design;
        TableVersion table = requireNonNull(snapshot.version(design.table()));
        OfTable own = byTable.computeIfAbsent(
                table.name(), _ -> new OfTable(columnsOf(table), new ArrayList<>(), new ArrayList<>()));
        StoredSummary summary =
                Iterables.find(own.stored, it -> it.design().shape().includes(design.shape()), null);
        if (summary == null) {
            String fingerprint = definitions(wanted.view, snapshot)
                    + design.describe()
                    + Exprs.map(design.columns(), table::storedName);
            summary = known.getOrDefault(fingerprint, new StoredSummary(design, fingerprint));
            own.stored.add(summary);
            own.summaries.add(new Summary(wanted.view, design.shape(), summary::rowsFor));
        }
        byView.computeIfAbsent(wanted.view, _ -> new ArrayList<>()).add(summary);
    }

    /// Those of a view and of all that it reads.
    private static String definitions(String name, Snapshot snapshot) {
        StringBuilder text = new StringBuilder();
        Set<String> seen = new HashSet<>(Set.of(name));
        for (Queue<String> open = new ArrayDeque<>(seen); !open.isEmpty(); ) {
            if (!(snapshot.views().get(open.remove()) instanceof View view)) continue;
            text.append(view.definition());
            view.definition().reads().stream().filter(seen::add).forEach(open::add);
        }
        return text.toString();
    }

    boolean knows(View view) {
        return basis.contains(view);
    }

    Map<String, OfTable> byTable() {
        return byTable;
    }

    List<StoredSummary> ofView(String name) {
        return byView.getOrDefault(name, List.of());
    }
}
