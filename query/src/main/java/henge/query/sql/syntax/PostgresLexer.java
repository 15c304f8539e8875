package henge.query.sql.syntax;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import henge.query.sql.generated.SqlLexer;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.Token;
/// Reads PostgreSQL's way: a name without quotes is in small letters, and `?` is an operator.

final class PostgresLexer extends SqlLexer {
    private static final CharMatcher CAPITALS = CharMatcher.inRange('A', 'Z').precomputed();

    PostgresLexer(CharStream input) {
        super(input);
    }

    @Override
    public Token emit() {
        switch (getType()) {
            case STRING, UNICODE_STRING, ESCAPE_STRING, DOLLAR_STRING, QUOTED_IDENTIFIER, INTEGER, DECIMAL -> {}
            case PARAMETER -> setType(OPERATOR);
            default -> {
                String text = getText();
                if (CAPITALS.matchesAnyOf(text)) setText(Ascii.toLowerCase(text));
            }
        }
        return super.emit();
    }
}
