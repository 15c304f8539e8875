package henge.server.cli.load;

import static java.util.Objects.requireNonNull;

import henge.ingest.format.InputException;
import henge.query.time.TimePattern;
import henge.query.time.Timestamps;
import henge.server.cli.load.DateText.Order;
import henge.server.cli.load.DateText.Reading;
import henge.server.cli.load.DateText.Strength;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/// Whether one column's values are times, and in which order of day and month.
final class TimeSurvey {
    private static final Pattern PLAIN_NAME = Pattern.compile("(?i)__time|@?timestamp|ts|date|date[_ ]?time");
    private static final Pattern LIKELY_NAME = Pattern.compile(
            "(?i:(.*[_ ])?(t|ts|time|timestamp|date|datetime|day|month|at|created|epoch)([_ ](s|ms|us|ns|millis|utc))?)|.*[a-z](Time|Timestamp|Date|At)");

    private static final Pattern DATE_NAME = Pattern.compile("(?i:(.*[_ ])?date)|.*[a-z]Date");

    /// A column whose first values are not times is not looked at again.
    private static final int TRIAL_VALUES = 20;

    private final String name;
    private final Hints hints;
    private final boolean plain;
    private final boolean likely;
    private final boolean dated;

    /// The weakest reading that the column's name vouches for.
    private final Strength weakest;

    private final @Nullable TimePattern pattern;
    private final Map<Order, LongSummaryStatistics> readings = new EnumMap<>(Order.class);
    private final Map<Order, String> obstacles = new EnumMap<>(Order.class);
    private @Nullable String ambiguous;
    private boolean sawUnreadTime;
    private long values;
    private long times;

    TimeSurvey(String name, Hints hints) {
        this.name = name;
        this.hints = hints;
        dated = name.equals(hints.timeColumn) || DATE_NAME.matcher(name).matches();
        plain = PLAIN_NAME.matcher(name).matches();
        likely = name.equals(hints.timeColumn)
                || plain
                || LIKELY_NAME.matcher(name).matches();
        weakest = dated ? Strength.FAINT : plain ? Strength.WEAK : likely ? Strength.FAIR : Strength.SURE;
        pattern = hints.timeFormat == null ? null : TimePattern.parse(hints.timeFormat);
        for (Order order : hints.dateOrder == null ? List.of(Order.values()) : List.of(hints.dateOrder)) {
            readings.put(order, new LongSummaryStatistics());
        }
    }

    void add(JsonNode value, Place place) {
        if (values++ >= TRIAL_VALUES && times == 0) {
            return;
        }
        String text = text(value);
        Reading reading = read(text);
        // A time that cannot be read counts too, so that the column is refused and not passed over.
        boolean unread = !reading.isTime() && pattern == null && DateText.looksLikeTime(text);
        sawUnreadTime |= unread;
        times += reading.isTime() || unread ? 1 : 0;
        readings.forEach((order, range) -> {
            long time = reading.in(order);
            if (time == Timestamps.INVALID) {
                obstacles.computeIfAbsent(order, _ -> place.quote(text));
            } else {
                range.accept(time);
            }
        });
        if (reading.dayFirst() != reading.monthFirst() && ambiguous == null && !DateText.hasDots(text)) {
            ambiguous = place.quote(text);
        }
    }

    static String text(JsonNode value) {
        if (value.isFloatingPointNumber() && Double.isFinite(value.doubleValue())) {
            return value.decimalValue().stripTrailingZeros().toPlainString();
        }
        return value.isString() ? value.stringValue().strip() : value.toString();
    }

    Reading read(String text) {
        if (pattern != null) {
            return new Reading(pattern.tryRead(text, hints.zone), Strength.SURE);
        }
        Reading reading = DateText.read(text, hints.zone);
        return reading.strength().compareTo(weakest) <= 0 ? reading : Reading.NONE;
    }

    String name() {
        return name;
    }

    /// Whether its name says that it holds times, whatever its values look like.
    boolean isMeantAsTime(long rows) {
        return (dated || plain) && 2 * values >= rows;
    }

    /// Lower is a better claim to be the table's time.
    int rank() {
        return name.equals("__time") ? 0 : plain ? 1 : likely ? 2 : 3;
    }

    long values() {
        return values;
    }

    boolean isMostlyTimes(long rows) {
        return times > 0 && 2 * times >= rows;
    }

    /// The one order in which every value is a time.
    Order order() {
        List<Order> fitting = readings.keySet().stream()
                .filter(order -> !obstacles.containsKey(order))
                .toList();
        if (fitting.isEmpty()) {
            Order closest = Collections.max(
                            readings.entrySet(),
                            Comparator.comparingLong(
                                    reading -> reading.getValue().getCount()))
                    .getKey();
            throw new InputException("In [" + name + "], " + obstacles.get(closest)
                    + " is not a time, or is not written as the others are."
                    + " Correct it, or use --time-format, --time-column or --no-time"
                    + (sawUnreadTime ? ". A zone such as CST needs --time-zone to say which it is" : ""));
        }
        if (fitting.size() > 1 && ambiguous != null) {
            throw new InputException("In [" + name + "], " + ambiguous
                    + " may have its day or its month first. Use --date-order dmy or --date-order mdy");
        }
        return fitting.getFirst();
    }

    LongSummaryStatistics range() {
        return requireNonNull(readings.get(order()));
    }
}
