package henge.query.plan;

import henge.query.time.Granularity;
import henge.segment.Field;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// What a [Summary] computes, and which columns its parts have. Expressions are *canonical*: they name the table's
/// columns by value, so those of two plans are equal where they compute the same.
///
/// @param element the list that rows are repeated for, if they are
/// @param conditions what a row must pass
/// @param time the position of the key that is the finest floor of the table's time, or -1
public record SummaryShape(
        @Nullable Expr element, Set<Expr> conditions, List<Key> keys, Map<AggregateCall, Stored> measures, int time) {

    public record Key(Expr value, boolean explodes, Field field) {}

    /// @param states none if they are large, and so not stored
    public record Stored(Field result, List<Field> states) {}

    public List<Field> fields() {
        Set<Field> fields = new LinkedHashSet<>(Exprs.map(keys, Key::field));
        for (Stored measure : measures.values()) {
            fields.add(measure.result());
            fields.addAll(measure.states());
        }
        return List.copyOf(fields);
    }

    /// Null if no key is a floor of the time.
    public @Nullable Granularity buckets() {
        return time < 0 ? null : ((Expr.TimeFloor) keys.get(time).value()).granularity();
    }

    /// Whether it has all that another has, in the same groups.
    public boolean includes(SummaryShape other) {
        return Objects.equals(element, other.element)
                && conditions.equals(other.conditions)
                && Set.copyOf(Exprs.map(keys, Key::value)).equals(Set.copyOf(Exprs.map(other.keys, Key::value)))
                && measures.keySet().containsAll(other.measures.keySet());
    }
}
