package henge.query.sql;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSet;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import henge.query.plan.Expr;
import henge.segment.vector.Type;
import java.util.IdentityHashMap;
import java.util.List;

/// Which values PostgreSQL would hold in less than 64 bits, or in text of a limited length: see
/// [henge.query.schema.ColumnDefinition#size]. All whole numbers are computed as BIGINT, so this only settles the types
/// that results are given, and that of a sum.
final class Sizes {
    /// Those whose result is as wide as their widest whole argument.
    private static final ImmutableSet<String> WIDEST = words(
            "+ - * / % & | # << >> || mod abs coalesce nullif greatest least min max array array_agg array_append array_cat"
                    + " array_prepend array_remove unnest generate_series bit_and bit_or");
    private static final ImmutableSet<String> AS_FIRST =
            words("array_ordinal [:] lag lead first_value last_value nth_value");
    private static final ImmutableSet<String> INTEGER = words(
            "length char_length character_length octet_length strpos position ascii cardinality array_length array_lower"
                    + " array_upper array_position generate_subscripts jsonb_array_length ntile width_bucket grouping pg_backend_pid");

    /// By identity, since `1` and `1::bigint` are equal.
    private final IdentityHashMap<Expr, Integer> sizes = new IdentityHashMap<>();

    private static ImmutableSet<String> words(String text) {
        return ImmutableSet.copyOf(Splitter.on(' ').split(text));
    }

    int of(Expr value) {
        return sizes.getOrDefault(value, 0);
    }

    /// @param value one that has just been made, and that nothing else shares
    @CanIgnoreReturnValue
    Expr note(Expr value, int size) {
        if (size > 0) sizes.putIfAbsent(value, size);
        return value;
    }

    void copy(List<? extends Expr> from, List<? extends Expr> to) {
        for (int i = 0; i < from.size() && !sizes.isEmpty(); i++) note(to.get(i), of(from.get(i)));
    }

    @CanIgnoreReturnValue
    Expr noteWidest(Expr result, List<? extends Expr> sources) {
        if (!isWhole(result)) return result;
        int widest = 0;
        for (Expr source : sources) {
            if (isWhole(source) && of(source) == 0) return result;
            if (isWhole(source)) widest = Math.max(widest, of(source));
        }
        return note(result, widest == 0 ? Integer.BYTES : widest);
    }

    Expr noteCall(String function, List<Expr> arguments, Expr result) {
        if (WIDEST.contains(function)) return noteWidest(result, arguments);
        if (AS_FIRST.contains(function)) return noteWidest(result, arguments.subList(0, 1));
        return INTEGER.contains(function) ? note(result, Integer.BYTES) : result;
    }

    static boolean isWhole(Expr value) {
        Type type = value.type();
        while (type.element() != null) type = type.elementType();
        return type.equals(Type.BIGINT);
    }
}
