package henge.query.aggregate;

import henge.query.eval.Evaluator;
import henge.query.eval.Evaluators;
import henge.query.eval.Projection;
import henge.query.plan.Assignment;
import henge.query.plan.Exprs;
import henge.query.plan.Plan;
import henge.segment.MemoryBudget;
import henge.segment.intern.NumberIds;
import henge.segment.vector.Batch;
import henge.segment.vector.ConstantVector;
import java.util.Arrays;

/// One thread's share of a GROUP BY: computes the keys, and sends the rows down the stages.
final class Aggregator {
    /// Up to how many cells a row pays for, by what it would cost without them.
    private static final double CELLS_PER_LOOKED_UP_ROW = 0.25;

    private static final double CELLS_PER_ROW_OF_LISTS = 2;

    private final Projection keyValues;
    private final boolean explodes;
    private final Stage store;
    private final Stage stages;

    Aggregator(Plan.Aggregate plan, Evaluators compiler, Measures measures, Stage store, MemoryBudget budget) {
        this.store = store;
        Evaluator[] keys = compiler.compileAll(Exprs.values(plan.keys()));
        Arrays.setAll(keys, i -> asIds(keys[i]));
        keyValues = new Projection(keys);
        explodes = plan.keys().stream().anyMatch(Plan.Aggregate::explodes);
        stages = lineUp(plan, measures, budget);
    }

    private static Evaluator asIds(Evaluator key) {
        NumberIds ids = new NumberIds();
        return batch -> ids.of(key.evaluate(batch));
    }

    private Stage lineUp(Plan.Aggregate plan, Measures measures, MemoryBudget budget) {
        boolean mergesCheaply = Aggregation.hasSmallStates(plan);
        boolean hasLists =
                plan.keys().stream().anyMatch(key -> key.column().type().isMulti());
        double cellsPerRow = hasLists && store.hashesKeys() ? CELLS_PER_ROW_OF_LISTS : CELLS_PER_LOOKED_UP_ROW;
        Stage stage = mergesCheaply ? new CellStage(measures, cellsPerRow, budget, store) : store;
        for (int i = 0; i < plan.keys().size(); i++) {
            Assignment key = plan.keys().get(i);
            if (Plan.Aggregate.explodes(key))
                stage = new ExplodeStage(i, key.value().type(), mergesCheaply, stage);
        }
        return mergesCheaply && explodes ? new CellStage(measures, CELLS_PER_ROW_OF_LISTS, budget, stage) : stage;
    }

    void add(Batch rows) {
        Batch keys = keyValues.of(rows);
        if (!explodes && areConstant(keys)) store.addToOneGroup(keys, rows);
        else stages.add(keys, rows, Stage.Payload.ROWS);
    }

    void finish() {
        stages.finish();
    }

    private static boolean areConstant(Batch keys) {
        for (int i = 0; i < keys.width(); i++) if (!(keys.column(i) instanceof ConstantVector)) return false;
        return true;
    }
}
