package henge.query.sql.syntax;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import henge.query.SqlState;
import henge.query.sql.generated.SqlParser;
import henge.query.sql.generated.SqlParser.IntervalContext;
import henge.query.time.Intervals;
import henge.query.time.TimeSpan;
import henge.query.time.Unit;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Pattern;

/// Reads `INTERVAL '1 02:30' DAY TO MINUTE`, `INTERVAL 7 DAY`, `INTERVAL '1 hour 30 minutes'` and `INTERVAL 'P1D'`.
final class IntervalLiterals {
    private static final String NUMBER = "[+-]?\\d{1,18}(?:\\.\\d{1,18})?";
    private static final Pattern AMOUNT = Pattern.compile(NUMBER);

    private static final Splitter FIELDS = Splitter.on(CharMatcher.anyOf(" :-")).omitEmptyStrings();
    private static final List<Unit> FIELD_ORDER =
            List.of(Unit.YEAR, Unit.MONTH, Unit.DAY, Unit.HOUR, Unit.MINUTE, Unit.SECOND);

    private IntervalLiterals() {}

    static TimeSpan read(IntervalContext tree) {
        String text = tree.amount.getType() == SqlParser.STRING ? Tokens.string(tree.amount) : tree.amount.getText();
        try {
            TimeSpan span = tree.intervalUnits() == null
                    ? Intervals.parse(text.strip())
                    : fields(
                            text.strip(),
                            Tokens.each(tree.intervalUnits().TIME_UNIT(), it -> Unit.parse(it.getText())));
            return tree.sign != null && tree.sign.getText().equals("-") ? span.times(-1) : span;
        } catch (IllegalArgumentException | ArithmeticException e) {
            throw new Mistake(
                    Tokens.at(tree),
                    SqlState.INVALID_TIME,
                    "The interval '" + text + "' cannot be read: " + e.getMessage());
        }
    }

    /// The sum or difference of two intervals as one. Any other operation is left as it is.
    static Expression fold(Expression.Call operation) {
        int sign = operation.name().equals("+") ? 1 : operation.name().equals("-") ? -1 : 0;
        if (sign != 0
                && operation.arguments().getFirst() instanceof Expression.Literal(int at, TimeSpan left)
                && operation.arguments().getLast() instanceof Expression.Literal(int _, TimeSpan right)) {
            try {
                return new Expression.Literal(at, left.plus(right.times(sign)));
            } catch (ArithmeticException e) {
                throw new Mistake(at, "This interval is too long");
            }
        }
        return operation;
    }

    private static TimeSpan fields(String text, List<Unit> range) {
        if (range.size() == 1) return amount(text, range.getFirst());
        int first = FIELD_ORDER.indexOf(range.getFirst());
        List<String> fields = FIELDS.splitToList(text);
        if (first < 0 || fields.isEmpty() || first + fields.size() - 1 != FIELD_ORDER.indexOf(range.getLast())) {
            throw new IllegalArgumentException(
                    "it needs a number for each unit from " + range.getFirst() + " to " + range.getLast());
        }
        TimeSpan span = new TimeSpan(0, 0, 0);
        for (int i = 0; i < fields.size(); i++) span = span.plus(amount(fields.get(i), FIELD_ORDER.get(first + i)));
        return text.startsWith("-") ? span.times(-1) : span;
    }

    private static TimeSpan amount(String number, Unit unit) {
        if (!AMOUNT.matcher(number).matches()) throw new IllegalArgumentException("'" + number + "' is not a number");
        BigDecimal amount = new BigDecimal(number);
        if (amount.stripTrailingZeros().scale() > 0 && unit.span().months() != 0) {
            throw new IllegalArgumentException("months and years must be whole");
        }
        return Intervals.amount(amount, unit);
    }
}
