package henge.query.sql.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import henge.query.sql.generated.SqlParser;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/// Reads the leaves of the parse tree: names, strings and numbers.
final class Tokens {
    private static final Pattern UNICODE_ESCAPE = Pattern.compile("\\\\(\\p{XDigit}{4}|\\+\\p{XDigit}{6}|\\\\)?");
    private static final CharMatcher POINT_OR_EXPONENT = CharMatcher.anyOf(".eE");
    private static final Pattern BACKSLASH_ESCAPE = Pattern.compile(
            "(?s)''|(?:\\\\[0-7]{1,3}|\\\\x\\p{XDigit}{1,2})++|\\\\(?:u(\\p{XDigit}{4})|U(00\\p{XDigit}{6})|(.))");
    private static final int MAX_DIGITS = 400;

    private Tokens() {}

    static int at(ParserRuleContext tree) {
        return tree.getStart().getStartIndex();
    }

    static <T, R> List<R> each(List<T> trees, Function<T, R> build) {
        List<R> built = new ArrayList<>(trees.size());
        for (T tree : trees) built.add(build.apply(tree));
        return built;
    }

    static IllegalStateException unknownRule(ParserRuleContext tree) {
        return new IllegalStateException("No syntax for " + tree.getClass().getSimpleName());
    }

    /// The name with which a rule ends.
    static Identifier identifier(ParserRuleContext tree) {
        return identifier(tree.getStop());
    }

    static Identifier identifier(Token token) {
        boolean quoted = token.getType() == SqlParser.QUOTED_IDENTIFIER;
        return new Identifier(token.getStartIndex(), quoted ? unquote(token.getText()) : token.getText(), quoted);
    }

    static List<Identifier> identifiers(@Nullable ParserRuleContext tree) {
        return tree == null
                ? List.of()
                : each(tree.getRuleContexts(SqlParser.IdentifierContext.class), Tokens::identifier);
    }

    static String string(Token token) {
        if (token.getType() == SqlParser.ESCAPE_STRING) return unescape(token);
        if (token.getType() == SqlParser.DOLLAR_STRING) {
            int tag = token.getText().indexOf('$', 1) + 1;
            return token.getText().substring(tag, token.getText().length() - tag);
        }
        if (token.getType() == SqlParser.STRING) {
            return unquote(token.getText().substring(token.getText().indexOf('\'')));
        }
        return UNICODE_ESCAPE.matcher(unquote(token.getText().substring(2))).replaceAll(escape -> {
            String code = escape.group(1);
            int codePoint = code == null ? -1 : code.equals("\\") ? '\\' : Integer.parseInt(code, 16);
            if (!Character.isValidCodePoint(codePoint)) {
                throw new Mistake(token.getStartIndex(), "A Unicode escape is written \\00e9 or \\+01F355");
            }
            return Matcher.quoteReplacement(Character.toString(codePoint));
        });
    }

    private static String unescape(Token token) {
        String text = token.getText().substring(2, token.getText().length() - 1);
        return BACKSLASH_ESCAPE.matcher(text).replaceAll(escape -> {
            if (escape.group(3) != null) {
                int known = "bfnrt".indexOf(escape.group(3));
                return Matcher.quoteReplacement(known < 0 ? escape.group(3) : "\b\f\n\r\t".substring(known, known + 1));
            }
            String code = escape.group(1) != null ? escape.group(1) : escape.group(2);
            if (code == null)
                return escape.group().equals("''") ? "'" : Matcher.quoteReplacement(ofBytes(escape.group()));
            if (Character.isValidCodePoint(Integer.parseInt(code, 16)))
                return Matcher.quoteReplacement(Character.toString(Integer.parseInt(code, 16)));
            throw new Mistake(token.getStartIndex(), "There is no character " + escape.group());
        });
    }

    /// A run of octal and hexadecimal escapes spells UTF-8.
    private static String ofBytes(String escapes) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (String code : Splitter.on('\\').omitEmptyStrings().split(escapes)) {
            bytes.write(code.startsWith("x") ? Integer.parseInt(code.substring(1), 16) : Integer.parseInt(code, 8));
        }
        return bytes.toString(UTF_8);
    }

    private static String unquote(String text) {
        String quote = text.substring(0, 1);
        return text.substring(1, text.length() - 1).replace(quote + quote, quote);
    }

    /// A Long if the text is a whole number that fits one, else a BigDecimal.
    static Object number(String text, int at) {
        try {
            if (text.length() <= MAX_DIGITS) {
                BigDecimal number = new BigDecimal(text);
                boolean whole = POINT_OR_EXPONENT.matchesNoneOf(text);
                if (whole && number.toBigInteger().bitLength() < Long.SIZE) return number.longValue();
                if (Math.abs(number.scale()) <= MAX_DIGITS && Double.isFinite(number.doubleValue())) return number;
            }
        } catch (NumberFormatException e) {
            throw new Mistake(at, "This number's exponent is out of range");
        }
        throw new Mistake(at, "This number is out of range");
    }

    static long size(Token token) {
        if (number(token.getText(), token.getStartIndex()) instanceof Long size) return size;
        throw new Mistake(token.getStartIndex(), "This number is out of range");
    }
}
