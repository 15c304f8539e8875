package henge.query.druid.query;

import com.google.common.collect.ImmutableMap;
import henge.query.druid.DimensionSpec;
import henge.query.druid.Formula;
import henge.query.druid.NativeTypes;
import henge.query.druid.Spec;
import henge.query.function.Literals;
import henge.query.function.Predicates;
import henge.query.function.library.Functions;
import henge.query.plan.Expr;
import henge.segment.Slice;
import henge.segment.vector.Type;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/// Reads a query's `virtualColumns`. They may hide stored columns, and use each other in any order.
final class VirtualColumns {
    private static final Map<String, Function<Spec, Formula>> TYPES = ImmutableMap.of(
            "expression", VirtualColumns::expression,
            "nested-field", VirtualColumns::nestedField,
            "mv-filtered", VirtualColumns::listFiltered,
            "mv-regex-filtered", spec -> narrowed(spec, "mv_filter_regex", "pattern"),
            "mv-prefix-filtered", spec -> narrowed(spec, "mv_filter_prefix", "prefix"));

    private final Relation stored;
    private final Map<String, Spec> specs = new LinkedHashMap<>();
    private final Map<String, Expr> bound = new HashMap<>();
    private final Set<String> binding = new HashSet<>();

    private VirtualColumns(Relation stored) {
        this.stored = stored;
    }

    static Relation add(Relation rows, Spec list) {
        VirtualColumns virtuals = new VirtualColumns(rows);
        for (Spec spec : list.elements()) {
            Spec name = name(spec);
            if (name.name().equals(Slice.TIME) || virtuals.specs.put(name.name(), spec) != null) {
                throw name.invalid("repeats the name [" + name.name() + "] of another column");
            }
        }
        Relation extended = rows;
        for (String name : virtuals.specs.keySet()) extended = extended.with(name, virtuals.column(name));
        return extended;
    }

    /// While a column is being bound, its name means the stored one that it hides.
    private Expr column(String name) {
        Spec spec = specs.get(name);
        Expr known = bound.get(name);
        if (known != null) return known;
        if (spec == null || !binding.add(name)) return stored.column(name);
        Expr value = spec.checked(() -> formula(spec).binder().bind(this::column));
        // Columns that each use the one before twice would double in size at every step.
        Predicates.checkRepeatable(value, 2);
        bound.put(name, value);
        return value;
    }

    static Spec name(Spec spec) {
        return spec.get(spec.get("outputName").isPresent() ? "outputName" : "name");
    }

    static Formula formula(Spec spec) {
        return spec.get("type").oneOf(TYPES, "").apply(spec);
    }

    private static Formula expression(Spec spec) {
        spec.allowOnly("type", "name", "expression", "outputType");
        return typed(Formula.expression(spec.get("expression")), spec.get("outputType"));
    }

    private static Formula typed(Formula formula, Spec type) {
        return type.isPresent() ? formula.map(value -> DimensionSpec.as(value, NativeTypes.from(type))) : formula;
    }

    private static Formula nestedField(Spec spec) {
        spec.allowOnly(
                "type",
                "name",
                "outputName",
                "columnName",
                "path",
                "pathParts",
                "expectedType",
                "processFromRaw",
                "useJqSyntax");
        boolean isJq = spec.get("useJqSyntax").flag(false) && spec.get("path").isPresent();
        Expr path = Literals.of(
                isJq ? fromJq(spec.get("path").text()) : spec.get("path").text(path(spec.get("pathParts"))));
        Type type = spec.get("expectedType").optional(NativeTypes::from).orElse(Type.VARCHAR);
        boolean whole = spec.get("processFromRaw").flag(false) || type.equals(Type.JSON);
        return Formula.column(spec.get("columnName").name())
                .map(json -> whole
                        ? Functions.call("json_query", json, path)
                        : Functions.call("json_value", json, path, Literals.nullOf(type)));
    }

    /// `.a."b c"[0]` becomes `$.a['b c'][0]`.
    private static String fromJq(String path) {
        return "$" + path.replaceAll("\\.?\\[?\"([^\"]*)\"]?", "['$1']");
    }

    private static String path(Spec parts) {
        StringBuilder path = new StringBuilder("$");
        for (Spec part : parts.elements()) {
            boolean isField = part.get("field").isPresent();
            path.append(
                    isField
                            ? "['" + part.get("field").text() + "']"
                            : "[" + (long) part.get("index").number() + "]");
        }
        return path.toString();
    }

    private static Formula listFiltered(Spec spec) {
        spec.allowOnly("type", "name", "delegate", "values", "isAllowList");
        return DimensionSpec.among(spec, spec.get("isAllowList").flag(true)).value();
    }

    private static Formula narrowed(Spec spec, String function, String field) {
        spec.allowOnly("type", "name", "delegate", field);
        return DimensionSpec.narrowed(
                        spec, function, Literals.of(spec.get(field).text()))
                .value();
    }
}
