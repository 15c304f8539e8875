package henge.ingest.shape;

import henge.ingest.format.Block;
import henge.ingest.format.Cells;
import henge.ingest.format.RawRows;
import henge.query.QueryException;
import henge.query.druid.Formula;
import henge.query.eval.Evaluators;
import henge.query.plan.Column;
import henge.query.plan.Expr;
import henge.query.plan.Exprs;
import henge.segment.vector.Batch;
import henge.segment.vector.FlatVector;
import henge.segment.vector.Scratch;
import henge.segment.vector.Type;
import henge.segment.vector.Vector;
import henge.segment.vector.Vectors;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.IntStream;

/// Evaluates a formula over cells, on the query engine's own evaluators.
///
/// Input has no fixed types: `n / 2` is 2 where a row has `5`, and 2.5 where it has `5.0`. So rows are grouped by the
/// types of their inputs, which nearly always makes one group, and the formula is bound for each. A row's result
/// therefore never depends on which rows share its block. Thread-safe.
final class Computation {
    private final String description;
    private final Formula formula;
    private final Optional<String> bareColumn;
    private final Map<List<Type>, Binding> bindings = new ConcurrentHashMap<>();

    private record Binding(List<Column> inputs, Expr value) {}

    /// @param description what a message calls it, such as "the filter"
    Computation(String description, Formula formula) {
        this.description = description;
        this.formula = formula;
        bareColumn = formula.asColumn();
    }

    /// Computes the cells of some rows. A row on which the formula fails is rejected.
    Cells evaluate(Function<String, Cells> fields, int[] rows, RawRows block) {
        if (bareColumn.isPresent()) {
            return fields.apply(bareColumn.get());
        }
        List<Cells> inputs = formula.columns().stream().map(fields).toList();
        Map<List<Type>, IntArrayList> groups = new HashMap<>();
        List<Type> previous = List.of();
        IntArrayList group = null;
        for (int row : rows) {
            if (group == null || !hasTypes(inputs, row, previous)) {
                previous = Exprs.map(inputs, input -> typeOf(input, row));
                group = groups.computeIfAbsent(previous, _ -> new IntArrayList());
            }
            group.add(row);
        }
        Cells results = new Cells(new Block(), block.size());
        groups.forEach((types, alike) -> evaluate(types, inputs, alike.toIntArray(), results, block));
        return results;
    }

    private void evaluate(List<Type> types, List<Cells> inputs, int[] rows, Cells results, RawRows block) {
        try {
            Binding binding = bindings.computeIfAbsent(types, this::bind);
            Vector[] columns = new Vector[types.size()];
            Arrays.setAll(columns, i -> Coercion.to(types.get(i), inputs.get(i), rows, Coercion.Complaints.IGNORE));
            Vector values =
                    Evaluators.compile(binding.value(), binding.inputs()).evaluate(Batch.of(rows.length, columns));
            FlatVector flat = Vectors.flattenDeeply(values, new Scratch());
            for (int index = 0; index < rows.length; index++) {
                ComputedCells.set(results, rows[index], binding.value().type(), flat.get(index));
            }
        } catch (QueryException | ArithmeticException e) {
            if (rows.length == 1) {
                block.reject(rows[0], description + " failed: " + e.getMessage());
            } else {
                // The evaluator does not say which row failed, so halve until it is alone.
                evaluate(types, inputs, Arrays.copyOf(rows, rows.length / 2), results, block);
                evaluate(types, inputs, Arrays.copyOfRange(rows, rows.length / 2, rows.length), results, block);
            }
        }
    }

    private Binding bind(List<Type> types) {
        List<String> names = formula.columns();
        List<Column> inputs = IntStream.range(0, types.size())
                .mapToObj(index -> new Column(names.get(index), types.get(index)))
                .toList();
        return new Binding(inputs, formula.binder().bind(name -> inputs.get(names.indexOf(name))));
    }

    private static boolean hasTypes(List<Cells> inputs, int row, List<Type> types) {
        for (int index = 0; index < inputs.size(); index++) {
            if (!typeOf(inputs.get(index), row).equals(types.get(index))) {
                return false;
            }
        }
        return true;
    }

    /// A list of strings is a multi-value cell, as it would be in a string dimension.
    private static Type typeOf(Cells cells, int row) {
        if (cells.kind(row) == Cells.TEXT && cells.stateType() instanceof Type state) {
            return state;
        }
        Type type = ColumnTypes.of(cells, row);
        boolean strings =
                type.isArray() && ColumnTypes.settle(type.elementType()).equals(Type.VARCHAR);
        return strings ? Type.MULTI_VARCHAR : type;
    }
}
