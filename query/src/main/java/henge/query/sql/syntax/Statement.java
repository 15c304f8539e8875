package henge.query.sql.syntax;

import com.google.common.primitives.Ints;
import henge.query.SqlState;
import henge.query.sql.generated.SqlLexer;
import henge.query.sql.generated.SqlParser;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenStream;
import org.jspecify.annotations.Nullable;

/// One parsed statement: either a query or an edit.
public record Statement(
        @Nullable Query query, @Nullable Edit edit, boolean explain, boolean analyze, int parameterCount) {
    /// As many as the PostgreSQL protocol can carry.
    private static final int MAX_PARAMETER_NUMBER = 65_535;

    /// @throws Mistake if the text is not a statement
    public static Statement parse(String text, boolean inPostgres) {
        return Parsing.parse(text, inPostgres ? PostgresLexer::new : SqlLexer::new, SqlParser::new, parser -> {
            refuseTask(parser.getTokenStream());
            SqlParser.StatementContext tree = parser.statement();
            List<Integer> parameters = parameters(parser.getTokenStream());
            QueryBuilder queries = new QueryBuilder(parameters);
            int count = Math.max(parameters.size(), highestNumber(parser.getTokenStream()));
            return tree.edit() == null
                    ? new Statement(
                            queries.query(tree.query()), null, tree.EXPLAIN() != null, tree.ANALYZE() != null, count)
                    : new Statement(null, new EditBuilder(queries).edit(tree.edit()), false, false, count);
        });
    }

    private static void refuseTask(TokenStream tokens) {
        Token first = tokens.get(0);
        boolean isTask = first.getType() == SqlParser.REPLACE;
        for (int index = 1; first.getType() == SqlParser.INSERT && index < tokens.size(); index++) {
            isTask |= tokens.get(index - 1).getType() == SqlParser.PARTITIONED
                    && tokens.get(index).getType() == SqlParser.BY;
        }
        if (isTask) {
            throw new Mistake(
                    first.getStartIndex(),
                    "REPLACE, and INSERT with PARTITIONED BY, run as tasks: post them to /druid/v2/sql/task");
        }
    }

    private static int highestNumber(TokenStream tokens) {
        int highest = 0;
        for (int index = 0; index < tokens.size(); index++) {
            if (tokens.get(index).getType() == SqlParser.NUMBERED_PARAMETER)
                highest = Math.max(highest, number(tokens.get(index)));
        }
        return highest;
    }

    /// The `n` of `$n`.
    static int number(Token parameter) {
        Integer number = Ints.tryParse(parameter.getText().substring(1));
        if (number != null && number >= 1 && number <= MAX_PARAMETER_NUMBER) return number;
        throw new Mistake(
                parameter.getStartIndex(),
                SqlState.UNDEFINED_PARAMETER,
                "Parameters are $1 to $" + MAX_PARAMETER_NUMBER);
    }

    static List<Integer> parameters(TokenStream tokens) {
        List<Integer> indexes = new ArrayList<>();
        for (int index = 0; index < tokens.size(); index++) {
            if (tokens.get(index).getType() == SqlParser.PARAMETER) indexes.add(index);
        }
        return indexes;
    }
}
