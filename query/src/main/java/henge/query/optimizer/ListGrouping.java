package henge.query.optimizer;

import henge.query.plan.Assignment;
import henge.query.plan.Column;
import henge.query.plan.Expr;
import henge.query.plan.Expr.Call;
import henge.query.plan.Expr.Literal;
import henge.query.plan.Exprs;
import henge.query.plan.Plan;
import henge.query.plan.Plan.Aggregate;
import henge.query.plan.Plan.Project;
import henge.query.plan.Plan.Scan;
import henge.query.plan.Plan.Unnest;
import henge.query.plan.Plans;
import henge.query.plan.ScalarFunction;
import henge.query.plan.Table;
import henge.segment.Slice;
import henge.segment.column.DictionaryColumn;
import henge.segment.column.StoredColumn;
import henge.segment.vector.Scratch;
import henge.segment.vector.TextVector;
import henge.segment.vector.Type;
import henge.segment.vector.Vectors;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Lets a GROUP BY work on a multi-value column's list ids.
///
/// - A key that joins a list into text groups by the list, and the text is built only for the groups that are shown.
///   That is right only if no two lists print alike, which the dictionaries tell.
/// - An UNNEST whose element is only a key becomes an exploding key, which is counted per list first.
final class ListGrouping {
    private static final TextVector NULL_AS_TEXT = (TextVector) Vectors.of(Type.VARCHAR, List.of("null"));

    private ListGrouping() {}

    static Plan apply(Plan plan) {
        Plan rewritten = Plans.mapInputs(plan, ListGrouping::apply);
        return rewritten instanceof Aggregate aggregate ? groupByLists(absorbUnnest(aggregate)) : rewritten;
    }

    private static Aggregate absorbUnnest(Aggregate aggregate) {
        if (!(aggregate.input() instanceof Unnest(var input, Assignment(var element, var list)))
                || !list.type().isMulti()) {
            return aggregate;
        }
        List<Expr> users = Plans.exprs(aggregate).stream()
                .filter(expr -> Exprs.inputs(expr).contains(element))
                .toList();
        if (!users.equals(List.of(element)) || !Exprs.values(aggregate.keys()).contains(element)) return aggregate;
        List<Assignment> keys = Exprs.mapValues(aggregate.keys(), value -> value.equals(element) ? list : value);
        return new Aggregate(input, keys, aggregate.measures(), aggregate.groupingSets());
    }

    private static Plan groupByLists(Aggregate aggregate) {
        if (!(aggregate.input() instanceof Scan scan)) return aggregate;
        List<Assignment> keys = new ArrayList<>(aggregate.keys());
        List<Assignment> output = Exprs.map(aggregate.output(), Assignment::identity);
        for (int i = 0; i < keys.size(); i++) {
            Assignment key = keys.get(i);
            Column lists = listsBehind(key.value(), scan);
            if (lists == null) continue;
            Column group = new Column(lists.name(), lists.type());
            keys.set(i, new Assignment(group, lists));
            output.set(i, new Assignment(key.column(), Exprs.substitute(key.value(), Map.of(lists, group))));
        }
        if (keys.equals(aggregate.keys())) return aggregate;
        return new Project(new Aggregate(scan, keys, aggregate.measures(), aggregate.groupingSets()), output);
    }

    /// The stored column whose lists are equal exactly where the values of `key` are, or null.
    private static @Nullable Column listsBehind(Expr key, Scan scan) {
        if (!(key instanceof Call(var function, var arguments))) return null;
        return switch (function.trait()) {
            case MULTI_TO_ARRAY -> storedLists(arguments.getFirst(), scan);
            case JOINS_ELEMENTS -> {
                Column lists = storedLists(arguments.getFirst(), scan);
                yield lists != null
                                && arguments.get(1) instanceof Literal(var _, String separator)
                                && printsDistinctly(scan.table(), lists, separator)
                        ? lists
                        : null;
            }
            case NONE, TIME_FIELD -> null;
        };
    }

    private static @Nullable Column storedLists(Expr value, Scan scan) {
        if (value instanceof Call(var function, var arguments)
                && function.trait() == ScalarFunction.Trait.MULTI_TO_ARRAY) {
            return storedLists(arguments.getFirst(), scan);
        }
        return value instanceof Column column
                        && column.type().equals(Type.MULTI_VARCHAR)
                        && scan.columns().contains(column)
                ? column
                : null;
    }

    /// True if the separator has a character that no value has, and no value reads as a null element does. The text
    /// then falls apart into its elements in one way only.
    private static boolean printsDistinctly(Table table, Column lists, String separator) {
        BitSet candidates = new BitSet();
        separator.chars().filter(c -> c < 0x80 && "null".indexOf(c) < 0).forEach(candidates::set);
        Scratch scratch = new Scratch();
        for (Slice slice : table.slices()) {
            StoredColumn stored = slice.column(lists.name());
            if (stored == null) continue;
            if (!(stored instanceof DictionaryColumn column)
                    || !stored.type().single().equals(Type.VARCHAR)) return false;
            if (column.values().search(NULL_AS_TEXT, 0, scratch) >= 0) return false;
            candidates.andNot(column.values().bytesUsed());
        }
        return !candidates.isEmpty();
    }
}
