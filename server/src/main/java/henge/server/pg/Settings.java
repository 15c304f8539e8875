package henge.server.pg;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import com.google.common.primitives.Ints;
import henge.query.QueryException;
import henge.query.SqlState;
import henge.query.function.Spelling;
import henge.query.plan.Exprs;
import henge.query.sql.catalog.CatalogFunctions;
import henge.query.sql.syntax.Control;
import henge.query.time.Intervals;
import henge.query.time.TimeSpan;
import henge.query.time.TimeText;
import henge.server.broker.QueryContext;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// A session's settings. One that Henge knows but cannot honour in some value is refused with that value.
final class Settings {
    /// @param check gives a value in its usual spelling, or null to refuse it
    /// @param allowed says which values it takes
    private record Known(String name, String usual, Function<String, @Nullable String> check, String allowed) {}

    /// Values are replaced and never changed, so that a transaction can put them back.
    record State(Map<String, String> lasting, Map<String, String> current) {}

    private static final int MAX_SETTINGS = 1000;
    private static final Pattern DURATION = Pattern.compile("(\\d{1,9}) *(ms|s|min|h|d|)");
    private static final ImmutableList<String> REPORTED = ImmutableList.of(
            "server_version",
            "server_encoding",
            "client_encoding",
            "application_name",
            "DateStyle",
            "IntervalStyle",
            "TimeZone",
            "integer_datetimes",
            "standard_conforming_strings",
            "is_superuser",
            "default_transaction_read_only",
            "in_hot_standby");
    private static final ImmutableMap<String, Known> KNOWN = Maps.uniqueIndex(
            List.of(
                    fixed("server_version", CatalogFunctions.SERVER_VERSION),
                    fixed("server_version_num", "150000"),
                    fixed("server_encoding", "UTF8"),
                    fixed("integer_datetimes", "on"),
                    fixed("is_superuser", "on"),
                    fixed("in_hot_standby", "off"),
                    fixed("max_connections", Integer.toString(PgServer.MAX_SESSIONS)),
                    fixed("max_identifier_length", "255"),
                    fixed("max_index_keys", "32"),
                    fixed("lc_collate", "C"),
                    fixed("standard_conforming_strings", "on"),
                    fixed("IntervalStyle", "postgres"),
                    fixed("lock_timeout", "0"),
                    fixed("idle_in_transaction_session_timeout", "0"),
                    like("client_encoding", "UTF8", "utf-?8|'utf-?8'|unicode|sql_ascii|auto", "UTF8"),
                    like("DateStyle", "ISO, MDY", "iso(, *(mdy|us))?", "ISO, MDY"),
                    like("transaction_isolation", "read committed", "read (un)?committed", "read committed"),
                    like("default_transaction_isolation", "read committed", "read (un)?committed", "read committed"),
                    free(
                            "search_path",
                            "\"$user\", public",
                            "(.*[ ,\"])?public([ ,\"].*)?",
                            "a list with public in it"),
                    free("extra_float_digits", "1", "[123]", "1 to 3"),
                    free("application_name", "", "(?s).*", ""),
                    free(
                            "client_min_messages",
                            "notice",
                            "debug\\d?|log|info|notice|warning",
                            "warning or a lower level"),
                    flag("synchronous_commit", "on"),
                    flag("jit", "off"),
                    flag("use_views", "on"),
                    flag("transaction_read_only", "off"),
                    flag("default_transaction_read_only", "off"),
                    free("statement_timeout", "0", DURATION.pattern(), "milliseconds, or a time such as 5s"),
                    new Known("TimeZone", "UTC", Settings::zoneName, "a zone such as Europe/Paris")),
            known -> known.name.toLowerCase(Locale.ROOT));

    private final State initial;
    private State state;
    private Map<String, String> reported = Map.of();
    private String zoneName = "UTC";
    private ZoneId zone = ZoneOffset.UTC;

    /// @param given at the start, among them the user and the database
    Settings(Map<String, String> given) {
        Map<String, String> values = new HashMap<>(Maps.transformValues(KNOWN, Known::usual));
        given.forEach((name, value) ->
                values.put(name, name.equals("user") || name.equals("database") ? value : checked(name, value)));
        values.putIfAbsent("user", "henge");
        values.putIfAbsent("database", requireNonNull(values.get("user")));
        initial = new State(values, values);
        state = initial;
    }

    private static Known fixed(String name, String value) {
        return like(name, value, Pattern.quote(value), value);
    }

    private static Known like(String name, String value, String spellings, String allowed) {
        Pattern pattern = Pattern.compile(spellings, Pattern.CASE_INSENSITIVE);
        return new Known(name, value, given -> pattern.matcher(given).matches() ? value : null, allowed);
    }

    private static Known free(String name, String usual, String values, String allowed) {
        Pattern pattern = Pattern.compile(values);
        return new Known(name, usual, given -> pattern.matcher(given).matches() ? given : null, allowed);
    }

    private static Known flag(String name, String usual) {
        return new Known(
                name,
                usual,
                given -> given.matches("(?i)on|true|yes|1") ? "on" : given.matches("(?i)off|false|no|0") ? "off" : null,
                "on or off");
    }

    /// A bare number is hours east of Greenwich, and is kept in POSIX's form, which counts the other way.
    private static @Nullable String zoneName(String given) {
        Integer hours = Ints.tryParse(given.startsWith("+") ? given.substring(1) : given);
        String name = hours == null ? given : "GMT" + (hours < 0 ? "+" : "-") + Math.abs(hours);
        ZoneId zone = TimeText.zone(name);
        if (zone == null) return null;
        return zone.getId().equalsIgnoreCase(name) ? zone.getId() : name.equalsIgnoreCase("utc") ? "UTC" : name;
    }

    /// A name with a dot is the application's own.
    private static String checked(String name, String value) {
        if (!(KNOWN.get(name) instanceof Known known)) {
            if (name.contains(".")) return value;
            throw unknown(name);
        }
        if (known.check.apply(value) instanceof String usual) return usual;
        throw SqlState.INVALID_PARAMETER_VALUE.error(
                "The setting " + known.name + " can be " + known.allowed + ", and not '" + value + "'");
    }

    private static QueryException unknown(String name) {
        return SqlState.UNDEFINED_OBJECT.error(
                "There is no setting '" + name + "'" + Spelling.hint(name, KNOWN.keySet()));
    }

    void set(Control.Setting change) {
        String name = change.name().equals("useviews") ? "use_views" : change.name();
        String value = checked(name, requireNonNullElse(change.value(), initial.current.getOrDefault(name, "")));
        if (state.current.size() >= MAX_SETTINGS && find(name) == null)
            throw SqlState.LIMIT_EXCEEDED.error("A session may have " + MAX_SETTINGS + " settings");
        Map<String, String> current = with(state.current, name, value);
        state = new State(change.isLocal() ? state.lasting : with(state.lasting, name, value), current);
    }

    private static Map<String, String> with(Map<String, String> values, String name, String value) {
        Map<String, String> changed = new HashMap<>(values);
        changed.put(name, value);
        return changed;
    }

    void reset() {
        state = initial;
    }

    State save() {
        return state;
    }

    /// Back to a savepoint.
    void restore(State saved) {
        state = saved;
    }

    /// At the end of a transaction, whose local values then lapse.
    void keep(State saved) {
        state = new State(saved.lasting, saved.lasting);
    }

    @Nullable
    String find(String name) {
        return state.current.get(name);
    }

    String get(String name) {
        if (find(name) instanceof String value) return value;
        throw unknown(name);
    }

    boolean isOn(String name) {
        return get(name).equals("on");
    }

    static String title(String name) {
        return KNOWN.get(name) instanceof Known known ? known.name : name;
    }

    static String titles() {
        return String.join(",", Exprs.map(KNOWN.values().asList(), Known::name));
    }

    List<List<String>> all() {
        return KNOWN.keySet().stream()
                .sorted()
                .map(name -> List.of(title(name), get(name)))
                .toList();
    }

    ZoneId zone() {
        if (!get("timezone").equals(zoneName)) {
            zoneName = get("timezone");
            zone = requireNonNull(TimeText.zone(zoneName));
        }
        return zone;
    }

    Duration timeout() {
        String value = get("statement_timeout");
        TimeSpan span = value.equals("0")
                ? null
                : Intervals.parse(Character.isDigit(value.charAt(value.length() - 1)) ? value + "ms" : value);
        return QueryContext.timeout(span == null ? 0 : Intervals.length(span) / 1000);
    }

    /// Tells the client of those that it keeps track of, and that have changed.
    @SuppressWarnings("ReferenceEquality") // The same map has the same values.
    void report(Replies replies) {
        if (reported == state.current) return;
        for (String name : REPORTED) {
            String key = name.toLowerCase(Locale.ROOT);
            if (!get(key).equals(reported.get(key))) replies.setting(name, get(key));
        }
        reported = state.current;
    }
}
