package henge.query.druid;

import com.google.common.base.Strings;
import henge.query.function.Builtin;
import henge.query.function.Casts;
import henge.query.function.Coercions;
import henge.query.plan.Expr;
import henge.query.plan.Exprs;
import henge.query.plan.SortKey;
import henge.segment.vector.Type;
import java.util.List;

/// Druid's ways to order text. Each turns a value into keys that sort in the engine's one order, null first.
public enum Ordering {
    LEXICOGRAPHIC,
    /// Text that is no number comes before the numbers.
    NUMERIC,
    /// A run of digits counts as a number, and comes before any other character. Letter case only breaks ties.
    ALPHANUMERIC,
    VERSION,
    /// Shorter first.
    STRLEN,
    /// Whatever order the value's type has.
    NATURAL;

    /// From a name, or an object with a `type`.
    public static Ordering from(Spec spec, Ordering fallback) {
        return (spec.json().isObject() ? spec.get("type") : spec).choice(fallback);
    }

    public List<Expr> keys(Expr value) {
        if (this == NATURAL || value.type().isArray() || (this == NUMERIC && Coercions.isNumber(value.type())))
            return List.of(value);
        Expr text = Casts.cast(value, Type.VARCHAR);
        if (this != NUMERIC) return List.of(key(text));
        return List.of(Casts.cast(text, Type.DOUBLE), text);
    }

    public List<SortKey> sortKeys(Expr value, boolean descending) {
        return Exprs.map(keys(value), key -> new SortKey(key, descending, !descending));
    }

    /// One text that sorts as `text` does in this ordering, which is not NUMERIC.
    Expr key(Expr text) {
        if (this == LEXICOGRAPHIC || this == NATURAL) return text;
        Builtin.RowFunction spell = (columns, row, out) -> out.append(
                columns[0].get(row) instanceof String value ? this == STRLEN ? counted(value) : byRuns(value) : null);
        return new Builtin(name() + "_ORDER", Type.VARCHAR, () -> Builtin.eachRow(Type.VARCHAR, spell)).call(text);
    }

    private static String counted(String text) {
        return Strings.padStart(Integer.toString(text.length()), 10, '0') + text;
    }

    private static String byRuns(String text) {
        StringBuilder key = new StringBuilder();
        for (int at = 0; at < text.length(); ) {
            int end = at;
            while (end < text.length() && text.charAt(end) >= '0' && text.charAt(end) <= '9') end++;
            if (end == at) {
                key.append(Character.toLowerCase(text.charAt(at++)));
                continue;
            }
            while (at < end - 1 && text.charAt(at) == '0') at++;
            key.append('\1').append(counted(text.substring(at, end)));
            at = end;
        }
        return key.append('\0').append(text).toString();
    }
}
