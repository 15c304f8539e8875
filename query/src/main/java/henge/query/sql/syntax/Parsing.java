package henge.query.sql.syntax;

import henge.query.SqlState;
import henge.query.function.Spelling;
import henge.query.plan.Supervisor;
import henge.segment.MemoryBudget;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.BaseErrorListener;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.DefaultErrorStrategy;
import org.antlr.v4.runtime.Lexer;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Recognizer;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenStream;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.ParseCancellationException;
import org.antlr.v4.runtime.tree.ErrorNode;
import org.antlr.v4.runtime.tree.ParseTreeListener;
import org.antlr.v4.runtime.tree.TerminalNode;

/// Runs a generated parser: in the fast SLL mode first, and in full only for text that SLL refuses.
public final class Parsing {
    /// How deep brackets may nest. Prediction looks through them recursively, before any rule is entered.
    public static final int MAX_BRACKETS = 100;

    /// How deep an expression may nest, where each operator of `a + b + c` is a level.
    public static final int MAX_DEPTH = 400;

    /// A level of brackets is about eight rules.
    public static final int MAX_RULE_DEPTH = 12 * MAX_BRACKETS;

    private static final int MAX_TOKENS = 1_000_000;

    /// What the copies of a text, and its tokens and trees, take from the query's budget.
    private static final int BYTES_PER_CHARACTER = 8;

    private static final int BYTES_PER_TOKEN = 300;

    private Parsing() {}

    public static <P extends Parser, T> T parse(
            String text, Function<CharStream, Lexer> lexers, Function<TokenStream, P> parsers, Function<P, T> rule) {
        MemoryBudget budget = Supervisor.current().budget();
        budget.reserve((long) text.length() * BYTES_PER_CHARACTER);
        CommonTokenStream tokens = new CommonTokenStream(lexers.apply(CharStreams.fromString(text)));
        checkSize(tokens);
        budget.reserve((long) tokens.size() * BYTES_PER_TOKEN);
        try {
            P parser = prepare(parsers.apply(tokens), PredictionMode.SLL);
            parser.setErrorHandler(new BailErrorStrategy());
            return rule.apply(parser);
        } catch (ParseCancellationException e) {
            tokens.seek(0);
            P parser = prepare(parsers.apply(tokens), PredictionMode.LL);
            parser.setErrorHandler(new DefaultErrorStrategy());
            parser.addErrorListener(new Refusal());
            return rule.apply(parser);
        }
    }

    public static Mistake tooDeep(int at) {
        return new Mistake(
                at,
                "This is nested too deeply: the limit is " + MAX_BRACKETS + " levels of brackets and " + MAX_DEPTH
                        + " of operators");
    }

    private static <P extends Parser> P prepare(P parser, PredictionMode mode) {
        parser.getInterpreter().setPredictionMode(mode);
        parser.removeErrorListeners();
        parser.addParseListener(new DepthLimit());
        return parser;
    }

    private static void checkSize(CommonTokenStream tokens) {
        int brackets = 0;
        for (; tokens.LA(1) != Token.EOF; tokens.consume()) {
            Token token = tokens.LT(1);
            if (tokens.index() >= MAX_TOKENS) {
                throw new Mistake(token.getStartIndex(), "This is too long: the limit is " + MAX_TOKENS + " tokens");
            }
            String literal = ((Lexer) tokens.getTokenSource()).getVocabulary().getLiteralName(token.getType());
            if ("'('".equals(literal) || "'['".equals(literal)) {
                brackets++;
            } else if ("')'".equals(literal) || "']'".equals(literal)) {
                brackets--;
            }
            if (brackets > MAX_BRACKETS) throw tooDeep(token.getStartIndex());
        }
        tokens.seek(0);
    }

    private static final class DepthLimit implements ParseTreeListener {
        private int depth;

        @Override
        public void enterEveryRule(ParserRuleContext rule) {
            if (++depth > MAX_RULE_DEPTH) throw tooDeep(rule.getStart().getStartIndex());
        }

        @Override
        public void exitEveryRule(ParserRuleContext rule) {
            depth--;
        }

        @Override
        public void visitTerminal(TerminalNode node) {}

        @Override
        public void visitErrorNode(ErrorNode node) {}
    }

    /// Turns the first syntax error into a [Mistake].
    private static final class Refusal extends BaseErrorListener {
        private static final int MAX_LISTED = 4;

        @Override
        public void syntaxError(
                Recognizer<?, ?> recognizer, Object symbol, int line, int column, String text, RecognitionException e) {
            Token token = (Token) symbol;
            throw new Mistake(
                    token.getStartIndex(), SqlState.SYNTAX_ERROR, describe(token, (Parser) recognizer, e == null));
        }

        private static String describe(Token token, Parser parser, boolean expectationIsExact) {
            String found = token.getText();
            if (found.equals("'") || found.equals("\"")) return "This quotation mark is never closed";
            String unexpected = token.getType() == Token.EOF ? "The text ends too soon" : "Unexpected '" + found + "'";
            List<Integer> expected = parser.getExpectedTokens().toList();
            List<String> literals = literals(parser, expected);
            if (expectationIsExact && literals.size() == expected.size() && literals.size() <= MAX_LISTED) {
                return unexpected + "; expected " + String.join(" or ", literals);
            }
            // A misspelt keyword is often taken for an alias, and the parser stumbles only over what follows it.
            String hint = keywordHint(parser.getTokenStream().get(Math.max(0, token.getTokenIndex() - 1)), parser);
            return unexpected + (hint.isEmpty() ? keywordHint(token, parser) : hint);
        }

        private static String keywordHint(Token token, Parser parser) {
            if (!"IDENTIFIER".equals(parser.getVocabulary().getSymbolicName(token.getType()))) return "";
            List<String> keywords = literals(parser, parser.getTokenTypeMap().values()).stream()
                    .map(literal -> literal.replace("'", ""))
                    .sorted()
                    .toList();
            return Spelling.hint(token.getText().toUpperCase(Locale.ROOT), keywords);
        }

        private static List<String> literals(Parser parser, Iterable<Integer> types) {
            List<String> literals = new ArrayList<>();
            for (int type : types) {
                String literal = parser.getVocabulary().getLiteralName(type);
                if (literal != null) literals.add(literal);
            }
            return literals;
        }
    }
}
