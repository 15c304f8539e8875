package henge.query.function.library;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;

/// Finds text that every match of a regular expression contains. Searching for it costs a hundredth of matching, and
/// rules most rows out.
final class RequiredText {
    /// An escape, a class in brackets, a counted repeat, the start of a group with its kind, or one character.
    private static final Pattern TOKEN = Pattern.compile(
            "(?s)\\\\.|\\[\\^?\\]?(?:\\[:\\^?[a-z]+:\\]|\\\\.|[^\\]])*\\]|\\{[\\d,]*\\}|\\(\\?[:P<]?|.");

    /// The escapes by letter that are whole in two characters. Others, such as `\x41` and `\Q`, change what follows.
    private static final String SHORT_ESCAPES = "dDwWsSbBAzfnrt";

    private final StringBuilder run = new StringBuilder();
    private String longest = "";
    private int depth;

    private RequiredText() {}

    /// The longest run of plain characters outside all groups. Empty if there is none, or no telling.
    ///
    /// @param pattern one that RE2 accepts
    static String of(String pattern) {
        RequiredText found = new RequiredText();
        for (Matcher token = TOKEN.matcher(pattern); token.find(); ) {
            if (!found.take(token.group())) return "";
        }
        found.endRun();
        return found.longest;
    }

    /// Returns false for what could make any of the pattern's text optional, or change its meaning.
    private boolean take(String token) {
        char first = token.charAt(0);
        boolean namedEscape = first == '\\' && Character.isLetterOrDigit(token.charAt(1));
        if (token.equals("(?") || token.contains("\\Q") || (token.equals("|") && depth == 0)) return false;
        if (namedEscape && SHORT_ESCAPES.indexOf(token.charAt(1)) < 0) return false;
        if ("*?{".indexOf(first) >= 0 && !run.isEmpty()) run.setLength(run.offsetByCodePoints(run.length(), -1));
        depth += first == '(' ? 1 : first == ')' ? -1 : 0;
        if (depth > 0 || namedEscape || "*?{+.^$[)".indexOf(first) >= 0) endRun();
        else run.append(first == '\\' ? token.substring(1) : token);
        return true;
    }

    private void endRun() {
        if (run.length() > longest.length()) longest = run.toString();
        run.setLength(0);
    }
}
