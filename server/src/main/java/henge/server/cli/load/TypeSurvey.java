package henge.server.cli.load;

import com.google.common.collect.ImmutableMap;
import henge.ingest.format.InputException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/// What one column's values allow its type to be.
final class TypeSurvey {
    /// How exports write that a number is missing. Among words, they are words.
    private static final Set<String> NO_NUMBER =
            Set.of("", "-", "na", "n/a", "nan", "null", "none", "\\n", "#n/a", "#div/0!", "#value!", "#ref!", "#num!");

    private static final Pattern CODE_LIKE = Pattern.compile("\\d+[eE]\\d+");

    enum Kind {
        WHOLE("BIGINT", Map.of("type", "long")),
        REAL("DOUBLE", Map.of("type", "double")),
        TEXT("VARCHAR", Map.of("type", "string")),
        WORDS("VARCHAR, multi-value", Map.of("type", "string", "multiValueHandling", "ARRAY")),
        NESTED("ARRAY or JSON", Map.of("type", "auto"));

        final String label;
        private final ImmutableMap<String, String> spec;

        Kind(String label, Map<String, String> spec) {
            this.label = label;
            this.spec = ImmutableMap.copyOf(spec);
        }

        Map<String, Object> dimension(String name) {
            return ImmutableMap.<String, Object>builder()
                    .put("name", name)
                    .putAll(spec)
                    .buildOrThrow();
        }
    }

    /// A column's type, with the mark by which its text is read as numbers, if it is.
    record Choice(Kind kind, @Nullable DecimalMark mark, String remark) {
        @Nullable
        JsonNode convert(JsonNode value) {
            if (mark == null || !value.isString()) {
                return value;
            }
            return switch (mark.read(value.stringValue())) {
                case null -> null;
                case Long whole -> JsonNodeFactory.instance.numberNode(whole);
                case Number real -> JsonNodeFactory.instance.numberNode(real.doubleValue());
            };
        }
    }

    private final Map<DecimalMark, Kind> readings =
            new EnumMap<>(Map.of(DecimalMark.POINT, Kind.WHOLE, DecimalMark.COMMA, Kind.WHOLE));
    private final Map<DecimalMark, String> obstacles = new EnumMap<>(DecimalMark.class);
    private @Nullable Kind stated;
    private @Nullable String ambiguous;
    private boolean pointIsNatural = true;
    private boolean sawNumber;
    private long missingNumbers;
    private long values;

    /// The first value that is plainly text, or that left no way to read the column as numbers.
    private @Nullable String word;

    /// The first value like `12E3`, which is a code unless other values show that the column has fractions.
    private @Nullable String codeLike;

    private boolean sawFraction;

    /// The first whole number that has more digits than a DOUBLE keeps.
    private @Nullable String longWhole;

    static boolean isMissingNumber(String text) {
        return NO_NUMBER.contains(text.strip().toLowerCase(Locale.ROOT));
    }

    /// Takes a value of a file that states types.
    void addTyped(JsonNode value, Place place) {
        Kind kind = kindOf(value);
        stated = stated == null || kind.compareTo(stated) > 0 ? kind : stated;
        if (kind == Kind.WHOLE && value.isIntegralNumber()) {
            noteWhole(value.longValue(), place);
        }
        if (kind == Kind.TEXT && word == null) {
            word = place.quote(value.asString());
        }
    }

    private static Kind kindOf(JsonNode value) {
        if (value.isContainer()) {
            return value.isArray() && value.valueStream().allMatch(item -> item.isString() || item.isNull())
                    ? Kind.WORDS
                    : Kind.NESTED;
        }
        if (value.isFloatingPointNumber()) {
            return Kind.REAL;
        }
        return value.isBoolean() || (value.isIntegralNumber() && value.canConvertToLong()) ? Kind.WHOLE : Kind.TEXT;
    }

    void addText(String text, String delimiter, Place place) {
        values++;
        if (readings.isEmpty()) {
            return;
        }
        Number withPoint = readings.containsKey(DecimalMark.POINT) ? DecimalMark.POINT.read(text) : null;
        Number withComma = readings.containsKey(DecimalMark.COMMA) ? DecimalMark.COMMA.read(text) : null;
        if (withPoint == null && withComma == null && isMissingNumber(text)) {
            missingNumbers++;
            return;
        }
        note(DecimalMark.POINT, withPoint, text, place);
        note(DecimalMark.COMMA, withComma, text, place);
        if (withPoint != null && withComma != null && !withPoint.equals(withComma)) {
            ambiguous = ambiguous == null ? place.quote(text) : ambiguous;
            pointIsNatural &= !delimiter.equals(";") && !text.contains(",");
        }
    }

    private void note(DecimalMark mark, @Nullable Number number, String text, Place place) {
        sawNumber |= number != null;
        if (number == null && readings.remove(mark) != null) {
            obstacles.put(mark, place.quote(text));
            word = readings.isEmpty() ? place.quote(text) : word;
        } else if (number instanceof Long whole) {
            noteWhole(whole, place);
        } else if (number instanceof Double) {
            readings.replace(mark, Kind.REAL);
            sawFraction = sawFraction || !CODE_LIKE.matcher(text.strip()).matches();
            codeLike = codeLike == null && !sawFraction ? place.quote(text) : codeLike;
        }
    }

    private void noteWhole(long whole, Place place) {
        if (longWhole == null && (long) (double) whole != whole) {
            longWhole = place.quote(Long.toString(whole));
        }
    }

    /// The mark that the column's numbers prove, if they fit only one.
    Optional<DecimalMark> provenMark() {
        return readings.size() == 1 ? readings.keySet().stream().findFirst() : Optional.empty();
    }

    Choice asText() {
        return new Choice(stated == Kind.WORDS ? Kind.WORDS : Kind.TEXT, null, "because of --text");
    }

    /// @param told the mark that a flag gives
    /// @param usual the mark that the other columns prove
    Choice choose(String name, @Nullable DecimalMark told, Optional<DecimalMark> usual) {
        Choice choice = narrowest(name, told, usual);
        return choice.kind == Kind.REAL && longWhole != null
                ? textBecauseOf(longWhole + ", which DOUBLE would round")
                : choice;
    }

    private Choice narrowest(String name, @Nullable DecimalMark told, Optional<DecimalMark> usual) {
        if (stated != null && stated.compareTo(Kind.TEXT) > 0) {
            return new Choice(stated, null, "");
        }
        if (word != null) {
            return textBecauseOf(word);
        }
        if (codeLike != null && !sawFraction) {
            return textBecauseOf(codeLike + ", which may be a code");
        }
        if (values == 0 && stated == null) {
            // Every other type holds this one, so it changes no column that the table has, or will have.
            return new Choice(Kind.WHOLE, null, "with no values");
        }
        if (!sawNumber) {
            return stated != null
                    ? new Choice(stated, DecimalMark.POINT, "")
                    : textBecauseOf("values such as N/A, and no number");
        }
        DecimalMark mark = told != null ? told : provenMark().orElseGet(() -> unprovenMark(name, usual));
        Kind kind = readings.get(mark);
        if (kind == null) {
            return textBecauseOf(obstacles.get(mark) + ", which does not fit --decimal");
        }
        List<String> remarks = new ArrayList<>();
        if (mark == DecimalMark.COMMA && kind == Kind.REAL) {
            remarks.add("with decimal commas");
        }
        if (missingNumbers > 0) {
            remarks.add("with " + missingNumbers + " such as N/A as null");
        }
        return new Choice(stated == Kind.REAL ? Kind.REAL : kind, mark, String.join(", ", remarks));
    }

    private static Choice textBecauseOf(String value) {
        return new Choice(Kind.TEXT, null, "because of " + value);
    }

    /// Another column's commas may be lists, so they do not turn a plain `1.250` into thousands.
    private DecimalMark unprovenMark(String name, Optional<DecimalMark> usual) {
        boolean doubtful = pointIsNatural ? usual.equals(Optional.of(DecimalMark.COMMA)) : usual.isEmpty();
        if (ambiguous != null && doubtful) {
            throw new InputException("In [" + name + "], " + ambiguous
                    + " may have a decimal mark or a thousands separator." + " Use --decimal point or --decimal comma");
        }
        return usual.orElse(DecimalMark.POINT);
    }
}
