package henge.query.sql.syntax;

import static henge.query.sql.syntax.Tokens.at;
import static henge.query.sql.syntax.Tokens.identifier;

import henge.query.plan.Tables;
import henge.query.sql.generated.SqlLexer;
import henge.query.sql.generated.SqlParser;
import henge.query.time.Granularity;
import henge.query.time.Interval;
import henge.segment.Slice;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import org.antlr.v4.runtime.tree.Trees;

/// A parsed INSERT or REPLACE. CLUSTERED BY is left out, since the order of stored rows changes no answer.
///
/// @param overwritten the times that lose their rows; none for an INSERT
/// @param functions the name of each function that it calls
public record Ingestion(
        String table, List<Interval> overwritten, Query query, Granularity chunks, List<Identifier> functions) {
    /// @param zone in which the times of OVERWRITE WHERE are read
    /// @throws Mistake if the text is not such a statement
    public static Ingestion parse(String text, ZoneId zone) {
        return Parsing.parse(text, SqlLexer::new, SqlParser::new, parser -> {
            SqlParser.IngestionContext tree = parser.ingestion();
            if (tree.partitioning() == null) {
                throw new Mistake(
                        at(tree), "This needs PARTITIONED BY, such as PARTITIONED BY DAY or PARTITIONED BY ALL");
            }
            Granularity chunks = granularity(tree.partitioning());
            List<Interval> overwritten = tree.anyTime() != null
                    ? new OverwriteCondition(zone).intervals(tree.anyTime(), chunks)
                    : tree.ALL() != null ? List.of(Interval.ETERNITY) : List.of();
            Query query = new QueryBuilder(Statement.parameters(parser.getTokenStream())).query(tree.query());
            return new Ingestion(
                    table(tree.name()),
                    overwritten,
                    query,
                    chunks,
                    Tokens.each(
                            List.copyOf(Trees.findAllRuleNodes(tree, SqlParser.RULE_call)),
                            call -> identifier(((SqlParser.CallContext) call).function)));
        });
    }

    private static String table(SqlParser.NameContext tree) {
        List<Identifier> parts = Tokens.identifiers(tree);
        if (!parts.subList(0, parts.size() - 1).stream()
                .allMatch(part -> part.text().equals(Tables.DEFAULT_SCHEMA))) {
            throw new Mistake(at(tree), "Only tables in the schema " + Tables.DEFAULT_SCHEMA + " can be written");
        }
        return parts.getLast().text();
    }

    private static Granularity granularity(SqlParser.PartitioningContext tree) {
        if (tree.ALL() != null) return Granularity.ALL;
        if (tree.column != null
                && !(identifier(tree.column).text().equals(Slice.TIME)
                        && identifier(tree.identifier(0))
                                .lowerCase()
                                .equals(tree.STRING() == null ? "floor" : "time_floor"))) {
            throw new Mistake(at(tree), "A table can be partitioned only by FLOOR or TIME_FLOOR of __time");
        }
        String name = (tree.STRING() == null
                        ? tree.TIME_UNIT().getText()
                        : Tokens.string(tree.STRING().getSymbol()))
                .toUpperCase(Locale.ROOT);
        try {
            Granularity chunks = name.startsWith("P")
                    ? Granularity.period(name, ZoneOffset.UTC, null)
                    : Granularity.named(name.equals("ALL TIME") ? "all" : name);
            if (chunks.equals(Granularity.NONE)) throw new IllegalArgumentException("it may not be none");
            return chunks;
        } catch (IllegalArgumentException e) {
            throw new Mistake(at(tree), "PARTITIONED BY is wrong: " + e.getMessage());
        }
    }
}
