package henge.benchmarks.trial;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import henge.benchmarks.contender.Answer;
import henge.benchmarks.contender.Asked;
import henge.benchmarks.workload.Query;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Compares answers with those of a reference, row by row and in order, and keeps a list of all that went wrong.
public final class Judge {
    /// Sums of doubles differ with the order of their terms. It is relative, except at zero.
    private static final double TOLERANCE = 1e-9;

    private static final Pattern TIME = Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)(?:[T ](\\d\\d:\\d\\d[:.\\d]*)Z?)?");
    private static final int MAX_REASON_LENGTH = 400;

    private final Asked reference;
    private final Map<List<Object>, List<List<@Nullable Object>>> known = new HashMap<>();
    private final Map<String, Objection> objections = new LinkedHashMap<>();

    public record Objection(String system, String query, String reason) {}

    public Judge(Asked reference) {
        this.reference = reference;
    }

    /// The first for each system and query.
    public List<Objection> objections() {
        return List.copyOf(objections.values());
    }

    /// Runs a query, and gives its milliseconds if it was answered rightly.
    @CanIgnoreReturnValue
    OptionalDouble time(Asked system, Query query, int variant) throws IOException {
        Answer answer;
        try {
            answer = system.run(query, variant);
        } catch (IOException refusal) {
            object(system, query, "failed: " + refusal.getMessage());
            return OptionalDouble.empty();
        }
        if (system.equals(reference)) known.putIfAbsent(List.of(query, variant), answer.rows());
        return accepts(system, query, variant, answer) ? OptionalDouble.of(answer.millis()) : OptionalDouble.empty();
    }

    /// Runs each query once, only to check it.
    public void check(Asked system, List<Query> queries) throws IOException {
        for (Query query : queries) time(system, query, 0);
    }

    private synchronized boolean accepts(Asked system, Query query, int variant, Answer answer) throws IOException {
        Optional<String> difference = difference(expected(query, variant), answer.rows());
        difference.ifPresent(reason -> object(system, query, "variant " + variant + ", " + reason));
        return difference.isEmpty();
    }

    @CanIgnoreReturnValue
    List<List<@Nullable Object>> expected(Query query, int variant) throws IOException {
        List<Object> key = List.of(query, variant);
        if (!known.containsKey(key))
            known.put(key, reference.run(query, variant).rows());
        return requireNonNull(known.get(key));
    }

    synchronized void object(Asked system, Query query, String reason) {
        String brief = Ascii.truncate(reason.replaceAll("\\s+", " "), MAX_REASON_LENGTH, "...");
        objections.putIfAbsent(system.name() + query.id(), new Objection(system.name(), query.id(), brief));
    }

    synchronized boolean hasObjection(Asked system, Query query) {
        return objections.containsKey(system.name() + query.id());
    }

    static Optional<String> difference(List<List<@Nullable Object>> expected, List<List<@Nullable Object>> actual) {
        for (int row = 0; row < Math.min(expected.size(), actual.size()); row++) {
            List<@Nullable Object> want = expected.get(row);
            List<@Nullable Object> got = actual.get(row);
            if (want.size() != got.size()
                    || !IntStream.range(0, want.size()).allMatch(i -> same(want.get(i), got.get(i)))) {
                return Optional.of("row " + (row + 1) + ": expected " + want + ", got " + got);
            }
        }
        return expected.size() == actual.size()
                ? Optional.empty()
                : Optional.of("expected " + expected.size() + " rows, got " + actual.size());
    }

    private static boolean same(@Nullable Object expected, @Nullable Object actual) {
        return switch (expected) {
            case null -> actual == null;
            case Double want when !Double.isFinite(want) -> want.toString().equals(String.valueOf(actual));
            case Double want ->
                actual instanceof Number got
                        && Math.abs(want - got.doubleValue()) <= TOLERANCE * (want == 0 ? 1 : Math.abs(want));
            case Number want ->
                actual instanceof Number got
                        && new BigDecimal(want.toString()).compareTo(new BigDecimal(got.toString())) == 0;
            case String want -> want.equals(actual);
            default ->
                expected.equals(actual) || (time(expected) instanceof LocalDateTime want && want.equals(time(actual)));
        };
    }

    /// Native queries give milliseconds, and SQL gives text in several spellings.
    private static @Nullable LocalDateTime time(@Nullable Object value) {
        if (value instanceof Number millis)
            return LocalDateTime.ofInstant(Instant.ofEpochMilli(millis.longValue()), ZoneOffset.UTC);
        Matcher parts = TIME.matcher(String.valueOf(value));
        return parts.matches()
                ? LocalDateTime.parse(parts.group(1) + "T" + Objects.requireNonNullElse(parts.group(2), "00:00"))
                : null;
    }
}
