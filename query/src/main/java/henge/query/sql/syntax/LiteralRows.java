package henge.query.sql.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import henge.segment.vector.Batch;
import henge.segment.vector.Type;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// A long `INSERT ... VALUES` of plain literals, read straight into columns. The grammar would take a hundred times as
/// long over it.
///
/// @param shortened the statement with one row, of `$1, $2` and so on, in the place of all
/// @param cut where that row stands in it
/// @param removed how many more characters the rows had
public record LiteralRows(String shortened, int cut, int removed, List<Type> types, Batch rows) {
    /// Shorter statements lose little in the grammar.
    private static final int MIN_LENGTH = 200;

    private static final Pattern HEAD =
            Pattern.compile("(?i)INSERT\\s+INTO\\s[\\w\\s.,\"()]{1,10000}?[\\s)]VALUES\\s*(?=\\()");
    private static final Pattern MORE_THAN_A_TABLE = Pattern.compile("(?i)\\b(SELECT|WITH)\\b|\\(\\s*VALUES\\b");
    private static final Pattern TAIL = Pattern.compile("(?is)(ON\\s+CONFLICT\\b[^$?]*)?[;\\s]*");

    /// Null if the text is anything else, or if a column's values are not all written alike.
    ///
    /// @param takesCasts whether `'text'::type` is known to be strict, as a typed literal always is
    public static @Nullable LiteralRows read(String text, boolean takesCasts) {
        if (text.length() < MIN_LENGTH) return null;
        Matcher head = HEAD.matcher(text).region(Script.skipBlanks(text, 0), text.length());
        if (!head.lookingAt()
                || MORE_THAN_A_TABLE.matcher(head.group()).find()
                || head.group().chars().filter(it -> it == '"').count() % 2 != 0) return null;
        LiteralScanner scanner = new LiteralScanner(text.substring(head.end()).getBytes(UTF_8), takesCasts);
        if (!scanner.readRows() || !TAIL.matcher(scanner.rest()).matches()) return null;
        String shortened = text.substring(0, head.end()) + scanner.template() + scanner.rest();
        int removed = text.codePointCount(0, text.length()) - shortened.codePointCount(0, shortened.length());
        int cut = text.codePointCount(0, head.end()) + scanner.template().length();
        return removed < 0 ? null : new LiteralRows(shortened, cut, removed, scanner.types(), scanner.rows());
    }
}
