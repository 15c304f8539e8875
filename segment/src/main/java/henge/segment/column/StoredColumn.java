package henge.segment.column;

import henge.segment.vector.Dictionary;
import henge.segment.vector.Scratch;
import henge.segment.vector.Type;
import henge.segment.vector.Vector;
import org.jspecify.annotations.Nullable;

/// One column of a slice. Immutable and thread-safe. A scan takes shortcuts where it knows the implementation.
public interface StoredColumn {
    Type type();

    Vector read(Rows rows, Scratch scratch);

    /// False only if no cell, and no element of one, is null. Number and dictionary columns know for sure.
    default boolean mayHaveNulls() {
        return true;
    }

    /// The dictionary that [#read] gives ids into, if there is one.
    default @Nullable Dictionary entries() {
        return null;
    }

    /// A column over values in memory.
    static StoredColumn of(Type type, Vector values) {
        return new StoredColumn() {
            @Override
            public Type type() {
                return type;
            }

            @Override
            public Vector read(Rows rows, Scratch scratch) {
                return values.take(rows.toArray(scratch), rows.count(), scratch.child(0));
            }
        };
    }
}
