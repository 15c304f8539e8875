package henge.query.sql.syntax;

import com.google.common.base.CharMatcher;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import henge.query.SqlState;
import henge.query.sql.generated.SqlLexer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;

/// A place among the tokens of a short statement.
final class Words {
    private static final int MAX_TOKENS = 1_000_000;

    private final PostgresLexer lexer;
    private Token token;
    private int count;

    Words(String text) {
        lexer = new PostgresLexer(CharStreams.fromString(text));
        token = lexer.nextToken();
    }

    @CanIgnoreReturnValue
    Token next() {
        if (token.getType() == Token.EOF || ++count > MAX_TOKENS) throw unexpected();
        Token taken = token;
        token = lexer.nextToken();
        return taken;
    }

    boolean isAt(String word) {
        return token.getText().equals(word);
    }

    /// Passes over the next token if it is one of these.
    @CanIgnoreReturnValue
    boolean accept(String... words) {
        boolean found = Arrays.asList(words).contains(token.getText());
        if (found) next();
        return found;
    }

    void expect(String... words) {
        if (!accept(words)) throw unexpected();
    }

    boolean isAtEnd() {
        return token.getType() == Token.EOF || isAt(";");
    }

    boolean isAtText() {
        return List.of(SqlLexer.STRING, SqlLexer.ESCAPE_STRING, SqlLexer.DOLLAR_STRING)
                .contains(token.getType());
    }

    boolean isAtNumber() {
        return token.getType() == SqlLexer.INTEGER || token.getType() == SqlLexer.DECIMAL;
    }

    Identifier name() {
        boolean isWord = token.getType() != Token.EOF
                && Character.isJavaIdentifierStart(token.getText().codePointAt(0));
        if ((!isWord && token.getType() != SqlLexer.QUOTED_IDENTIFIER) || isAtText()) throw unexpected();
        return Tokens.identifier(next());
    }

    List<Identifier> names(String separator) {
        List<Identifier> names = new ArrayList<>();
        do names.add(name());
        while (accept(separator));
        return names;
    }

    /// A word, text or a number.
    String value() {
        if (isAtText()) return Tokens.string(next());
        if (isAt("-") || isAt("+")) return next().getText() + next().getText();
        return isAtNumber() ? next().getText() : name().text();
    }

    /// The text from here up to the bracket that closes an earlier one, or to the end. What stood before it is
    /// blanked out, so that a mistake in it keeps its place.
    String query() {
        int start = token.getStartIndex();
        int stop = start - 1;
        for (int depth = 0; !isAtEnd() && (depth > 0 || !isAt(")")); stop = next().getStopIndex()) {
            depth += isAt("(") ? 1 : isAt(")") ? -1 : 0;
        }
        return CharMatcher.isNot('\n').replaceFrom(text(0, start - 1), ' ') + text(start, stop);
    }

    private String text(int start, int stop) {
        return lexer.getInputStream().getText(org.antlr.v4.runtime.misc.Interval.of(start, stop));
    }

    Mistake unexpected() {
        return new Mistake(
                token.getStartIndex(),
                SqlState.SYNTAX_ERROR,
                token.getType() == Token.EOF ? "The text ends too soon" : "Unexpected '" + token.getText() + "'");
    }

    Mistake unsupported(String message) {
        return new Mistake(token.getStartIndex(), SqlState.FEATURE_NOT_SUPPORTED, message);
    }
}
