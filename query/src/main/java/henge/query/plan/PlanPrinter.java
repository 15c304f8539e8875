package henge.query.plan;

import henge.query.plan.Expr.And;
import henge.query.plan.Expr.AnyMatch;
import henge.query.plan.Expr.Call;
import henge.query.plan.Expr.Case;
import henge.query.plan.Expr.Coalesce;
import henge.query.plan.Expr.Compare;
import henge.query.plan.Expr.Condition;
import henge.query.plan.Expr.Exists;
import henge.query.plan.Expr.In;
import henge.query.plan.Expr.InSubquery;
import henge.query.plan.Expr.IsNull;
import henge.query.plan.Expr.Literal;
import henge.query.plan.Expr.MapElements;
import henge.query.plan.Expr.Not;
import henge.query.plan.Expr.Or;
import henge.query.plan.Expr.ScalarSubquery;
import henge.query.plan.Expr.TimeFloor;
import henge.query.plan.Plan.Aggregate;
import henge.query.plan.Plan.Filter;
import henge.query.plan.Plan.GroupingSets;
import henge.query.plan.Plan.Join;
import henge.query.plan.Plan.Limit;
import henge.query.plan.Plan.Project;
import henge.query.plan.Plan.Scan;
import henge.query.plan.Plan.Sort;
import henge.query.plan.Plan.UnionAll;
import henge.query.plan.Plan.Unnest;
import henge.query.plan.Plan.Values;
import henge.query.plan.Plan.Window;
import henge.query.time.Intervals;
import henge.segment.vector.Type;
import henge.segment.vector.Vectors;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// Writes a plan for people: a step to a line, with its inputs indented below it.
public final class PlanPrinter {
    private static final int MAX_LISTED_VALUES = 8;

    private final StringBuilder text = new StringBuilder();
    private final List<Plan> subqueries = new ArrayList<>();

    private final Map<Column, String> names = new HashMap<>();

    private final Function<Plan, String> notes;

    private PlanPrinter(Function<Plan, String> notes) {
        this.notes = notes;
    }

    /// @param outputNames what the query calls the plan's first columns
    /// @param notes gives what to add to a step's line
    /// @param asRun gives the plan that runs in place of a subquery's
    public static String print(
            Plan plan, List<String> outputNames, Function<Plan, String> notes, UnaryOperator<Plan> asRun) {
        PlanPrinter printer = new PlanPrinter(notes);
        printer.nameOutput(plan, outputNames);
        printer.print(plan, "");
        for (int i = 0; i < printer.subqueries.size(); i++) {
            printer.text.append("Subquery ").append(i + 1).append('\n');
            printer.print(asRun.apply(printer.subqueries.get(i)), "  ");
        }
        return printer.text.toString().stripTrailing();
    }

    /// Computed columns go by the query's names for them. Stored ones keep their own.
    private void nameOutput(Plan plan, List<String> outputNames) {
        List<Column> output = plan.output();
        for (int i = 0; i < outputNames.size(); i++) names.put(output.get(i), outputNames.get(i));
        keepStoredNames(plan);
    }

    private void keepStoredNames(Plan plan) {
        if (plan instanceof Scan scan) scan.columns().forEach(names::remove);
        Plans.inputs(plan).forEach(this::keepStoredNames);
    }

    private String name(Column column) {
        return names.getOrDefault(column, column.name());
    }

    private void print(Plan plan, String indent) {
        text.append(indent).append(describe(plan)).append(notes.apply(plan)).append('\n');
        for (Plan input : Plans.inputs(plan)) print(input, indent + "  ");
    }

    private String describe(Plan plan) {
        return switch (plan) {
            case Scan(var table, var columns, var filter) ->
                "Scan " + table.name() + " [" + list(columns, Column::name) + "]" + clause(" where ", filter);
            case Values values ->
                "Values, " + values.rows().size() + (values.rows().size() == 1 ? " row" : " rows");
            case Filter filter -> "Filter " + show(filter.condition());
            case Project project -> "Project " + list(project.assignments(), this::show);
            case Aggregate aggregate -> describe(aggregate);
            case Window(var _, var partitionBy, var orderBy, var functions) ->
                "Window " + list(functions, each -> named(show(each.call()), each.column()))
                        + clause(" partition by ", partitionBy, this::show)
                        + clause(" order by ", orderBy, this::show);
            case Unnest unnest -> "Unnest " + show(unnest.element());
            case Join join -> "Join " + join.kind().name().toLowerCase(Locale.ROOT) + clause(" on ", join.condition());
            case UnionAll _ -> "Union all";
            case Sort sort -> "Sort by " + list(sort.keys(), this::show);
            case Limit(var _, var offset, var count) ->
                "Limit " + (count == Limit.ALL ? "all" : count) + (offset == 0 ? "" : " offset " + offset);
        };
    }

    private String describe(Aggregate aggregate) {
        GroupingSets sets = aggregate.groupingSets();
        return "Aggregate"
                + clause(" ", aggregate.measures(), each -> named(show(each.call()), each.column()))
                + clause(" by ", aggregate.keys(), key -> (Aggregate.explodes(key) ? "each of " : "") + show(key))
                + clause(
                        " in sets ",
                        sets == null ? List.<List<Integer>>of() : sets.sets(),
                        set -> "("
                                + list(
                                        set,
                                        key -> name(aggregate.keys().get(key).column())) + ")");
    }

    private String show(Expr expr) {
        return switch (expr) {
            case Column column -> name(column);
            case Literal literal -> show(literal.type(), literal.value());
            case Call(var function, var arguments) ->
                arguments.size() == 2 && !Character.isLetter(function.name().charAt(0))
                        ? operand(arguments.get(0)) + " " + function.name() + " " + operand(arguments.get(1))
                        : function.name() + "(" + list(arguments, this::show) + ")";
            case Compare(var how, var left, var right) -> operand(left) + " " + how.symbol() + " " + operand(right);
            case In(var value, var set) -> operand(value) + " IN (" + show(value.type(), set) + ")";
            case IsNull(var value) -> operand(value) + " IS NULL";
            case And(var terms) -> join(terms, " AND ", term -> term instanceof Or ? operand(term) : show(term));
            case Or(var terms) -> join(terms, " OR ", this::show);
            case Not(var term) -> "NOT " + operand(term);
            case Expr.Attempt(var condition) -> "TRY(" + show(condition) + ")";
            case Case(var whens, var otherwise) ->
                "CASE " + join(whens, " ", when -> "WHEN " + show(when.condition()) + " THEN " + show(when.result()))
                        + " ELSE " + show(otherwise) + " END";
            case Coalesce(var values) -> "COALESCE(" + list(values, this::show) + ")";
            case TimeFloor floor -> "TIME_FLOOR(" + show(floor.time()) + ", " + floor.granularity() + ")";
            case AnyMatch(var elements, var condition) -> "ANY(" + show(elements, condition) + ")";
            case MapElements(var elements, var body) -> "EACH(" + show(elements, body) + ")";
            case ScalarSubquery(var plan) -> subquery(plan);
            case Exists(var plan) -> "EXISTS " + subquery(plan);
            case InSubquery(var value, var plan) -> operand(value) + " IN " + subquery(plan);
        };
    }

    private String operand(Expr expr) {
        boolean isInfix = expr instanceof Call call
                ? !Character.isLetter(call.function().name().charAt(0))
                : expr instanceof Condition && !(expr instanceof AnyMatch);
        return isInfix ? "(" + show(expr) + ")" : show(expr);
    }

    private String subquery(Plan plan) {
        subqueries.add(plan);
        return "(subquery " + subqueries.size() + ")";
    }

    private String show(List<Assignment> elements, Expr body) {
        for (int i = 0; i < elements.size(); i++) names.put(elements.get(i).column(), i == 0 ? "e" : "e" + (i + 1));
        return list(elements, each -> name(each.column()) + " in " + show(each.value())) + ": " + show(body);
    }

    private static String show(Type type, @Nullable Object value) {
        if (value == null) return "NULL";
        return switch (type.kind()) {
            case VARCHAR, JSON -> "'" + value.toString().replace("'", "''") + "'";
            case BOOLEAN -> value.equals(0L) ? "FALSE" : "TRUE";
            case INTERVAL -> "INTERVAL '" + Intervals.format(Intervals.decode((String) value)) + "'";
            case TIMESTAMP, DATE, LOCAL_TIMESTAMP, LOCAL_DATE ->
                Instant.EPOCH.plus((Long) value, ChronoUnit.MICROS).toString();
            case ARRAY, MULTI -> "[" + list((List<?>) value, element -> show(type.elementType(), element)) + "]";
            default -> value.toString();
        };
    }

    private static String show(Type type, ValueSet set) {
        List<@Nullable Object> values = Vectors.toList(set.first(Math.min(MAX_LISTED_VALUES, set.size())));
        if (set.hasNull()) values.add(null);
        String more = set.size() > MAX_LISTED_VALUES ? " and " + (set.size() - MAX_LISTED_VALUES) + " more" : "";
        return list(values, value -> show(type, value)) + more;
    }

    private String show(Assignment assignment) {
        return named(show(assignment.value()), assignment.column());
    }

    private String show(SortKey key) {
        String nulls = key.nullsFirst() != key.descending() ? "" : key.nullsFirst() ? " NULLS FIRST" : " NULLS LAST";
        return show(key.value()) + (key.descending() ? " DESC" : "") + nulls;
    }

    private String show(AggregateCall call) {
        return call.function().name() + "(" + (call.distinct() ? "DISTINCT " : "")
                + (call.arguments().isEmpty() ? "*" : list(call.arguments(), this::show))
                + clause(" ORDER BY ", call.orderBy(), this::show) + ")" + clause(" where ", call.filter());
    }

    private String show(WindowCall call) {
        return switch (call) {
            case WindowCall.Ranking(var rank) -> rank + "()";
            case WindowCall.Ntile(var buckets) -> "NTILE(" + buckets + ")";
            case WindowCall.Shift(var value, var offset, var _) ->
                (offset < 0 ? "LAG(" : "LEAD(") + show(value) + ", " + Math.abs(offset) + ")";
            case WindowCall.NthValue(var value, var n, var _) -> "NTH_VALUE(" + show(value) + ", " + n + ")";
            case WindowCall.Aggregating(var aggregate, var _) -> show(aggregate);
        };
    }

    private String named(String value, Column column) {
        return value.equals(name(column)) ? value : value + " as " + name(column);
    }

    private String clause(String keyword, Expr condition) {
        return condition.equals(Literal.TRUE) ? "" : keyword + show(condition);
    }

    private static <T> String clause(String keyword, List<T> items, Function<T, String> show) {
        return items.isEmpty() ? "" : keyword + list(items, show);
    }

    private static <T extends @Nullable Object> String list(List<T> items, Function<T, String> show) {
        return join(items, ", ", show);
    }

    private static <T extends @Nullable Object> String join(List<T> items, String separator, Function<T, String> show) {
        return items.stream().map(show).collect(Collectors.joining(separator));
    }
}
