package henge.query.aggregate;

import henge.segment.MemoryBudget;
import henge.segment.vector.Batch;
import henge.segment.vector.Scratch;
import org.jspecify.annotations.Nullable;

/// Sums rows up in [IdCells] for as long as their keys have the same, small dictionaries, and passes on the cells.
final class CellStage implements Stage {
    /// Of all cells together, where each has a count besides its states.
    private static final int MAX_VALUES = 1 << 21;

    private final Measures measures;
    private final double cellsPerRow;
    private final MemoryBudget budget;
    private final Stage next;
    private final Scratch scratch = new Scratch();
    private @Nullable IdCells cells;

    /// @param cellsPerRow up to how many cells pay, which depends on what a row costs in the stages after this one
    CellStage(Measures measures, double cellsPerRow, MemoryBudget budget, Stage next) {
        this.measures = measures;
        this.cellsPerRow = cellsPerRow;
        this.budget = budget;
        this.next = next;
    }

    @Override
    public void add(Batch keys, Batch payload, Payload kind) {
        if (cells != null && !cells.fits(keys)) flush();
        if (cells == null) {
            long count = IdCells.countFor(keys);
            if (count <= MAX_VALUES / (measures.stateColumns() + 1) && count <= cellsPerRow * keys.runLength()) {
                cells = new IdCells(keys, (int) count, measures, budget.child(Long.MAX_VALUE), scratch);
            }
        }
        if (cells != null) cells.add(keys, payload, kind);
        else next.add(keys, payload, kind);
    }

    @Override
    public void finish() {
        flush();
        next.finish();
    }

    private void flush() {
        if (cells != null) cells.flush(next);
        cells = null;
    }
}
