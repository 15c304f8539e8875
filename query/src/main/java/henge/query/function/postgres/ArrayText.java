package henge.query.function.postgres;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import henge.query.SqlState;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Arrays in PostgreSQL's spelling: `{1,NULL,"a b"}`.
final class ArrayText {
    private static final int MAX_DIMENSIONS = 6;
    private static final CharMatcher NEEDS_QUOTES = CharMatcher.anyOf("{},\"\\ \t\n\r\f\013");

    private final String text;
    private int at;

    private ArrayText(String text) {
        this.text = text;
    }

    /// Each element is null, text or another list.
    static List<@Nullable Object> parse(String text) {
        List<@Nullable Object> list = tryParse(text);
        if (list == null)
            throw TextInput.misfit(SqlState.INVALID_TEXT, text, "an array, which is written as in '{1,2}'");
        return list;
    }

    static @Nullable List<@Nullable Object> tryParse(String text) {
        ArrayText reader = new ArrayText(text.strip());
        List<@Nullable Object> list = reader.accept('{') ? reader.list(1) : null;
        return reader.at == reader.text.length() ? list : null;
    }

    private @Nullable List<@Nullable Object> list(int depth) {
        List<@Nullable Object> elements = new ArrayList<>();
        if (accept('}')) return elements;
        do {
            boolean isList = accept('{');
            boolean isQuoted = !isList && accept('"');
            Object element = !isList ? element(isQuoted) : depth < MAX_DIMENSIONS ? list(depth + 1) : null;
            if (element == null) return null;
            elements.add(!isQuoted && element instanceof String word && word.equalsIgnoreCase("null") ? null : element);
        } while (accept(','));
        return accept('}') ? elements : null;
    }

    private @Nullable String element(boolean isQuoted) {
        StringBuilder value = new StringBuilder();
        for (String ends = isQuoted ? "\"" : ",{}\""; at < text.length() && ends.indexOf(text.charAt(at)) < 0; at++) {
            if (text.charAt(at) == '\\' && at + 1 < text.length()) at++;
            value.append(text.charAt(at));
        }
        if (isQuoted) return accept('"') ? value.toString() : null;
        return Strings.emptyToNull(value.toString().strip());
    }

    private boolean accept(char expected) {
        while (at < text.length() && Character.isWhitespace(text.charAt(at))) at++;
        boolean found = at < text.length() && text.charAt(at) == expected;
        if (found) at++;
        return found;
    }

    static String quote(String element) {
        if (!element.isEmpty() && !element.equalsIgnoreCase("null") && NEEDS_QUOTES.matchesNoneOf(element))
            return element;
        return '"' + element.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }
}
