package henge.query.sql.syntax;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import com.google.common.primitives.Longs;
import henge.query.sql.syntax.Control.Setting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Reads the statements about a session. They are runs of words, and would add some fifty keywords to the grammar.
final class ControlParser {
    private static final ImmutableMap<String, Function<ControlParser, Control>> BY_FIRST_WORD =
            ImmutableMap.<String, Function<ControlParser, Control>>builder()
                    .put("begin", it -> it.begin("BEGIN"))
                    .put("start", it -> it.begin("START TRANSACTION"))
                    .put("commit", it -> it.end(true))
                    .put("end", it -> it.end(true))
                    .put("rollback", it -> it.end(false))
                    .put("abort", it -> it.end(false))
                    .put(
                            "savepoint",
                            it -> new Control.Savepoint(it.words.name().text()))
                    .put("release", it -> new Control.Release(it.nameAfter("savepoint")))
                    .put("set", it -> new Control.Change("SET", it.set()))
                    .put("reset", ControlParser::reset)
                    .put("discard", ControlParser::discard)
                    .put("show", it -> new Control.Show(it.words.accept("all") ? null : it.settingName()))
                    .put("deallocate", ControlParser::deallocate)
                    .put("declare", ControlParser::declare)
                    .put("fetch", it -> it.fetch(false))
                    .put("move", it -> it.fetch(true))
                    .put("close", it -> new Control.Close(it.nameOrAll()))
                    .put("copy", ControlParser::copy)
                    .put("vacuum", it -> it.needless("VACUUM"))
                    .put("analyze", it -> it.needless("ANALYZE"))
                    .put("unlisten", it -> it.needless("UNLISTEN"))
                    .buildOrThrow();

    private final Words words;

    private ControlParser(Words words) {
        this.words = words;
    }

    static @Nullable Control parse(String text) {
        int start = Script.skipBlanks(text, 0);
        int end = start;
        while (end < text.length() && Character.isLetter(text.charAt(end))) end++;
        String first = Ascii.toLowerCase(text.substring(start, end));
        if (!(BY_FIRST_WORD.get(first) instanceof Function<ControlParser, Control> rule)) return null;
        Words words = new Words(text);
        words.expect(first);
        Control control = rule.apply(new ControlParser(words));
        if (!words.isAtEnd()) throw words.unexpected();
        return control;
    }

    private Control begin(String tag) {
        words.accept("work", "transaction");
        return new Control.Begin(tag, modes("", true));
    }

    /// Each mode of a transaction is one of the session's settings.
    private List<Setting> modes(String prefix, boolean isLocal) {
        List<Setting> modes = new ArrayList<>();
        for (; !words.isAtEnd(); words.accept(",")) {
            if (words.accept("isolation")) {
                words.expect("level");
                String level = words.isAt("serializable") ? words.value() : words.value() + " " + words.value();
                modes.add(new Setting(prefix + "transaction_isolation", level, isLocal));
            } else if (words.accept("read")) {
                modes.add(new Setting(prefix + "transaction_read_only", words.isAt("only") ? "on" : "off", isLocal));
                words.expect("only", "write");
            } else {
                words.accept("not");
                words.expect("deferrable");
            }
        }
        return modes;
    }

    private Control end(boolean commits) {
        words.accept("work", "transaction");
        return !commits && words.accept("to")
                ? new Control.RollbackTo(nameAfter("savepoint"))
                : new Control.End(commits);
    }

    private String nameAfter(String optional) {
        words.accept(optional);
        return words.name().text();
    }

    private @Nullable String nameOrAll() {
        return words.accept("all") ? null : words.name().text();
    }

    private List<Setting> set() {
        boolean isLocal = words.isAt("local");
        words.accept("local", "session");
        if (words.accept("transaction")) return modes("", true);
        if (words.accept("characteristics")) {
            words.expect("as");
            words.expect("transaction");
            return modes("default_", false);
        }
        boolean isWordy = words.isAt("time") || words.isAt("names") || words.isAt("schema");
        String name = settingName();
        if (!isWordy) words.expect("to", "=");
        if (words.accept("default", "local")) return List.of(new Setting(name, null, isLocal));
        StringJoiner value = new StringJoiner(", ");
        do value.add(words.value());
        while (words.accept(","));
        return List.of(new Setting(name, value.toString(), isLocal));
    }

    private String settingName() {
        if (words.accept("time")) {
            words.expect("zone");
            return "timezone";
        }
        if (words.accept("transaction")) {
            words.expect("isolation");
            words.expect("level");
            return "transaction_isolation";
        }
        if (words.accept("names")) return "client_encoding";
        if (words.accept("schema")) return "search_path";
        return String.join(".", Tokens.each(words.names("."), Identifier::lowerCase));
    }

    private Control reset() {
        return words.accept("all")
                ? new Control.Reset(false)
                : new Control.Change("RESET", List.of(new Setting(settingName(), null, false)));
    }

    private Control discard() {
        words.expect("all");
        return new Control.Reset(true);
    }

    private Control deallocate() {
        words.accept("prepare");
        return new Control.Deallocate(nameOrAll());
    }

    private Control declare() {
        String cursor = words.name().text();
        words.accept("insensitive", "asensitive");
        if (words.accept("no")) words.expect("scroll");
        if (words.isAt("scroll") || words.isAt("binary"))
            throw words.unsupported("A cursor gives text, and only goes forward");
        words.expect("cursor");
        if (words.isAt("with")) throw words.unsupported("A cursor ends with its transaction");
        if (words.accept("without")) words.expect("hold");
        words.expect("for");
        return new Control.Declare(cursor, words.query());
    }

    private Control fetch(boolean moves) {
        words.accept("next", "forward");
        Long rows = words.accept("all")
                ? Long.valueOf(Long.MAX_VALUE)
                : words.isAtNumber() ? Longs.tryParse(words.value()) : Long.valueOf(1);
        if (rows == null) throw words.unexpected();
        words.accept("from", "in");
        return new Control.Fetch(words.name().text(), rows, moves);
    }

    private Control copy() {
        if (words.accept("(")) {
            String query = words.query();
            words.expect(")");
            words.expect("to");
            return new Control.CopyOut(query, copyOptions());
        }
        List<Identifier> table = words.names(".");
        List<Identifier> columns = words.accept("(") ? words.names(",") : List.of();
        if (!columns.isEmpty()) words.expect(")");
        if (words.accept("from")) return new Control.CopyIn(table, columns, copyOptions());
        words.expect("to");
        return new Control.CopyOut(
                "SELECT " + (columns.isEmpty() ? "*" : quoted(columns, ",")) + " FROM " + quoted(table, "."),
                copyOptions());
    }

    private static String quoted(List<Identifier> names, String separator) {
        return String.join(
                separator, Tokens.each(names, name -> '"' + name.text().replace("\"", "\"\"") + '"'));
    }

    /// Both `(FORMAT csv, HEADER)` and the older `CSV HEADER`.
    private Map<String, String> copyOptions() {
        if (!words.accept("stdin", "stdout")) {
            throw words.unsupported(
                    "COPY reads STDIN and writes STDOUT, and touches no file of the server's. In psql, use \\copy");
        }
        words.accept("with");
        Map<String, String> options = new HashMap<>();
        boolean inBrackets = words.accept("(");
        for (; !words.isAtEnd() && !words.isAt(")"); words.accept(",")) {
            String name = words.name().lowerCase();
            words.accept("as");
            boolean hasValue = inBrackets ? !words.isAt(",") && !words.isAt(")") : words.isAtText();
            if (!inBrackets && (name.equals("csv") || name.equals("binary"))) options.put("format", name);
            else options.put(name, !hasValue ? "true" : words.accept("*") ? "*" : words.value());
        }
        if (inBrackets) words.expect(")");
        return options;
    }

    private Control needless(String tag) {
        while (!words.isAtEnd()) words.next();
        return new Control.Needless(tag);
    }
}
