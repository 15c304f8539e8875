package henge.query.sql.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// SQL text, cut at the semicolons that are outside quotes and comments.
///
/// @param complete the statements that have their semicolon, without it
/// @param rest what follows the last of them; null if that is only white space and comments
public record Script(List<Piece> complete, @Nullable Piece rest) {
    private static final Pattern DOLLAR_TAG = Pattern.compile("\\$(?:[_\\p{L}][_\\p{L}\\d]*)?\\$");

    /// @param start where its text stands in the script
    public record Piece(int start, String text) {}

    public static Script of(String script) {
        List<Piece> complete = new ArrayList<>();
        int start = 0;
        boolean blank = true;
        for (int at = 0; at < script.length(); ) {
            int next = skipBlanks(script, at);
            if (next == script.length()) break;
            boolean ends = script.charAt(next) == ';';
            if (ends && !blank) complete.add(new Piece(start, script.substring(start, next)));
            blank = ends;
            at = endOfToken(script, next);
            if (ends) start = at;
        }
        return new Script(complete, blank ? null : new Piece(start, script.substring(start)));
    }

    /// For a whole script, whose last statement needs no semicolon.
    public List<Piece> all() {
        List<Piece> all = new ArrayList<>(complete);
        if (rest != null) all.add(rest);
        return all;
    }

    /// Where the next thing that is neither white space nor a whole comment starts.
    static int skipBlanks(String text, int from) {
        int at = from;
        while (at < text.length()) {
            char next = text.charAt(at);
            if (next <= ' ') at++;
            else if (next == '-' && text.startsWith("--", at)) at = endOfLine(text, at);
            else if (next == '/' && text.startsWith("/*", at) && text.indexOf("*/", at + 2) > 0)
                at = after(text, "*/", at + 2);
            else break;
        }
        return at;
    }

    private static int endOfLine(String text, int from) {
        int at = from;
        while (at < text.length() && text.charAt(at) != '\n' && text.charAt(at) != '\r') at++;
        return at;
    }

    private static int endOfToken(String text, int at) {
        return switch (text.charAt(at)) {
            case '"' -> after(text, "\"", at + 1);
            case '\'' ->
                at > 0 && (text.charAt(at - 1) | ' ') == 'e' && !followsWord(text, at - 1)
                        ? afterEscapes(text, at + 1)
                        : after(text, "'", at + 1);
            case '$' -> {
                Matcher tag = DOLLAR_TAG.matcher(text).region(at, text.length());
                yield !followsWord(text, at) && tag.lookingAt() ? after(text, tag.group(), tag.end()) : at + 1;
            }
            case '/' -> text.startsWith("/*", at) ? text.length() : at + 1;
            default -> at + 1;
        };
    }

    private static boolean followsWord(String text, int at) {
        return at > 0 && Character.isJavaIdentifierPart(text.charAt(at - 1));
    }

    private static int after(String text, String closing, int from) {
        int found = text.indexOf(closing, from);
        return found < 0 ? text.length() : found + closing.length();
    }

    private static int afterEscapes(String text, int from) {
        for (int at = from; at < text.length(); at++) {
            if (text.charAt(at) == '\\' || text.startsWith("''", at)) at++;
            else if (text.charAt(at) == '\'') return at + 1;
        }
        return text.length();
    }
}
