package henge.ingest.live;

import henge.ingest.catalog.TableVersion;
import henge.ingest.shape.Concatenation;
import henge.ingest.shape.Frame;
import henge.query.eval.Conditions;
import henge.query.eval.Evaluators;
import henge.query.eval.Selector;
import henge.query.function.Casts;
import henge.query.plan.Column;
import henge.query.plan.Expr;
import henge.query.plan.Exprs;
import henge.query.schema.TableDefinition;
import henge.query.sql.Command;
import henge.segment.Field;
import henge.segment.MemoryBudget;
import henge.segment.column.Rows;
import henge.segment.column.StoredColumn;
import henge.segment.vector.Batch;
import henge.segment.vector.Scratch;
import henge.segment.vector.Selection;
import henge.segment.vector.Type;
import henge.segment.vector.Vector;
import henge.segment.vector.VectorBuilder;
import henge.segment.vector.Vectors;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.roaringbitmap.RoaringBitmap;

/// Carries out an INSERT's `ON CONFLICT`, as if its rows came one at a time.
final class Conflicts {
    private final Command.OnConflict clause;
    private final List<Field> fields;
    private final Selector condition;
    private final RowMaker updater;
    private final Set<Column> used = new HashSet<>();
    private long written;

    Conflicts(Command.OnConflict clause, TableDefinition definition) {
        this.clause = clause;
        fields = definition.fields();
        List<Column> layout = new ArrayList<>(clause.existing());
        layout.addAll(clause.proposed());
        condition = Conditions.compile(clause.condition(), new Evaluators(layout, null));
        updater = new RowMaker(definition, clause.values(), layout);
        Exprs.addInputs(clause.condition(), used);
        if (!clause.condition().equals(Expr.Literal.FALSE))
            clause.values().forEach(value -> Exprs.addInputs(value, used));
    }

    /// Whether the clause says no more than a plain insert does.
    static boolean replaces(Command.OnConflict clause, TableDefinition definition) {
        return clause.condition().equals(Expr.Literal.TRUE)
                && IntStream.range(0, clause.values().size())
                        .allMatch(i -> clause.proposedWhole().contains(i)
                                || definition
                                        .key()
                                        .contains(definition.columns().get(i).name()));
    }

    /// How many rows have been inserted or updated.
    long written() {
        return written;
    }

    /// Rows that repeat a key must meet the outcome of those before, so the rows go in stretches that repeat none.
    ///
    /// @param firstRow the number by which messages call the first
    TableVersion apply(TableVersion given, Frame rows, long firstRow) {
        TableVersion table = given.readyForKeys(rows.size());
        KeyedRows all = KeyedRows.of(table, rows);
        if (all.superseded().isEmpty()) return applyDistinct(table, rows, all, firstRow);
        int[] next = all.nextWithKey();
        for (int from = 0, to; from < rows.size(); from = to) {
            to = rows.size();
            for (int row = from; row < to; row++) if (next[row] > 0) to = Math.min(to, next[row]);
            Frame stretch = rows.take(IntStream.range(from, to).toArray());
            table = applyDistinct(table, stretch, KeyedRows.of(table, stretch), firstRow + from);
        }
        return table;
    }

    private TableVersion applyDistinct(TableVersion table, Frame rows, KeyedRows keyed, long firstRow) {
        List<KeyFinder.Match> matches = KeyFinder.find(table, keyed);
        int[] matched = matches.stream()
                .flatMapToInt(match -> Arrays.stream(match.wanted()))
                .toArray();
        Batch pairs = pairs(table, matches, rows.take(matched));
        int[] chosen = new int[matched.length + Long.SIZE];
        int count = matched.length == 0 ? 0 : condition.select(pairs, chosen);
        if (count > 0) updater.add(new Selection().of(pairs, chosen, count), row -> firstRow + matched[chosen[row]]);
        RoaringBitmap fresh = RoaringBitmap.flip(RoaringBitmap.bitmapOf(matched), 0L, rows.size());
        Frame added = Concatenation.of(List.of(updater.take(), rows.take(fresh.toArray())));
        written += added.size();
        return Upserts.append(Upserts.without(table, chosenAmong(matches, chosen, count)), KeyedRows.of(table, added));
    }

    /// Each existing row beside the one that has its key. Only the columns that the clause uses are read.
    private Batch pairs(TableVersion table, List<KeyFinder.Match> matches, Frame proposed) {
        List<Vector> columns = new ArrayList<>();
        for (Column column : clause.existing()) {
            Field field = fields.get(columns.size());
            columns.add(
                    used.contains(column)
                            ? read(table, matches, field)
                            : Vectors.constant(field.type(), null, proposed.size()));
        }
        columns.addAll(proposed.columns());
        return Batch.of(proposed.size(), columns.toArray(Vector[]::new));
    }

    private static Vector read(TableVersion table, List<KeyFinder.Match> matches, Field field) {
        VectorBuilder values = VectorBuilder.of(field.type(), MemoryBudget.unlimited());
        Scratch scratch = new Scratch();
        for (KeyFinder.Match match : matches) {
            int count = match.rows().length;
            StoredColumn stored = table.slice(match.slice()).column(field.name());
            Vector read = stored == null
                    ? Vectors.constant(field.type(), null, count)
                    : stored.read(Rows.of(match.rows(), count), scratch);
            values.appendAll(
                    stored == null || stored.type().equals(field.type())
                            ? read
                            : widened(read, stored.type(), field.type()));
        }
        return values.build();
    }

    /// A multi-value column is stored as plain text where no cell has several values.
    private static Vector widened(Vector values, Type from, Type to) {
        Column column = new Column("stored", from);
        return Evaluators.compile(Casts.cast(column, to), List.of(column)).evaluate(Batch.of(values.size(), values));
    }

    /// @param chosen ascending positions among the rows of all matches
    private static List<KeyFinder.Match> chosenAmong(List<KeyFinder.Match> matches, int[] chosen, int count) {
        List<KeyFinder.Match> kept = new ArrayList<>();
        int next = 0;
        int first = 0;
        for (KeyFinder.Match match : matches) {
            IntArrayList rows = new IntArrayList();
            for (; next < count && chosen[next] < first + match.rows().length; next++)
                rows.add(match.rows()[chosen[next] - first]);
            if (!rows.isEmpty()) kept.add(new KeyFinder.Match(match.slice(), rows.toIntArray(), match.wanted()));
            first += match.rows().length;
        }
        return kept;
    }
}
