package henge.ingest.spec;

import henge.query.druid.AggregatorSpec;
import henge.query.druid.Filters;
import henge.query.druid.Formula;
import henge.query.druid.Spec;
import henge.segment.Slice;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/// What a task makes of each input row.
///
/// @param transforms by the name of the field that each adds or shadows
/// @param metrics in the order of their names, which is their order in the table
/// @param exactNumbers whether a number that would lose its fraction or its leading zeros is a bad value
public record DataSchema(
        String table,
        TimestampSpec timestamp,
        Map<String, Formula> transforms,
        Optional<Formula> filter,
        DimensionsSpec dimensions,
        List<AggregatorSpec> metrics,
        GranularitySpec time,
        boolean rollup,
        boolean exactNumbers) {

    public static DataSchema from(Spec spec) {
        spec.allowOnly(
                "dataSource",
                "timestampSpec",
                "transformSpec",
                "dimensionsSpec",
                "metricsSpec",
                "granularitySpec",
                "exactNumbers",
                "projections");
        refuseProjections(spec.get("projections"));
        String table = Names.identifier(spec.get("dataSource"));
        Spec transformSpec = spec.get("transformSpec");
        transformSpec.allowOnly("transforms", "filter");
        DimensionsSpec dimensions = DimensionsSpec.from(spec.get("dimensionsSpec"));
        List<AggregatorSpec> metrics = metrics(spec.get("metricsSpec"), dimensions);
        return new DataSchema(
                table,
                TimestampSpec.from(spec.get("timestampSpec").required()),
                transforms(transformSpec.get("transforms")),
                transformSpec.get("filter").optional(Filters::from),
                dimensions,
                metrics,
                GranularitySpec.from(spec.get("granularitySpec")),
                spec.get("granularitySpec").get("rollup").flag(!metrics.isEmpty()),
                spec.get("exactNumbers").flag(false));
    }

    /// Druid writes an empty list into specs that have none.
    public static void refuseProjections(Spec list) {
        if (!list.elements().isEmpty()) {
            throw list.invalid("is not supported, unless it is empty");
        }
    }

    private static Map<String, Formula> transforms(Spec list) {
        Map<String, Formula> transforms = new HashMap<>();
        for (Spec transform : list.elements()) {
            transform.allowOnly("type", "name", "expression");
            if (!transform.get("type").text().equals("expression")) {
                throw transform.get("type").unsupported("expression");
            }
            Spec name = transform.get("name");
            if (transforms.put(name.name(), Formula.expression(transform.get("expression"))) != null) {
                throw name.invalid("repeats the name [" + name.text() + "] of an earlier transform");
            }
        }
        return transforms;
    }

    private static List<AggregatorSpec> metrics(Spec list, DimensionsSpec dimensions) {
        Set<String> taken = new HashSet<>(Set.of(Slice.TIME));
        dimensions.declared().forEach(dimension -> taken.add(dimension.name()));
        List<AggregatorSpec> metrics = new ArrayList<>();
        for (Spec element : list.elements()) {
            AggregatorSpec metric = AggregatorSpec.metricFrom(element);
            if (!taken.add(metric.name())) {
                throw element.get("name").invalid("repeats the name [" + metric.name() + "] of another column");
            }
            metrics.add(metric);
        }
        metrics.sort(Comparator.comparing(AggregatorSpec::name));
        return metrics;
    }

    /// Which input fields the task reads.
    public Predicate<String> wantedFields() {
        return discoverableFields().or(namedFields()::contains);
    }

    /// The fields that the spec mentions, some of which may be transforms.
    public Set<String> namedFields() {
        Set<String> named = new HashSet<>(Set.of(timestamp.column()));
        dimensions.declared().forEach(dimension -> named.add(dimension.name()));
        Stream.of(
                        transforms.values().stream(),
                        filter.stream(),
                        metrics.stream().flatMap(metric -> metric.input().stream()),
                        metrics.stream().flatMap(metric -> metric.filter().stream()))
                .flatMap(formulas -> formulas)
                .forEach(formula -> named.addAll(formula.columns()));
        return named;
    }

    /// Which input fields become dimensions without being declared.
    public Predicate<String> discoverableFields() {
        if (dimensions.discovery() == DimensionsSpec.Discovery.NONE) {
            return _ -> false;
        }
        Set<String> excluded = new HashSet<>(dimensions.exclusions());
        excluded.addAll(List.of(Slice.TIME, timestamp.column(), ""));
        dimensions.declared().forEach(dimension -> excluded.add(dimension.name()));
        for (AggregatorSpec metric : metrics) {
            excluded.add(metric.name());
            metric.input().ifPresent(input -> excluded.addAll(input.columns()));
        }
        return name -> !excluded.contains(name);
    }
}
