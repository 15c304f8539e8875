package henge.server.cli;

import henge.query.sql.syntax.Script;
import java.util.List;
import java.util.stream.Stream;
/// A script's statements, as people write them.
///
/// @param complete those that have their semicolon, without it
/// @param rest what follows the last of them; empty if that is only white space and comments

record Statements(List<String> complete, String rest) {
    static Statements of(String text) {
        Script script = Script.of(text);
        return new Statements(
                script.complete().stream().map(it -> it.text().strip()).toList(),
                script.rest() == null ? "" : script.rest().text().strip());
    }

    /// For a whole script, whose last statement needs no semicolon.
    List<String> all() {
        return rest.isEmpty()
                ? complete
                : Stream.concat(complete.stream(), Stream.of(rest)).toList();
    }
}
