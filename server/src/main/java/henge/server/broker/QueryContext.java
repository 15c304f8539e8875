package henge.server.broker;

import com.google.common.base.CharMatcher;
import henge.query.druid.Spec;
import henge.query.sql.SqlOptions;
import henge.query.sql.SqlParameter;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/// Reads a query's context, which is the same through every interface. Keys that it does not know are allowed.
public record QueryContext(Spec spec) {
    private static final long DEFAULT_TIMEOUT_MILLIS = Duration.ofMinutes(5).toMillis();

    /// What a time-out of zero, which means none, comes to.
    private static final long LONGEST_TIMEOUT_MILLIS = Duration.ofDays(3650).toMillis();

    private static final CharMatcher PRINTABLE = CharMatcher.inRange('!', '~');

    public SqlQuery sql(String text, List<SqlParameter> parameters) {
        return new SqlQuery(request(id("sqlQueryId").orElseGet(QueryContext::newId), text), parameters, options());
    }

    public Broker.Request request(String id, String text) {
        return new Broker.Request(id, text, timeout(), spec.get("useViews").flag(true), null);
    }

    public SqlOptions options() {
        Map<String, @Nullable Object> settings = new HashMap<>();
        spec.fields().forEach(key -> settings.put(key, spec.get(key).plain()));
        return SqlOptions.fromContext(settings);
    }

    private Duration timeout() {
        return timeout(spec.get("timeout").count(DEFAULT_TIMEOUT_MILLIS));
    }

    /// @param millis 0 for none
    public static Duration timeout(long millis) {
        return Duration.ofMillis(millis == 0 ? LONGEST_TIMEOUT_MILLIS : Math.min(millis, LONGEST_TIMEOUT_MILLIS));
    }

    /// An id is sent back in a header, so it must be fit for one.
    public Optional<String> id(String key) {
        return spec.get(key).optional(field -> {
            String id = field.name();
            if (id.length() > 255 || !PRINTABLE.matchesAllOf(id)) {
                throw field.invalid("must be at most 255 printable ASCII characters, with no spaces");
            }
            return id;
        });
    }

    /// An id only has to be unique, so it does not pay for secure randomness.
    public static String newId() {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        return new UUID(random.nextLong(), random.nextLong()).toString();
    }
}
