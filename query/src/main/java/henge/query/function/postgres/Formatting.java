package henge.query.function.postgres;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.collect.ImmutableSet;
import henge.query.function.As;
import henge.query.function.CallContext;
import henge.query.function.Coercions;
import henge.query.function.Overload;
import henge.query.function.Scalar;
import henge.query.function.library.TextFunctions;
import henge.query.plan.Expr;
import henge.query.time.Timestamps;
import henge.segment.vector.Type.Kind;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Functions that write values, names and literals as text.
public final class Formatting {
    private static final Overload WRITE_TIME = Overload.of(Formatting.class, "writeTime", "to_char");
    private static final Overload WRITE_NUMBER = Overload.of(Formatting.class, "writeNumber", "to_char");
    private static final Overload FILL = Overload.of(Formatting.class, "fill", "format");
    private static final Pattern PLACEHOLDER = Pattern.compile("%(?:([1-9]\\d{0,3})\\$)?(.?)");
    private static final Pattern PLAIN_NAME = Pattern.compile("[a-z_][a-z0-9_]*");
    private static final Pattern NAME_PART = Pattern.compile("\"((?:[^\"]|\"\")*+)\"|[^.\\s]+");
    private static final ImmutableSet<String> RESERVED = ImmutableSet.copyOf(
            Splitter.on(' ')
                    .split(
                            "all and any array as asc between both case cast check collate column constraint create cross default desc"
                                    + " distinct do else end except false fetch for from full grant group having ilike in inner intersect interval into is join"
                                    + " lateral leading left like limit natural not null offset on only or order outer position primary references returning right row"
                                    + " select some table then time timestamp to trailing true union unique user using values when where window with"));

    private Formatting() {}

    @Scalar(
            name = "format",
            doc = "Fills in `%s` with a value, `%I` with a name and `%L` with a literal. `%2$s` takes the second.")
    static Expr format(CallContext context, Expr pattern, List<Expr> values) {
        return FILL.bind(List.of(pattern, StringFunctions.texts(values, context)), context);
    }

    static String fill(String pattern, List<String> values) {
        StringBuilder out = new StringBuilder();
        Matcher mark = PLACEHOLDER.matcher(pattern);
        for (int next = 0; mark.find(); TextFunctions.checkLength(out.length())) {
            mark.appendReplacement(out, "");
            if (mark.group(1) != null) next = Integer.parseInt(mark.group(1)) - 1;
            if (!mark.group(2).equals("%") && next >= values.size())
                throw new IllegalArgumentException("The pattern needs more values");
            out.append(mark.group(2).equals("%") ? "%" : filling(mark.group(2), values.get(next++)));
        }
        return mark.appendTail(out).toString();
    }

    private static String filling(String kind, @Nullable String value) {
        if (kind.equals("s")) return Strings.nullToEmpty(value);
        if (kind.equals("L")) return value == null ? "NULL" : quoteLiteral(value);
        if (kind.equals("I") && value != null) return quoteName(value);
        throw new IllegalArgumentException("FORMAT fills in %s, %L and, with a name that is not null, %I");
    }

    @Scalar(name = "quote_ident", doc = "The name, in quotes if it needs them.")
    public static String quoteName(String name) {
        return PLAIN_NAME.matcher(name).matches() && !RESERVED.contains(name)
                ? name
                : '"' + name.replace("\"", "\"\"") + '"';
    }

    @Scalar(name = "quote_literal", doc = "The text as a literal.")
    static String quoteLiteral(String text) {
        return (text.contains("\\") ? "E'" : "'") + text.replace("\\", "\\\\").replace("'", "''") + "'";
    }

    @Scalar(name = "parse_ident", doc = "The parts of a qualified name.")
    public static List<String> parseName(String name) {
        return NAME_PART
                .matcher(name)
                .results()
                .map(part -> part.group(1) == null
                        ? Ascii.toLowerCase(part.group())
                        : part.group(1).replace("\"\"", "\""))
                .toList();
    }

    @Scalar(
            name = "to_char",
            doc =
                    "A time in a pattern of `YYYY IYYY YY Q MM Month Mon IW WW DDD DD D ID Day Dy HH24 HH12 MI SS SSSS MS US AM OF TZ`,"
                            + " with `FM` and `th`. A number in one of `FM 9 0 , .`.")
    static Expr toChar(CallContext context, Expr value, Expr pattern) {
        if (Coercions.isNumber(value.type())) return WRITE_NUMBER.bind(List.of(value, pattern), context);
        Expr time = ClockFunctions.time(value, context);
        return WRITE_TIME.bind(List.of(time, pattern), ClockFunctions.zoneOf(time, context));
    }

    static String writeTime(@As(Kind.TIMESTAMP) long time, TimeTemplate pattern, ZoneId zone) {
        return pattern.write(Timestamps.at(time, zone));
    }

    static String writeNumber(BigDecimal number, NumberTemplate pattern) {
        return pattern.write(number);
    }
}
