package henge.query.function.library;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.math.LongMath;
import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import henge.query.QueryException;
import henge.query.function.Builtin;
import henge.query.function.CallContext;
import henge.query.function.Casts;
import henge.query.function.Coercions;
import henge.query.function.Default;
import henge.query.function.Scalar;
import henge.query.plan.Expr;
import henge.query.plan.Exprs;
import henge.segment.vector.Type;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Functions of text. Lengths and positions count UTF-16 units.
public final class TextFunctions {
    /// The longest text that a function may make out of shorter text.
    private static final int MAX_LENGTH = 1 << 24;

    private TextFunctions() {}

    @Scalar(
            name = {"concat", "textcat", "||"},
            doc = "The texts joined, or null if any is null.")
    static Expr concat(CallContext context, List<Expr> texts) {
        if (texts.size() == 2 && texts.stream().anyMatch(it -> it.type().isArray())) {
            return Functions.scalar("array_concat").call(texts, context);
        }
        List<Expr> parts = Exprs.map(texts, text -> asText(text, context));
        return new Builtin("concat", Type.VARCHAR, TextKernels::concat).call(parts);
    }

    @Scalar(
            name = {"length", "char_length", "character_length", "strlen"},
            doc = "The number of UTF-16 units.")
    static Expr length(CallContext context, Expr text) {
        return new Builtin("length", Type.BIGINT, TextKernels::length).call(asText(text, context));
    }

    @Scalar(name = "upper", doc = "In capitals.")
    static Expr upper(CallContext context, Expr text) {
        return new Builtin("upper", Type.VARCHAR, () -> TextKernels.changeCase(true)).call(asText(text, context));
    }

    @Scalar(name = "lower", doc = "In small letters.")
    static Expr lower(CallContext context, Expr text) {
        return new Builtin("lower", Type.VARCHAR, () -> TextKernels.changeCase(false)).call(asText(text, context));
    }

    private static Expr asText(Expr value, CallContext context) {
        if (value.type().isArray()) {
            throw QueryException.invalid("Text is needed here, and this is " + Coercions.name(value.type()));
        }
        return Casts.cast(value, Type.VARCHAR, context.zone());
    }

    @Scalar(name = "reverse", doc = "The characters from last to first.")
    static String reverse(String text) {
        return new StringBuilder(text).reverse().toString();
    }

    @Scalar(
            name = {"substring", "substr"},
            doc = "The part from `start`, counted from 1. Null if that is past the end.")
    static @Nullable String substring(String text, long start, @Default("-1") long length) {
        return substringFromZero(text, start - 1, length);
    }

    @Scalar(nativeName = "substring", doc = "The part from `start`, counted from 0. A negative length takes the rest.")
    static @Nullable String substringFromZero(String text, long start, @Default("-1") long length) {
        if (start >= text.length()) return null;
        long end = length < 0 ? text.length() : LongMath.saturatedAdd(start, length);
        return text.substring((int) Math.max(start, 0), Math.clamp(end, 0, text.length()));
    }

    @Scalar(name = "left", doc = "The first `length` units.")
    static String left(String text, long length) {
        return text.substring(0, clampLength(text, length));
    }

    @Scalar(name = "right", doc = "The last `length` units.")
    static String right(String text, long length) {
        return text.substring(text.length() - clampLength(text, length));
    }

    private static int clampLength(String text, long length) {
        if (length < 0) throw new IllegalArgumentException("A length cannot be negative, as " + length + " is");
        return (int) Math.min(length, text.length());
    }

    /// The most whole characters that fit into `bytes` of UTF-8.
    static String leftBytes(String text, long bytes) {
        byte[] utf8 = text.getBytes(UTF_8);
        if (utf8.length <= bytes) return text;
        int end = (int) bytes;
        while (end > 0 && TextKernels.continuesCharacter(utf8[end])) end--;
        return new String(utf8, 0, end, UTF_8);
    }

    @Scalar(name = "position", doc = "Written `POSITION(needle IN text [FROM start])`. Counts from 1; 0 if absent.")
    static long position(String needle, String text, @Default("1") long start) {
        return indexOf(text, needle, start - 1) + 1;
    }

    @Scalar(name = "strpos", doc = "Where `needle` first stands, counted from 1; 0 if absent.")
    static long strpos(String text, String needle) {
        return position(needle, text, 1);
    }

    @Scalar(nativeName = "strpos", doc = "Where `needle` first stands, counted from 0; -1 if absent.")
    static long indexOf(String text, String needle, @Default("0") long start) {
        return text.indexOf(needle, Ints.saturatedCast(start));
    }

    @Scalar(name = "replace", doc = "Replaces each occurrence of `target`.")
    static String replace(String text, String target, String replacement) {
        if (target.isEmpty()) return text;
        long growth = (long) replacement.length() - target.length();
        if (growth * text.length() > MAX_LENGTH) {
            checkLength(growth * (text.length() - text.replace(target, "").length()) / target.length());
        }
        return text.replace(target, replacement);
    }

    @Scalar(name = "repeat", doc = "The text `count` times over. Null if `count` is less than 1.")
    public static @Nullable String repeat(String text, long count) {
        if (count < 1) return null;
        checkLength(LongMath.saturatedMultiply(count, text.length()));
        return text.repeat(Ints.saturatedCast(count));
    }

    @Scalar(name = "lpad", doc = "Pads on the left, or cuts, to `length`.")
    static String leftPad(String text, long length, @Default(" ") String padding) {
        return padding(text, length, padding) + left(text, Math.max(0, length));
    }

    @Scalar(name = "rpad", doc = "Pads on the right, or cuts, to `length`.")
    static String rightPad(String text, long length, @Default(" ") String padding) {
        return left(text, Math.max(0, length)) + padding(text, length, padding);
    }

    private static String padding(String text, long length, String padding) {
        if (length <= text.length() || padding.isEmpty()) return "";
        checkLength(length);
        int missing = (int) length - text.length();
        return padding.repeat(Math.ceilDiv(missing, padding.length())).substring(0, missing);
    }

    public static void checkLength(long length) {
        if (length > MAX_LENGTH) {
            throw new QueryException(
                    QueryException.Category.LIMIT_EXCEEDED,
                    "A function would make text longer than the limit of " + MAX_LENGTH + " characters");
        }
    }

    @Scalar(
            name = {"trim", "btrim"},
            doc =
                    "Removes any of `characters` from both ends. Also `TRIM([BOTH | LEADING | TRAILING] [characters] FROM text)`.")
    static String trim(String text, @Default(" ") String characters) {
        return leftTrim(rightTrim(text, characters), characters);
    }

    @Scalar(name = "ltrim", doc = "Removes any of `characters` from the start.")
    static String leftTrim(String text, @Default(" ") String characters) {
        int start = 0;
        while (start < text.length() && characters.indexOf(text.codePointAt(start)) >= 0) {
            start = text.offsetByCodePoints(start, 1);
        }
        return text.substring(start);
    }

    @Scalar(name = "rtrim", doc = "Removes any of `characters` from the end.")
    static String rightTrim(String text, @Default(" ") String characters) {
        int end = text.length();
        while (end > 0 && characters.indexOf(text.codePointBefore(end)) >= 0) end = text.offsetByCodePoints(end, -1);
        return text.substring(0, end);
    }

    @Scalar(
            name = "parse_long",
            doc = "The whole number that the text spells, or null. In base 16 it may start with `0x`.")
    static @Nullable Long parseLong(String text, @Default("10") long radix) {
        if (radix < Character.MIN_RADIX || radix > Character.MAX_RADIX) return null;
        int skip = radix == 16 && text.regionMatches(true, 0, "0x", 0, 2) ? 2 : text.startsWith("+") ? 1 : 0;
        return Longs.tryParse(text.substring(skip), (int) radix);
    }

    @Scalar(name = "decode_base64_utf8", doc = "The text whose UTF-8 bytes are written in Base64.")
    static String decodeBase64(String base64) {
        return new String(Base64.getDecoder().decode(base64), UTF_8);
    }
}
