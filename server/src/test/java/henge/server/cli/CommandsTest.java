package henge.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import henge.server.ServerTestBase;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CommandsTest extends ServerTestBase {
    private record Outcome(int exitCode, String out, String err) {}

    private static Outcome henge(String... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exitCode = Main.commandLine(new PrintWriter(out, true))
                .setErr(new PrintWriter(err, true))
                .execute(arguments);
        return new Outcome(exitCode, out.toString(), err.toString());
    }

    private Outcome sql(String... arguments) {
        return henge(Stream.concat(Stream.of("sql", "--url", server.uri().toString()), Stream.of(arguments))
                .toArray(String[]::new));
    }

    @Test
    void theDemoAnswersItsQuestions() {
        Outcome demo = henge("demo");
        assertThat(demo.exitCode()).as(demo.err()).isZero();
        assertThat(demo.out().replaceAll(" +", " "))
                .containsSubsequence(
                        "How many of each dish were sold?",
                        "espresso 11",
                        "In how many visits",
                        "espresso 9",
                        "espresso, pizza, tiramisu 5",
                        "espresso, pizza, tiramisu 6",
                        "pizza > tiramisu > espresso 3 Amara, Emeka",
                        "2025-03-07 espresso, pizza, tiramisu 4 88.5",
                        "INSERT 0 1",
                        "UPDATE 1",
                        "Lyric app 2025-03-07 20:00:00+00 4 86");
    }

    @Test
    void sqlPrintsATableForEachStatement() {
        assertThat(
                        sql(
                                "SELECT 'a;b' AS text, 9223372036854775807 AS n; -- a comment; with a semicolon\nSELECT 2.5 AS wide_name"))
                .isEqualTo(new Outcome(0, """
                        text                    n
                        ----  -------------------
                        a;b   9223372036854775807
                        wide_name
                        ---------
                              2.5
                        """, ""));
    }

    @Test
    void theWarmUpsQueriesAreValidAndItLeavesNothingBehind() throws Exception {
        Path scratch = write("warm-up/left by a crash", new byte[0]).getParent();
        assertThat(new WarmUp(scratch, () -> true).run(2)).isEqualTo(74);
        assertThat(scratch).doesNotExist();
    }

    @Test
    void sqlStreamsCsv() {
        assertThat(sql("--format", "csv", "SELECT 'a,b' AS t").out()).isEqualTo("t\n\"a,b\"\n\n");
    }

    @Test
    void aStatementIsCompleteOnlyAtASemicolonOutsideQuotesAndComments() {
        assertThat(Statements.of("SELECT \"a;\" /* ; */;; SELECT 'it''s;"))
                .isEqualTo(new Statements(List.of("SELECT \"a;\" /* ; */"), "SELECT 'it''s;"));
    }

    @Test
    void failuresAreOneLine() throws IOException {
        assertThat(sql("SELECT * FROM absent")).satisfies(outcome -> {
            assertThat(outcome.exitCode()).isEqualTo(1);
            assertThat(outcome.err()).startsWith("henge: ").contains("absent").hasLineCount(1);
        });
        assertThat(henge("sql", "--url", "localhost", "SELECT 1").err()).contains("is not a server's URL");
        String data = "--data-dir=" + directory.resolve("second");
        assertThat(henge("serve", data, "--pg-port=0", "--port=" + server.uri().getPort())
                        .err())
                .startsWith("henge: Cannot listen on port");
        assertThat(henge("serve", data, "--port=0", "--import-dir=" + directory.resolve("absent"))
                        .err())
                .contains("absent does not exist");
    }
}
