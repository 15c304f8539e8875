package henge.query.function.library;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import java.util.Locale;

/// Rewrites Java's names for classes of ASCII characters, such as `\p{Alpha}`, as RE2 spells them.
public final class JavaClasses {
    /// Such a class, or whatever else decides if one stands within brackets: quoted text, an escape or a bracket.
    private static final Pattern TOKEN = Pattern.compile(
            "(?s)\\\\([pP])\\{(Lower|Upper|ASCII|Alpha|Digit|Alnum|Punct|Graph|Print|Blank|Cntrl|XDigit|Space)\\}"
                    + "|\\\\Q.*?(?:\\\\E|$)|\\\\.|\\[:\\^?[a-z]+:\\]|\\[\\^?\\]?|\\]");

    private JavaClasses() {}

    public static String translate(String pattern) {
        if (!pattern.contains("\\p{") && !pattern.contains("\\P{")) return pattern;
        StringBuilder out = new StringBuilder();
        boolean inBrackets = false;
        int copied = 0;
        for (Matcher token = TOKEN.matcher(pattern); token.find(); ) {
            if (token.group(1) != null) {
                String name = (token.group(1).equals("P") ? "[:^" : "[:")
                        + token.group(2).toLowerCase(Locale.ROOT) + ":]";
                out.append(pattern, copied, token.start()).append(inBrackets ? name : "[" + name + "]");
                copied = token.end();
            } else if (token.group().equals("]")) {
                inBrackets = false;
            } else if (token.group().startsWith("[") && !token.group().endsWith(":]")) {
                inBrackets = true;
            }
        }
        return out.append(pattern, copied, pattern.length()).toString();
    }
}
