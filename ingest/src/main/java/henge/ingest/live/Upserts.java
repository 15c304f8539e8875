package henge.ingest.live;

import henge.ingest.catalog.TableVersion;
import henge.ingest.shape.Frame;
import henge.query.QueryException;
import henge.query.SqlState;
import henge.query.plan.Exprs;
import henge.segment.vector.FlatVector;
import java.util.List;
import java.util.stream.Collectors;
import org.roaringbitmap.RoaringBitmap;

/// Adds rows to a version of a table, and keeps its keys unique. The rows come under the table's own names for its
/// columns.
final class Upserts {
    private Upserts() {}

    /// Each row takes the place of the one that has its key.
    static TableVersion replacing(TableVersion given, Frame rows) {
        KeyedRows keyed = KeyedRows.of(given, rows);
        if (keyed.key().isEmpty()) return append(given, keyed);
        TableVersion table = given.readyForKeys(rows.size());
        return append(without(table, KeyFinder.find(table, keyed)), keyed);
    }

    /// A key that is taken is an error.
    static TableVersion refusingRepeats(TableVersion given, Frame rows) {
        TableVersion table = given.readyForKeys(rows.size());
        KeyedRows keyed = KeyedRows.of(table, rows);
        RoaringBitmap repeats = keyed.superseded().clone();
        for (KeyFinder.Match match : KeyFinder.find(table, keyed)) repeats.add(match.wanted());
        if (repeats.isEmpty()) return append(table, keyed);
        throw repeated(keyed.key(), repeats.first());
    }

    static QueryException repeated(List<FlatVector> key, int row) {
        return SqlState.UNIQUE_VIOLATION.error("Two rows would have the key "
                + key.stream().map(part -> String.valueOf(part.get(row))).collect(Collectors.joining(", ", "(", ")")));
    }

    /// For rows whose keys no row has any longer.
    static TableVersion append(TableVersion table, KeyedRows rows) {
        return rows.rows().size() == 0 ? table : table.with(rows.rows(), rows.entries(), rows.superseded());
    }

    static TableVersion without(TableVersion table, List<KeyFinder.Match> matches) {
        return table.without(
                Exprs.map(matches, match -> table.rowSet(match.slice(), RoaringBitmap.bitmapOf(match.rows()))));
    }
}
