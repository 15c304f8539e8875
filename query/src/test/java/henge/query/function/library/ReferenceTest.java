package henge.query.function.library;

import static org.assertj.core.api.Assertions.assertThat;

import henge.query.function.Definition;
import henge.query.function.library.Functions.Entry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/// Writes `docs/functions.md` from the registry, and fails if the file says anything else.
class ReferenceTest {
    private static final Path REFERENCE = Path.of("../docs/functions.md");

    private static final String INTRODUCTION = """
            # Functions

            Names in capitals work in [SQL](sql.md) and, aggregates aside, in the expression language of transforms and
            filters. Names in small letters work in that language alone, and there come first. Letter case never matters.

            A null argument gives null unless the description says otherwise. Arguments in square brackets may be left
            out. A `zone` is a name such as `Europe/Paris` or an offset such as `+05:30`, and by default the query's.
            Regular expressions are RE2's, which has no back-references or look-around.

            This page is generated: `mvn test -pl query -am -Dupdate.docs` writes it from the functions' annotations.
            """;

    private static final String POSTGRES_INTRODUCTION = """

            ## In the PostgreSQL dialect

            On [the PostgreSQL port](postgres.md), these come in addition to the functions above, or in the place of
            those with the same name.
            """;

    @Test
    void theReferenceIsCurrent() throws IOException {
        if (Boolean.getBoolean("update.docs")) Files.writeString(REFERENCE, reference());
        assertThat(REFERENCE).as("run the tests with -Dupdate.docs").hasContent(reference());
    }

    @Test
    void everyFunctionSaysWhatItDoes() {
        assertThat(Stream.of(
                                Functions.SQL,
                                Functions.NATIVE,
                                Functions.AGGREGATES,
                                Functions.POSTGRES,
                                Functions.POSTGRES_AGGREGATES)
                        .flatMap(it -> it.values().stream()))
                .filteredOn(entry -> !isOperator(entry) && entry.doc().isEmpty())
                .isEmpty();
    }

    private static String reference() {
        StringBuilder page = new StringBuilder(INTRODUCTION);
        for (String topic : Functions.TOPICS.keySet()) {
            Map<String, List<String>> formsByDoc = new LinkedHashMap<>();
            addForms(topic, Functions.SQL, true, formsByDoc);
            addForms(topic, Functions.AGGREGATES, true, formsByDoc);
            addForms(topic, Functions.NATIVE, false, formsByDoc);
            appendTable("## " + topic, formsByDoc, page);
        }
        page.append(POSTGRES_INTRODUCTION);
        for (String topic : Functions.POSTGRES_TOPICS.keySet()) {
            Map<String, List<String>> formsByDoc = new LinkedHashMap<>();
            addForms(topic, Functions.POSTGRES, true, formsByDoc);
            addForms(topic, Functions.POSTGRES_AGGREGATES, true, formsByDoc);
            if (!formsByDoc.isEmpty()) appendTable("### " + topic, formsByDoc, page);
        }
        return page.toString();
    }

    private static void appendTable(String heading, Map<String, List<String>> formsByDoc, StringBuilder page) {
        page.append("\n").append(heading).append("\n\n| Function | Result |\n| --- | --- |\n");
        formsByDoc.forEach((doc, forms) ->
                page.append("| " + String.join("<br>", forms) + " | " + doc.replace("|", "\\|") + " |\n"));
    }

    /// Other names for one function have the same description, and so share a row.
    private static void addForms(
            String topic, Map<String, Entry> entries, boolean inSql, Map<String, List<String>> rows) {
        for (Entry entry : new TreeMap<>(entries).values()) {
            if (!entry.topic().equals(topic) || isOperator(entry)) continue;
            String name = inSql ? entry.name().toUpperCase(Locale.ROOT) : entry.name();
            entry.definitions().stream()
                    .map(Definition::parameters)
                    .distinct()
                    .forEach(it -> rows.computeIfAbsent(entry.doc(), _ -> new ArrayList<>())
                            .add("`" + name + "(" + it + ")`"));
        }
    }

    private static boolean isOperator(Entry entry) {
        return !Character.isLetter(entry.name().charAt(0));
    }
}
