package henge.query.exec;

import henge.query.eval.Conditions;
import henge.query.eval.Evaluators;
import henge.query.eval.Projection;
import henge.query.eval.Selector;
import henge.query.plan.Column;
import henge.query.plan.Expr;
import henge.query.plan.Exprs;
import henge.query.plan.Plan;
import henge.query.scan.StoredRows;
import henge.segment.MemoryBudget;
import henge.segment.vector.Batch;
import henge.segment.vector.BatchBuilder;
import henge.segment.vector.Dictionary;
import henge.segment.vector.DictionaryVector;
import henge.segment.vector.Scratch;
import henge.segment.vector.Selection;
import henge.segment.vector.SideBySide;
import henge.segment.vector.Type;
import henge.segment.vector.Vector;
import henge.segment.vector.Vectors;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// A join on any condition. The right side is collected and indexed by the condition's equalities, and the left side
/// streams past it. The rest of the condition then tests each pair; with no equality, that is every pair.
///
/// Right columns come out as ids into the collected rows, so a later step reads only what it needs, and groups on
/// them as on any dictionary.
final class HashJoin {
    private final Plan.Join plan;
    private final Function<List<Column>, Evaluators> compilers;
    private final QueryRun run;
    private final JoinCondition condition;
    private final int rightCount;
    /// Where left rows without a match are kept, each has one more row, of nulls, for those.
    private final Dictionary[] rightColumns;

    private final JoinIndex index;

    HashJoin(Plan.Join plan, Source right, Function<List<Column>, Evaluators> compilers, QueryRun run) {
        this.plan = plan;
        this.compilers = compilers;
        this.run = run;
        condition = new JoinCondition(plan);
        MemoryBudget budget = run.newBudget();
        rightColumns = new Dictionary[plan.right().output().size()];
        if (run.takesShortcuts()
                && !plan.kind().keepsLeft()
                && StoredRows.of(plan.right()) instanceof StoredRows stored) {
            rightCount = stored.size();
            index = index(stored, budget);
            Arrays.setAll(rightColumns, stored::byRow);
        } else {
            BatchBuilder rows = run.collect(right, plan.right().output(), budget);
            rightCount = rows.size();
            index = index(rows.build(), budget);
            rows.appendNulls();
            Arrays.setAll(rightColumns, i -> Dictionary.of(rows.column(i)));
        }
    }

    Source probe(Source left) {
        // Unmatched right rows are known only after the last left row, so one thread must see them all.
        return (plan.kind().keepsRight() ? left.unshared() : left).then(Prober::new);
    }

    /// Tells which columns one key decides, if there is such a key.
    void describe(DependentKeys dependents) {
        if (plan.kind() != Plan.JoinKind.INNER
                || condition.keys().size() != 1
                || condition.nullsMatch()
                || !index.isUnique()) return;
        JoinCondition.Key only = condition.keys().getFirst();
        for (int i = 0; i < rightColumns.length; i++) {
            Column column = plan.right().output().get(i);
            for (Expr key : List.of(only.right(), only.left())) {
                // An expression might make a value of the null that an outer join above puts in.
                if (!(key instanceof Column)) continue;
                dependents.add(
                        column, new Expr.Call(new ColumnByKey(column.type(), index, rightColumns[i]), List.of(key)));
            }
        }
    }

    private JoinIndex index(Batch rows, MemoryBudget budget) {
        Evaluators compiler = compilers.apply(plan.right().output());
        Selector canMatch = Conditions.compile(condition.rightCanMatch(), compiler);
        List<Expr> rightKeys = Exprs.map(condition.keys(), JoinCondition.Key::right);
        Projection keyValues = new Projection(compiler.compileAll(rightKeys));
        List<Type> types = Exprs.map(rightKeys, Expr::type);
        MemoryBudget keysBudget = run.newBudget();
        BatchBuilder keys = new BatchBuilder(types, keysBudget);
        int[] keyedRows = keysBudget.grow(new int[0], rightCount);
        Selection selection = new Selection();
        Operator batches = Source.of(rows).open();
        int[] chosen = new int[Math.min(Batch.ROWS, rightCount)];
        int first = 0;
        for (Batch batch = batches.next(); batch != null; first += Batch.ROWS, batch = batches.next()) {
            run.checkpoint();
            int count = canMatch.select(batch, chosen);
            for (int i = 0; i < count; i++) keyedRows[keys.size() + i] = first + chosen[i];
            keys.appendAll(keyValues.of(selection.of(batch, chosen, count)));
        }
        try (keysBudget) {
            boolean nullsMatch = condition.nullsMatch();
            int unique = nullsMatch || types.size() < 2 || !run.takesShortcuts()
                    ? -1
                    : JoinIndex.uniqueKey(keys.build(), keysBudget);
            if (unique < 0) return new JoinIndex(types, keys.build(), keyedRows, nullsMatch, budget, run);
            condition.keepOnlyKey(unique);
            return new JoinIndex(
                    List.of(types.get(unique)),
                    Batch.of(keys.size(), keys.column(unique)),
                    keyedRows,
                    false,
                    budget,
                    run);
        }
    }

    private final class Prober implements Operator {
        private final Operator input;
        private final Projection keyValues;
        private final JoinIndex.Matches matches = index.newMatches();
        private final @Nullable Selector test;
        private final BitSet leftMatched = new BitSet();
        private final BitSet rightMatched = new BitSet();
        private final int[] leftRows = new int[Batch.ROWS];
        private final int[] rightRows = new int[Batch.ROWS];
        private final Selection repeated = new Selection();
        private final Scratch scratch = new Scratch();
        private Batch left = Batch.of(0);
        private boolean inputEnded;
        private int nextUnmatchedLeft;
        private int nextUnmatchedRight;

        Prober(Operator input) {
            this.input = input;
            keyValues = new Projection(compilers
                    .apply(plan.left().output())
                    .compileAll(Exprs.map(condition.keys(), JoinCondition.Key::left)));
            Expr rest = condition.rest();
            test = rest.equals(Expr.Literal.TRUE) ? null : Conditions.compile(rest, compilers.apply(plan.output()));
        }

        @Override
        public @Nullable Batch next() {
            while (!inputEnded) {
                run.checkpoint();
                int count = matches.hasMore() ? keepMatches(matches.next(leftRows, rightRows)) : unmatchedLeft();
                if (count > 0) return joined(left, count);
                if (!matches.hasMore() && nextUnmatchedLeft == left.size()) advance();
            }
            return unmatchedRight();
        }

        private void advance() {
            Batch batch = input.next();
            inputEnded = batch == null;
            if (batch == null) return;
            left = batch;
            matches.find(keyValues.of(batch));
            nextUnmatchedLeft = plan.kind().keepsLeft() ? 0 : batch.size();
            leftMatched.clear();
        }

        private int keepMatches(int pairs) {
            int count = pairs;
            if (test != null && pairs > 0) {
                int[] passed = scratch.ints(pairs);
                count = test.select(joined(left, pairs), passed);
                for (int i = 0; i < count; i++) {
                    leftRows[i] = leftRows[passed[i]];
                    rightRows[i] = rightRows[passed[i]];
                }
            }
            if (plan.kind().keepsLeft()) for (int i = 0; i < count; i++) leftMatched.set(leftRows[i]);
            if (plan.kind().keepsRight()) for (int i = 0; i < count; i++) rightMatched.set(rightRows[i]);
            return count;
        }

        private int unmatchedLeft() {
            int count = 0;
            for (; nextUnmatchedLeft < left.size() && count < Batch.ROWS; nextUnmatchedLeft++) {
                if (leftMatched.get(nextUnmatchedLeft)) continue;
                leftRows[count] = nextUnmatchedLeft;
                rightRows[count++] = rightCount;
            }
            return count;
        }

        private @Nullable Batch unmatchedRight() {
            int count = 0;
            for (;
                    plan.kind().keepsRight() && nextUnmatchedRight < rightCount && count < Batch.ROWS;
                    nextUnmatchedRight++) {
                if (!rightMatched.get(nextUnmatchedRight)) rightRows[count++] = nextUnmatchedRight;
            }
            if (count == 0) return null;
            Arrays.fill(leftRows, 0);
            List<Vector> nulls = Exprs.map(plan.left().output(), column -> Vectors.constant(column.type(), null, 1));
            return joined(Batch.of(1, nulls.toArray(Vector[]::new)), count);
        }

        private Batch joined(Batch leftSide, int count) {
            Vector[] right = new Vector[rightColumns.length];
            Arrays.setAll(right, i -> new DictionaryVector(rightRows, rightColumns[i], count));
            return new SideBySide(repeated.of(leftSide, leftRows, count), Batch.of(count, right));
        }
    }
}
