package henge.query.sql;

import com.google.common.primitives.Longs;
import henge.query.QueryException;
import henge.query.function.Literals;
import henge.query.plan.Expr;
import henge.query.plan.Plan;
import henge.query.schema.ViewDefinition;
import henge.query.time.Timestamps;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// The settings that change what a query means.
///
/// @param now what CURRENT_TIMESTAMP gives: a literal, but for [ClockReadings]
/// @param outerLimit the most rows of the result
/// @param explodesKeys whether GROUP BY may explode a cell of several values; if not, meeting one is an error
/// @param settings gives those of a PostgreSQL session, by their names in small letters
public record SqlOptions(
        Dialect dialect,
        ZoneId zone,
        Expr now,
        long outerLimit,
        boolean explodesKeys,
        Function<String, @Nullable String> settings) {
    private static final Function<String, @Nullable String> NO_SESSION = SqlOptions::refuseSetting;

    /// Those of a PostgreSQL session.
    public static SqlOptions inPostgres(ZoneId zone, long now, Function<String, @Nullable String> settings) {
        return new SqlOptions(Dialect.POSTGRES, zone, Literals.timestamp(now), Plan.Limit.ALL, true, settings);
    }

    /// Reads a request's context. Keys that do not bear on binding are left to others.
    ///
    /// @throws QueryException if a value is wrong
    public static SqlOptions fromContext(Map<String, ? extends @Nullable Object> context) {

        return new SqlOptions(
                Dialect.DRUID,
                read(context, "sqlTimeZone", Timestamps::zone, ZoneOffset.UTC),
                Literals.timestamp(read(context, "sqlCurrentTimestamp", Timestamps::parse, Timestamps.now())),
                read(context, "sqlOuterLimit", SqlOptions::count, Plan.Limit.ALL),
                read(context, "groupByEnableMultiValueUnnesting", SqlOptions::flag, true),
                _ -> null);
    }

    SqlOptions in(Dialect other) {
        return new SqlOptions(other, zone, now, outerLimit, explodesKeys, settings);
    }

    /// Under these, to ask for a session's setting is an error.
    SqlOptions withoutSession() {
        return new SqlOptions(dialect, zone, now, outerLimit, explodesKeys, NO_SESSION);
    }

    private static String refuseSetting(String name) {
        throw QueryException.invalid("Only a session has the setting '" + name + "'");
    }

    SqlOptions at(Expr time) {
        return new SqlOptions(dialect, zone, time, outerLimit, explodesKeys, settings);
    }

    /// Those of a view that is read under these. It has no session.
    SqlOptions of(ViewDefinition view) {
        return new SqlOptions(
                Dialect.of(view.dialect()), Timestamps.zone(view.zone()), now, Plan.Limit.ALL, true, _ -> null);
    }

    private static <T> T read(
            Map<String, ? extends @Nullable Object> context, String key, Function<String, T> parse, T usual) {
        Object value = context.get(key);
        try {
            return value == null ? usual : parse.apply(value.toString());
        } catch (IllegalArgumentException e) {
            throw QueryException.invalid("The context's " + key + " is wrong: " + e.getMessage());
        }
    }

    private static long count(String text) {
        Long count = Longs.tryParse(text);
        if (count == null || count < 0) throw new IllegalArgumentException("'" + text + "' is not a number of rows");
        return count;
    }

    private static boolean flag(String text) {
        if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) return Boolean.parseBoolean(text);
        throw new IllegalArgumentException("'" + text + "' is neither true nor false");
    }
}
