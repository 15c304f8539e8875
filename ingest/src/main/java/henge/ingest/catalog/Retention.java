package henge.ingest.catalog;

import henge.query.druid.Spec;
import henge.query.plan.Exprs;
import henge.query.time.Interval;
import henge.query.time.Timestamps;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/// The rules that say how long tables keep their segments. The first rule that applies to a segment decides: the
/// table's own come first, then the default ones.
public final class Retention {
    private static final String DEFAULT = "_default";

    private final Setting setting;
    private final Catalog catalog;

    public Retention(Database database, Catalog catalog) {
        setting = new Setting(database, "rules");
        this.catalog = catalog;
    }

    /// Each list of rules, under the name of its table.
    public ObjectNode all() {
        ObjectNode rules = setting.read();
        if (!rules.has(DEFAULT)) {
            rules.putArray(DEFAULT).addObject().put("type", "loadForever");
        }
        return rules;
    }

    public List<JsonNode> of(String table, boolean withDefaults) {
        ObjectNode rules = all();
        return (withDefaults ? Stream.of(table, DEFAULT) : Stream.of(table))
                .distinct()
                .flatMap(name -> rules.path(name).valueStream())
                .toList();
    }

    /// Replaces a table's rules, and applies them.
    public synchronized void set(String table, Spec rules) {
        long now = Timestamps.now();
        for (Spec rule : rules.required().elements()) {
            RetentionRule.from(rule, now);
        }
        setting.write(all().set(table, rules.json()));
        apply(now);
    }

    /// Marks unused the segments that the rules drop at this time.
    public synchronized void apply(long now) {
        for (String table : catalog.namesWithUnused()) {
            List<RetentionRule> rules =
                    Exprs.map(of(table, !isDeclared(table)), rule -> RetentionRule.from(Spec.of(rule), now));
            if (rules.stream().anyMatch(RetentionRule::drops)) {
                new Timeline(catalog).markUnused(table, segment -> drop(rules, segment.chunk()));
            }
        }
    }

    /// Such a table's segments cannot be brought back, so only its own rules may drop them.
    private boolean isDeclared(String table) {
        try (Snapshot snapshot = catalog.snapshot()) {
            return snapshot.version(table) instanceof TableVersion version && version.isDeclared();
        }
    }

    private static boolean drop(List<RetentionRule> rules, Interval chunk) {
        return rules.stream()
                .filter(rule -> rule.appliesTo().test(chunk))
                .findFirst()
                .map(RetentionRule::drops)
                .orElse(false);
    }
}
