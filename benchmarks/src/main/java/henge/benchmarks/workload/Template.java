package henge.benchmarks.workload;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Text with `$name` in it.
public final class Template {
    private static final Pattern NAME = Pattern.compile("\\$([A-Za-z_]\\w*)");
    private static final Pattern STATEMENT_END = Pattern.compile(";[ \\t]*(\\n|$)");

    private Template() {}

    public static String fill(String text, Map<String, ?> values) {
        return NAME.matcher(text).replaceAll(name -> {
            Object value = values.get(name.group(1));
            checkArgument(value != null, "Nothing is known as %s in: %s", name.group(), text);
            return Matcher.quoteReplacement(value.toString());
        });
    }

    /// The statements of a script, each of which ends a line with a semicolon.
    public static List<String> statements(String script) {
        return STATEMENT_END
                .splitAsStream(script)
                .filter(text -> !text.isBlank())
                .toList();
    }
}
