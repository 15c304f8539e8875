package henge.query.function.library;

import henge.query.QueryException;
import henge.query.function.Builtin;
import henge.query.function.Casts;
import henge.query.function.Coercions;
import henge.query.function.Default;
import henge.query.function.Scalar;
import henge.query.plan.Expr;
import henge.segment.vector.FlatVector;
import henge.segment.vector.Type;
import henge.segment.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IllegalFormatException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Numbers and other values as text for people.
final class FormatFunctions {
    private static final Pattern HUGE_WIDTH = Pattern.compile("%[^a-zA-Z%]*\\d{6}");
    private static final String PREFIXES = "KMGTPE";

    private FormatFunctions() {}

    @Scalar(
            name = {"string_format", "format"},
            doc = "Fills in the pattern as Java's `String.format` does.")
    static Expr format(Expr pattern, List<Expr> values) {
        List<Expr> arguments = new ArrayList<>(values);
        arguments.addFirst(Casts.cast(pattern, Type.VARCHAR));
        arguments.replaceAll(it -> Coercions.isTime(it.type()) ? Casts.cast(it, Type.BIGINT) : it);
        return new Builtin(
                        "string_format", Type.VARCHAR, () -> Builtin.eachRow(Type.VARCHAR, FormatFunctions::formatRow))
                .call(arguments);
    }

    private static void formatRow(FlatVector[] columns, int row, VectorBuilder out) {
        String pattern = (String) columns[0].get(row);
        if (pattern != null && HUGE_WIDTH.matcher(pattern).find()) {
            throw QueryException.invalid("A width or precision in '" + pattern + "' has more than five digits");
        }
        @Nullable Object[] values = new Object[columns.length - 1];
        Arrays.setAll(values, i -> columns[i + 1].get(row));
        try {
            out.append(pattern == null ? null : String.format(Locale.ENGLISH, pattern, values));
        } catch (IllegalFormatException e) {
            throw QueryException.invalid("The pattern '" + pattern + "' does not fit its values: " + e.getMessage());
        }
    }

    @Scalar(name = "human_readable_binary_byte_format", doc = "A size in powers of 1024, such as `1.50 KiB`.")
    static String binaryBytes(long bytes, @Default("2") long decimals) {
        return scaled(bytes, decimals, 1024, " B", "iB");
    }

    @Scalar(name = "human_readable_decimal_byte_format", doc = "A size in powers of 1000, such as `1.50 KB`.")
    static String decimalBytes(long bytes, @Default("2") long decimals) {
        return scaled(bytes, decimals, 1000, " B", "B");
    }

    @Scalar(name = "human_readable_decimal_format", doc = "A count in powers of 1000, such as `1.50 M`.")
    static String decimal(long count, @Default("2") long decimals) {
        return scaled(count, decimals, 1000, "", "");
    }

    private static String scaled(long amount, long decimals, int base, String smallUnit, String unit) {
        if (decimals < 0 || decimals > 3) {
            throw new IllegalArgumentException("The decimals must be 0 to 3, not " + decimals);
        }
        if (amount > -base && amount < base) return amount + smallUnit;
        long rest = amount;
        int power = 0;
        for (; Math.abs(rest / base) >= base; power++) rest /= base;
        // In powers of 1000, Druid cuts off all but the two highest units before it rounds.
        double value = base == 1000 ? (double) rest / base : amount / Math.pow(base, power + 1);
        return String.format(Locale.ENGLISH, "%." + decimals + "f %c%s", value, PREFIXES.charAt(power), unit);
    }
}
