package henge.ingest.build;

import henge.ingest.format.RawRows;
import henge.ingest.spec.DataSchema;
import henge.query.druid.Formula;
import henge.query.function.Spelling;
import henge.segment.Slice;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/// The names that a task's input has, for telling a misspelt column from one that is merely empty. Thread-safe.
final class SeenFields {
    /// Keys that are really data, such as ids, would have no end.
    private static final int MAX_NAMES = 100_000;

    private final Set<String> names = ConcurrentHashMap.newKeySet();

    RawRows note(RawRows rows) {
        names.addAll(
                names.size() < MAX_NAMES ? rows.fieldNames() : rows.fields().keySet());
        return rows;
    }

    /// For a filter that has left no row. Fails if it reads a column that no row has.
    void checkFilter(DataSchema schema) {
        List<String> read =
                new ArrayList<>(schema.filter().map(Formula::columns).orElse(List.of()));
        read.removeIf(name -> schema.transforms().containsKey(name) || name.equals(Slice.TIME));
        describeMissing(read).ifPresent(missing -> {
            throw new LoadException("The filter left no row, so nothing was replaced. It reads " + missing);
        });
    }

    /// Names the first of some columns that no row has, for a message.
    Optional<String> describeMissing(List<String> columns) {
        return columns.stream()
                .filter(name -> !names.contains(name))
                .findFirst()
                .map(name -> "the column [" + name + "], which the input does not have" + Spelling.hint(name, names));
    }
}
