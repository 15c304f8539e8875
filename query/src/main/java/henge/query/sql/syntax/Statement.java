package henge.query.sql.syntax;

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
    /// @throws Mistake if the text is not a statement
    public static Statement parse(String text) {
        return Parsing.parse(text, SqlLexer::new, SqlParser::new, parser -> {
            refuseTask(parser.getTokenStream());
            SqlParser.StatementContext tree = parser.statement();
            List<Integer> parameters = parameters(parser.getTokenStream());
            QueryBuilder queries = new QueryBuilder(parameters);
            return tree.edit() == null
                    ? new Statement(
                            queries.query(tree.query()),
                            null,
                            tree.EXPLAIN() != null,
                            tree.ANALYZE() != null,
                            parameters.size())
                    : new Statement(null, new EditBuilder(queries).edit(tree.edit()), false, false, parameters.size());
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

    static List<Integer> parameters(TokenStream tokens) {
        List<Integer> indexes = new ArrayList<>();
        for (int index = 0; index < tokens.size(); index++) {
            if (tokens.get(index).getType() == SqlParser.PARAMETER) indexes.add(index);
        }
        return indexes;
    }
}
