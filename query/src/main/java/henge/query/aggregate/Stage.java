package henge.query.aggregate;

import henge.segment.vector.Batch;

/// One step on the way from rows to groups.
interface Stage {
    /// What comes with the keys.
    enum Payload {
        /// Rows of the input.
        ROWS,
        /// The partial states of all measures, side by side.
        STATES
    }

    /// Takes some keys and, row for row, what belongs to them.
    void add(Batch keys, Batch payload, Payload kind);

    /// As [#add] for rows of the input whose keys are all constant.
    default void addToOneGroup(Batch keys, Batch rows) {
        add(keys, rows, Payload.ROWS);
    }

    /// Whether each row that comes here has its keys hashed.
    default boolean hashesKeys() {
        return false;
    }

    /// Passes on whatever it, and the stages after it, still hold.
    default void finish() {}
}
