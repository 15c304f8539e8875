package henge.query.function.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import com.google.common.hash.Hashing;
import com.google.common.math.LongMath;
import com.google.common.primitives.Ints;
import henge.query.function.CallContext;
import henge.query.function.Default;
import henge.query.function.Lists;
import henge.query.function.Literals;
import henge.query.function.Overload;
import henge.query.function.Scalar;
import henge.query.function.library.Functions;
import henge.query.function.library.PatternFunctions;
import henge.query.function.library.PatternFunctions.Regex;
import henge.query.function.library.TextFunctions;
import henge.query.plan.Expr;
import henge.query.plan.Exprs;
import henge.segment.vector.Type;
import henge.segment.vector.Type.Kind;
import java.time.ZoneOffset;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Functions of text. Lengths and positions count characters.
public final class StringFunctions {
    private static final Overload JOIN = Overload.of(ListFunctions.class, "joinTexts", "concat_ws");
    private static final Overload REPLACE = Overload.of(StringFunctions.class, "replace", "regexp_replace");
    private static final Pattern GROUP_REFERENCE = Pattern.compile("\\\\([1-9&\\\\])|[$\\\\]");

    private StringFunctions() {}

    @Scalar(name = "like", doc = "As LIKE elsewhere, but the escape character is a backslash unless another is named.")
    static Expr like(Expr text, Expr pattern, @Nullable Expr escape) {
        return Functions.call("like", text, pattern, requireNonNullElse(escape, Literals.of("\\")));
    }

    @Scalar(name = "ilike", doc = "Likewise, whatever the letter case.")
    static Expr likeAnyCase(Expr text, Expr pattern, @Nullable Expr escape) {
        return Functions.call("ilike", text, pattern, requireNonNullElse(escape, Literals.of("\\")));
    }

    @Scalar(name = "concat", doc = "The values as text, joined. Nulls are left out.")
    static Expr concat(CallContext context, List<Expr> values) {
        return concatWith(context, Literals.of(""), values);
    }

    @Scalar(name = "concat_ws", doc = "The same with a separator.")
    static Expr concatWith(CallContext context, Expr separator, List<Expr> values) {
        return JOIN.bind(List.of(texts(values, context), separator), context);
    }

    /// The array of these values as a result would show them.
    static Expr texts(List<Expr> values, CallContext context) {
        List<Expr> texts = Exprs.map(values, value -> {
            Expr text = StrictCasts.cast(value, Type.VARCHAR, context.zone());
            return Operators.is(value, Kind.BOOLEAN) ? Functions.call("left", text, Literals.of(1)) : text;
        });
        return Lists.of(texts, Type.VARCHAR, context.zone());
    }

    @Scalar(
            name = {"length", "char_length", "character_length"},
            doc = "The number of characters.")
    static long length(String text) {
        return text.codePointCount(0, text.length());
    }

    @Scalar(name = "octet_length", doc = "The number of bytes in UTF-8.")
    static long octets(String text) {
        return text.getBytes(UTF_8).length;
    }

    @Scalar(
            name = {"substring", "substr"},
            doc = "The part from `start`, counted from 1, or the part that a pattern or its first group matches.")
    static String substring(String text, long start, @Default("" + Integer.MAX_VALUE) long length) {
        if (length < 0) throw new IllegalArgumentException("A length cannot be negative, as " + length + " is");
        return text.substring(
                index(text, Math.max(start, 1) - 1),
                index(text, Math.max(LongMath.saturatedAdd(start, length), 1) - 1));
    }

    @Scalar(name = "substring")
    static @Nullable String substring(String text, Regex pattern) {
        var matcher = pattern.matcher(text);
        return matcher.find() ? matcher.group(Math.min(1, matcher.groupCount())) : null;
    }

    private static int index(String text, long characters) {
        return text.offsetByCodePoints(0, Math.clamp(characters, 0, (int) length(text)));
    }

    @Scalar(name = "left", doc = "The first `count` characters or, if it is negative, all but so many.")
    static String left(String text, long count) {
        return text.substring(0, index(text, count < 0 ? length(text) + count : count));
    }

    @Scalar(name = "right", doc = "The last `count` characters or, if it is negative, all but so many.")
    static String right(String text, long count) {
        return text.substring(index(text, count < 0 ? Math.negateExact(count) : length(text) - count));
    }

    @Scalar(name = "strpos", doc = "Where `needle` first stands, counted from 1; 0 if absent.")
    static long strpos(String text, String needle) {
        int at = text.indexOf(needle);
        return at < 0 ? 0 : text.codePointCount(0, at) + 1;
    }

    @Scalar(name = "position", doc = "STRPOS, written `POSITION(needle IN text)`.")
    static long position(String needle, String text) {
        return strpos(text, needle);
    }

    @Scalar(name = "repeat", doc = "The text `count` times over.")
    static String repeat(String text, long count) {
        return Strings.nullToEmpty(TextFunctions.repeat(text, count));
    }

    @Scalar(name = "starts_with", doc = "Whether the text starts so.")
    static boolean startsWith(String text, String prefix) {
        return text.startsWith(prefix);
    }

    @Scalar(
            name = "split_part",
            doc = "The `n`th of the parts between separators, counted from the end if it is negative.")
    static String splitPart(String text, String separator, long n) {
        if (n == 0) throw new IllegalArgumentException("Parts are counted from 1");
        List<String> parts = ListFunctions.split(text, separator);
        long index = n > 0 ? n - 1 : parts.size() + n;
        return index >= 0 && index < parts.size() ? parts.get((int) index) : "";
    }

    @Scalar(name = "initcap", doc = "Each word with a capital, and the rest in small letters.")
    static String initcap(String text) {
        StringBuilder out = new StringBuilder();
        text.codePoints().forEach(it -> {
            boolean inWord = !out.isEmpty() && Character.isLetterOrDigit(out.codePointBefore(out.length()));
            out.appendCodePoint(inWord ? Character.toLowerCase(it) : Character.toUpperCase(it));
        });
        return out.toString();
    }

    @Scalar(name = "translate", doc = "Replaces each character of `from` by the one at its place in `to`, or drops it.")
    static String translate(String text, String from, String to) {
        int[] sources = from.codePoints().toArray();
        int[] targets = to.codePoints().toArray();
        StringBuilder out = new StringBuilder();
        text.codePoints().forEach(it -> {
            int place = Ints.indexOf(sources, it);
            if (place < targets.length) out.appendCodePoint(place < 0 ? it : targets[place]);
        });
        return out.toString();
    }

    @Scalar(name = "ascii", doc = "The code point of the first character.")
    static long ascii(String text) {
        return text.isEmpty() ? 0 : text.codePointAt(0);
    }

    @Scalar(name = "chr", doc = "The character with that code point.")
    static String chr(long code) {
        return Character.toString(Math.toIntExact(code));
    }

    @Scalar(name = "md5", doc = "The MD5 hash, in hexadecimal.")
    @SuppressWarnings("deprecation") // It is what the query asks for.
    static String md5(String text) {
        return Hashing.md5().hashString(text, UTF_8).toString();
    }

    @Scalar(
            name = "regexp_replace",
            doc =
                    "Replaces the first match or, with the flag `g`, all. `i` ignores letter case, and `\\1` is the first group.")
    static Expr regexpReplace(Expr text, Expr pattern, Expr replacement, @Nullable Expr flags) {
        String given = flags == null || Literals.isNull(flags) ? "" : Literals.text(flags, "The flags");
        if (!CharMatcher.anyOf("gi").matchesAllOf(given))
            throw new IllegalArgumentException("The flags may be g and i");
        Expr cased = given.contains("i") ? Functions.call("concat", Literals.of("(?i)"), pattern) : pattern;
        return REPLACE.bind(List.of(text, cased, replacement, Literals.of(given.contains("g"))), ZoneOffset.UTC);
    }

    static String replace(String text, Regex pattern, String replacement, boolean all) {
        String java = GROUP_REFERENCE
                .matcher(replacement)
                .replaceAll(mark -> Matcher.quoteReplacement(
                        mark.group(1) == null
                                ? "\\" + mark.group()
                                : mark.group(1).equals("\\")
                                        ? "\\\\"
                                        : "$" + mark.group(1).replace('&', '0')));
        return PatternFunctions.replace(text, pattern, java, all);
    }
}
