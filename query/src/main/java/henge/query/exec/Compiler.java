package henge.query.exec;

import com.google.common.math.LongMath;
import henge.query.QueryException;
import henge.query.aggregate.SharedMeasures;
import henge.query.eval.Conditions;
import henge.query.eval.Evaluators;
import henge.query.optimizer.Optimizer;
import henge.query.plan.Assignment;
import henge.query.plan.Column;
import henge.query.plan.Expr;
import henge.query.plan.Exprs;
import henge.query.plan.Plan;
import henge.query.plan.Plan.Aggregate;
import henge.query.plan.Plan.Filter;
import henge.query.plan.Plan.Join;
import henge.query.plan.Plan.Limit;
import henge.query.plan.Plan.Project;
import henge.query.plan.Plan.Scan;
import henge.query.plan.Plan.Sort;
import henge.query.plan.Plan.UnionAll;
import henge.query.plan.Plan.Unnest;
import henge.query.plan.Plan.Values;
import henge.query.plan.Plan.Window;
import henge.query.plan.Plans;
import henge.query.plan.SortKey;
import henge.query.scan.Head;
import henge.query.scan.TableScan;
import henge.query.scan.TimeBuckets;
import henge.segment.vector.Batch;
import henge.segment.vector.Vector;
import henge.segment.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Turns a plan into a source of rows, running on the way every step that needs all of its input.
public final class Compiler {
    private final QueryRun run;
    /// The scan that each stored column comes from.
    private final Map<Column, TableScan> origins = new HashMap<>();

    private final DependentKeys dependents = new DependentKeys();

    private final @Nullable Profile profile;

    public Compiler(QueryRun run) {
        this(run, null);
    }

    public Compiler(QueryRun run, @Nullable Profile profile) {
        this.profile = profile;
        this.run = run;
    }

    /// The rows of a plan that has been neither optimized nor rid of its subqueries.
    public Operator open(Plan plan) {
        return prepare(plan).open();
    }

    Source prepare(Plan plan) {
        if (run.isOptimized(plan)) return compileWhole(plan);
        Plan resolved = Plans.rewriteExprs(plan, new Subqueries(run)::resolve);
        if (!run.takesShortcuts()) return compileWhole(resolved);
        Plan optimized = Optimizer.optimize(resolved);
        try {
            return compileWhole(optimized);
        } catch (QueryException failure) {
            // A subquery that became a join may have failed on a row that no outer row asks for.
            if (!Plans.hasSubquery(resolved) || !run.forgive(failure)) throw failure;
            return new Compiler(run, profile).compileWhole(Optimizer.optimize(resolved, false));
        }
    }

    private Source compileWhole(Plan plan) {
        if (profile != null) profile.start(plan);
        return compile(plan);
    }

    private Source measured(Plan plan, Supplier<Source> step) {
        return profile == null ? step.get() : profile.measure(plan, step);
    }

    private Source compile(Plan plan) {
        return measured(plan, () -> step(plan));
    }

    private Source step(Plan plan) {
        return switch (plan) {
            case Scan scan -> scan(scan, List.of(), null);
            case Values values -> values(values);
            case Filter filter -> filter(filter);
            case Project project ->
                project(compile(project.input()), project.input().output(), project.assignments());
            case Aggregate aggregate -> aggregate(aggregate, null);
            case Window window ->
                new WindowStep(
                                window,
                                compile(window.input()),
                                evaluators(window.input().output()),
                                run)
                        .run(window.functions());
            case Unnest(var input, var element) ->
                compile(input).then(rows -> new Unnester(rows, element, evaluators(input.output())));
            case Join join -> join(join);
            case UnionAll union -> Streams.concatenate(Exprs.map(union.inputs(), this::compile));
            case Sort sort -> sort(sort, Limit.ALL);
            case Limit limit -> limit(limit);
        };
    }

    private Evaluators evaluators(List<Column> layout) {
        return new Evaluators(layout, new Subqueries(run)::resolve);
    }

    private Source scan(Scan scan, List<Assignment> buckets, @Nullable Head head) {
        TableScan table = new TableScan(scan, buckets, head, run.threads(), this::evaluators, run::checkpoint);
        if (run.takesShortcuts()) for (Column column : scan.columns()) origins.put(column, table);
        Supplier<Operator> operators = () -> {
            TableScan.Reader reader = table.newReader();
            return () -> {
                Batch batch = reader.next();
                if (batch != null) run.countScanned(batch.size());
                return batch;
            };
        };
        return new Source(operators, table.rowsInRange(), table::expectedRows, true);
    }

    /// The right side is compiled even if the join reads it in place, since that notes its columns' origins.
    private Source join(Join plan) {
        HashJoin join = new HashJoin(plan, compile(plan.right()), this::evaluators, run);
        if (run.takesShortcuts()) join.describe(dependents);
        return join.probe(compile(plan.left()));
    }

    /// Runs the aggregate that a projection stands on.
    private Source aggregate(Source input, List<Column> layout, Project plan) {
        Source groups = new AggregateStep(input, evaluators(layout), origins, run).run((Aggregate) plan.input());
        return project(groups, plan.input().output(), plan.assignments());
    }

    private Source values(Values values) {
        Vector[] columns = new Vector[values.output().size()];
        for (int i = 0; i < columns.length; i++) {
            VectorBuilder builder = VectorBuilder.of(values.output().get(i).type(), run.newBudget());
            for (List<Expr> row : values.rows()) builder.append(Evaluators.constant(row.get(i)));
            columns[i] = builder.build();
        }
        return Source.of(Batch.of(values.rows().size(), columns));
    }

    private Source filter(Filter filter) {
        Evaluators compiler = evaluators(filter.input().output());
        return compile(filter.input())
                .then(rows -> Streams.filter(rows, Conditions.compile(filter.condition(), compiler), run));
    }

    private Source project(Source input, List<Column> layout, List<Assignment> assignments) {
        List<Expr> values = Exprs.values(assignments);
        if (values.equals(layout)) return input;
        return input.then(rows -> Streams.project(rows, evaluators(layout).compileAll(values)));
    }

    /// @param head for a scan directly below
    private Source aggregate(Aggregate original, @Nullable Head head) {
        if (!(original.input() instanceof Scan scan && run.takesShortcuts())) {
            Source rows = compile(original.input());
            return aggregate(rows, original.input().output(), dependents.withoutDependents(original));
        }
        List<Assignment> buckets = new ArrayList<>();
        Aggregate bucketed = (Aggregate) Plans.mapExprs(original, expr -> TimeBuckets.extract(expr, scan, buckets));
        List<Column> layout = new ArrayList<>(scan.columns());
        layout.addAll(Exprs.columns(buckets));
        Source input = measured(scan, () -> scan(scan, buckets, head));
        if (IndexCounts.of(bucketed, origins) instanceof IndexCounts counts) {
            return new AggregateStep(counts.source(), evaluators(counts.layout()), origins, run).run(counts.total());
        }
        Project shared = SharedMeasures.of(
                bucketed, column -> origins.get(column) instanceof TableScan table && table.isNeverNull(column));
        return aggregate(input, layout, shared);
    }

    private Source limit(Limit limit) {
        long wanted = LongMath.saturatedAdd(limit.offset(), limit.count());
        Source input =
                limit.input() instanceof Sort sort ? measured(sort, () -> sort(sort, wanted)) : compile(limit.input());
        return input.unshared().then(rows -> Streams.limit(rows, limit.offset(), limit.count()));
    }

    private Source sort(Sort sort, long limit) {
        if (sort.keys().isEmpty()) return compile(sort.input());
        List<Column> layout = sort.input().output();
        Source input = limit > 0 && limit <= Head.MAX_ROWS && run.takesShortcuts()
                ? head(sort.input(), sort.keys().getFirst(), (int) limit)
                : compile(sort.input());
        return new SortStep(layout, sort.keys(), limit, evaluators(layout), run).run(input);
    }

    /// At least the first `limit` rows by `key`. Where that is a stored number, the scan can leave most others out.
    private Source head(Plan plan, SortKey key, int limit) {
        return measured(plan, () -> switch (plan) {
            case Scan scan
            when Head.canOrderBy(key.value(), scan) -> scan(scan, List.of(), new Head(key, scan, limit, false));
            case Aggregate aggregate -> aggregate(aggregate, headOfGroups(aggregate, key, limit));
            case Project(var input, var assignments) -> project(head(input, key, limit), input.output(), assignments);
            default -> compile(plan);
        });
    }

    private static @Nullable Head headOfGroups(Aggregate plan, SortKey order, int limit) {
        int key = Exprs.columns(plan.keys()).indexOf(order.value());
        if (key < 0 || plan.groupingSets() != null || !(plan.input() instanceof Scan scan)) return null;
        Expr value = plan.keys().get(key).value();
        return Head.canOrderBy(value, scan)
                ? new Head(new SortKey(value, order.descending(), order.nullsFirst()), scan, limit, true)
                : null;
    }
}
