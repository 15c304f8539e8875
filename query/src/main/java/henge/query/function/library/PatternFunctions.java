package henge.query.function.library;

import com.google.common.math.LongMath;
import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import henge.query.function.CallContext;
import henge.query.function.Casts;
import henge.query.function.Default;
import henge.query.function.Literals;
import henge.query.function.Overload;
import henge.query.function.Predicates;
import henge.query.function.Scalar;
import henge.query.plan.Column;
import henge.query.plan.Expr;
import henge.query.plan.Exprs;
import henge.segment.vector.Type;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// LIKE, and regular expressions. Those run on RE2, in time linear in the text whatever the pattern.
public final class PatternFunctions {
    private static final String NO_ESCAPE = "";
    private static final int MAX_PARTS = 1_000_000;
    private static final Overload MATCHES = Overload.of(PatternFunctions.class, "matches", "regexp_like");

    private PatternFunctions() {}

    /// A user's regular expression.
    public record Regex(Pattern pattern) {
        private static final int MAX_LENGTH = 10_000;
        private static final int MAX_REPEATS = 100_000;
        private static final Pattern COUNT = Pattern.compile("[)}]\\{(?:\\d*,)?(\\d{1,9}),?\\}");

        static Regex parse(String text) {
            checkSize(text);
            try {
                return new Regex(Pattern.compile(JavaClasses.translate(text)));
            } catch (PatternSyntaxException e) {
                throw new IllegalArgumentException(
                        "'" + text + "' is not an RE2 regular expression: " + e.getDescription(), e);
            }
        }

        public Matcher matcher(String text) {
            return pattern.matcher(WatchedText.of(text));
        }

        /// RE2/J writes counted repeats out, so nested ones multiply, and it sets no limit of its own.
        private static void checkSize(String text) {
            long repeats = 1;
            for (Matcher count = COUNT.matcher(text); count.find(); ) {
                repeats = LongMath.saturatedMultiply(repeats, Math.max(1, Long.parseLong(count.group(1))));
            }
            boolean nested = repeats > 1 && LongMath.saturatedMultiply(repeats, text.length()) > MAX_REPEATS;
            if (text.length() > MAX_LENGTH || nested) {
                throw new IllegalArgumentException("A regular expression may have " + MAX_LENGTH + " characters, and "
                        + MAX_REPEATS + " with its counted groups written out");
            }
        }
    }

    @Scalar(
            name = "like",
            doc = "Written `text LIKE pattern [ESCAPE c]`. `%` stands for any text, `_` for one character.")
    static Expr like(CallContext context, Expr text, Expr pattern, @Nullable Expr escape) {
        String mark = escape == null ? NO_ESCAPE : Literals.text(escape, "The escape character");
        if (Literals.value(pattern) instanceof String constant) LikePattern.parse(constant, mark);
        return new Expr.Call(
                new Like(mark),
                List.of(Casts.cast(text, Type.VARCHAR, context.zone()), Casts.cast(pattern, Type.VARCHAR)));
    }

    @Scalar(name = "ilike", doc = "LIKE, whatever the letter case.")
    static Expr likeIgnoringCase(CallContext context, Expr text, Expr pattern, @Nullable Expr escape) {
        return like(context, lower(text), lower(pattern), escape == null ? null : lower(escape));
    }

    @Scalar(name = "contains_string", doc = "Whether `part` occurs in the text.")
    static Expr contains(CallContext context, Expr text, Expr part) {
        if (Literals.value(part) instanceof String constant) {
            String pattern = "%" + constant.replaceAll("[%_!]", "!$0") + "%";
            return like(context, text, Literals.of(pattern), Literals.of("!"));
        }
        return Predicates.truth(Functions.call("strpos", text, part));
    }

    @Scalar(name = "icontains_string", doc = "Whether `part` occurs in the text, whatever the letter case.")
    static Expr containsIgnoringCase(CallContext context, Expr text, Expr part) {
        return contains(context, lower(text), lower(part));
    }

    private static Expr lower(Expr text) {
        return Functions.call("lower", text);
    }

    @Scalar(name = "regexp_like", doc = "Whether the pattern matches anywhere in the text.")
    static Expr regexpLike(CallContext context, Expr text, Expr pattern) {
        Expr matches = MATCHES.bind(List.of(text, pattern), context);
        boolean isStored = text instanceof Column && text.type().equals(Type.VARCHAR);
        String required = isStored && Literals.value(pattern) instanceof String constant
                ? RequiredText.of(JavaClasses.translate(constant))
                : "";
        return required.isEmpty()
                ? matches
                : Exprs.and(List.of(contains(context, text, Literals.of(required)), matches));
    }

    static boolean matches(String text, Regex pattern) {
        return pattern.matcher(text).find();
    }

    @Scalar(name = "regexp_extract", doc = "The first match, or one group of it. Null if there is none.")
    static @Nullable String regexpExtract(String text, Regex pattern, @Default("0") long group) {
        Matcher matcher = pattern.matcher(text);
        if (group < 0 || group > matcher.groupCount()) {
            throw new IllegalArgumentException("The pattern '" + pattern.pattern() + "' has no group " + group);
        }
        return matcher.find() ? matcher.group((int) group) : null;
    }

    @Scalar(name = "regexp_replace", doc = "Replaces every match. `$1` in the replacement is the first group.")
    static String regexpReplace(String text, Regex pattern, String replacement) {
        return replace(text, pattern, replacement, true);
    }

    public static String replace(String text, Regex pattern, String replacement, boolean all) {
        Matcher matcher = pattern.matcher(text);
        StringBuilder out = new StringBuilder();
        try {
            for (boolean more = true; more && matcher.find(); more = all) {
                matcher.appendReplacement(out, replacement);
                TextFunctions.checkLength(out.length());
            }
        } catch (IndexOutOfBoundsException e) {
            throw new IllegalArgumentException("'" + replacement + "' names a group that the pattern lacks", e);
        }
        return matcher.appendTail(out).toString();
    }

    @Scalar(
            name = "string_to_array",
            multiName = "string_to_mv",
            doc = "Splits at each match. Empty parts at the end are dropped.")
    static List<String> split(String text, Regex separator) {
        if (text.length() >= MAX_PARTS && separator.pattern().split(text, MAX_PARTS + 1).length > MAX_PARTS) {
            throw new IllegalArgumentException("Text may be split into at most " + MAX_PARTS + " parts");
        }
        List<String> parts = Arrays.asList(separator.pattern().split(text));
        return !text.isEmpty() && parts.equals(List.of("")) ? List.of() : parts;
    }
}
