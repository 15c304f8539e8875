package henge.query.scan;

import henge.query.plan.Column;
import henge.query.plan.Comparison;
import henge.query.plan.Expr;
import henge.segment.column.KeyIndex;
import henge.segment.column.RowBits;
import henge.segment.vector.Batch;
import henge.segment.vector.FlatVector;
import henge.segment.vector.Vectors;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The rows that may have the primary keys which a scan's conditions name. The conditions still test each.
final class KeyLookup {
    /// Asking a slice's index costs about as much as testing this many rows.
    private static final int ROWS_PER_PROBE = 256;

    private final long[] hashes;

    private KeyLookup(long[] hashes) {
        this.hashes = hashes;
    }

    /// Null unless each column of the key equals a constant, or its only column is among some.
    static @Nullable KeyLookup of(List<String> key, List<Expr> conditions) {
        List<FlatVector> values = new ArrayList<>();
        for (String name : key) {
            FlatVector named = null;
            for (int i = 0; i < conditions.size() && named == null; i++) named = valuesOf(name, conditions.get(i));
            if (named == null || (key.size() > 1 && named.size() != 1)) return null;
            values.add(named);
        }
        return values.isEmpty() ? null : new KeyLookup(KeyIndex.hashes(values));
    }

    private static @Nullable FlatVector valuesOf(String name, Expr condition) {
        return switch (condition) {
            case Expr.Compare(var how, Column column, Expr.Literal(var type, Object value))
            when how == Comparison.EQUAL && value != null && column.name().equals(name) ->
                Vectors.of(type, List.of(value));
            case Expr.In(Column column, var set)
            when column.name().equals(name) && set.size() <= Batch.ROWS -> set.first(set.size());
            default -> null;
        };
    }

    /// Null if it is quicker to test all the rows.
    @Nullable
    RowBits find(Morsel morsel) {
        if ((long) hashes.length * ROWS_PER_PROBE > morsel.to() - morsel.from()
                || !(morsel.slice().keyIndex() instanceof KeyIndex index)) return null;
        IntArrayList found = new IntArrayList();
        for (long hash : hashes) index.find(hash, found);
        found.removeIf((int row) -> row < morsel.from() || row >= morsel.to());
        if (found.isEmpty()) return RowBits.none(morsel.from(), morsel.from());
        RowBits rows = RowBits.none(
                found.intStream().min().orElseThrow(), found.intStream().max().orElseThrow() + 1);
        found.forEach(rows::add);
        return rows;
    }
}
