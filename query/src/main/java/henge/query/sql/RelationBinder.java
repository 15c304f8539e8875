package henge.query.sql;

import com.google.common.collect.ImmutableList;
import henge.query.QueryException;
import henge.query.function.Coercions;
import henge.query.function.Literals;
import henge.query.function.MultiValues;
import henge.query.function.Predicates;
import henge.query.plan.Comparison;
import henge.query.plan.Expr;
import henge.query.plan.Exprs;
import henge.query.plan.Plan;
import henge.query.plan.Plans;
import henge.query.plan.Tables;
import henge.query.sql.Source.Member;
import henge.query.sql.syntax.Expression;
import henge.query.sql.syntax.Identifier;
import henge.query.sql.syntax.Mistake;
import henge.query.sql.syntax.Relation;
import henge.query.sql.syntax.Relation.Aliased;
import henge.query.sql.syntax.Relation.Join;
import henge.query.sql.syntax.Relation.Unnest;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// Binds FROM.
record RelationBinder(QueryBinder queries) {
    Source bind(Relation relation) {
        Binding binding = queries.binding();
        return switch (relation) {
            case Relation.Table table -> table(table.name());
            case Relation.Derived derived -> queries.bind(derived.query()).asSource();
            case Relation.TableFunction function -> binding.step(function.name().at(), () -> call(function));
            case Relation.Called called
            when FromFunctions.isWindowing(called) ->
                binding.step(called.call().at(), () -> new FromFunctions(queries).windows(called.call()));
            case Unnest _, Relation.Called _ -> new ElementBinder(queries).bind(Source.NOTHING, relation, false);
            case Aliased aliased -> rename(bind(aliased.relation()), aliased);
            case Join join -> binding.step(join.at(), () -> join(join));
            case Relation.Pivot pivot ->
                binding.query(pivot.at(), () -> new Reshaping(queries, bind(pivot.input())).pivot(pivot));
            case Relation.Unpivot unpivot ->
                binding.query(unpivot.at(), () -> new Reshaping(queries, bind(unpivot.input())).unpivot(unpivot));
        };
    }

    private Source table(List<Identifier> name) {
        Identifier last = name.getLast();
        QueryBinder.WithQuery with = name.size() == 1 ? queries.with().apply(last.text()) : null;
        if (with != null) {
            return rename(
                    with.binder().bind(with.definition().query()).asSource(),
                    last,
                    with.definition().columns());
        }
        return new TableScans(queries.binding()).scan(name);
    }

    private Source call(Relation.TableFunction function) {
        return switch (function.name().lowerCase()) {
            case "append" -> append(function);
            case "extern" -> Extern.bind(function, queries);
            default ->
                throw QueryException.invalid(
                        "There is no table function '" + function.name() + "'; there are APPEND and EXTERN");
        };
    }

    /// `TABLE(APPEND('a', 'b'))`: the tables' rows, with columns matched by name.
    private Source append(Relation.TableFunction function) {
        if (!function.columns().isEmpty()) throw QueryException.invalid("APPEND cannot be followed by EXTEND");
        ExpressionBinder binder = ExpressionBinder.over(queries, Source.NOTHING, "APPEND");
        List<Source> tables = Exprs.map(
                Exprs.map(function.arguments(), argument -> argument.value()),
                it -> new TableScans(queries.binding())
                        .scan(Tables.DEFAULT_SCHEMA, Literals.text(binder.value(it), "A table's name"), it.at()));
        List<String> names = tables.stream()
                .flatMap(table -> table.visible().stream())
                .map(Member::name)
                .distinct()
                .toList();
        List<Output> aligned = Exprs.map(tables, table -> {
            Map<String, Expr> own = table.members().stream().collect(Collectors.toMap(Member::name, Member::value));
            return Output.project(table.plan(), Exprs.map(names, name -> own.getOrDefault(name, Literals.NULL)), names);
        });
        return new SetOperations(queries.binding()).concatenate(aligned).asSource();
    }

    private Source rename(Source source, Aliased aliased) {
        boolean namesElement = ElementBinder.takes(aliased.relation())
                && source.members().size() == 1
                && aliased.columns().isEmpty();
        return rename(source, aliased.alias(), namesElement ? List.of(aliased.alias()) : aliased.columns());
    }

    private Source rename(Source source, Identifier alias, List<Identifier> columns) {
        List<Member> members = source.visible();
        boolean namesSome = columns.isEmpty() || queries.binding().isPostgres();
        if (namesSome ? columns.size() > members.size() : columns.size() != members.size()) {
            throw new Mistake(
                    alias.at(),
                    "'" + alias + "' has " + members.size() + " columns, but " + columns.size() + " names are given");
        }
        List<Member> renamed = new ArrayList<>(members.size());
        List<String> table = List.of(alias.text());
        for (int i = 0; i < members.size(); i++) {
            String name =
                    i >= columns.size() ? members.get(i).name() : columns.get(i).text();
            renamed.add(new Member(table, name, members.get(i).value(), false));
        }
        for (Member it : source.members()) {
            if (it.implicit()) renamed.add(new Member(table, it.name(), it.value(), false, true));
        }
        return new Source(source.plan(), renamed);
    }

    private Source join(Join join) {
        Source left = bind(join.left());
        Relation bare = join.right() instanceof Aliased aliased ? aliased.relation() : join.right();
        boolean isLateral = bare instanceof Unnest
                || (join.using().isEmpty() && (join.kind() == Relation.Kind.INNER || isTrue(join.on())));
        if (ElementBinder.takes(bare) && isLateral) return joinElements(left, bare, join);
        Source right = bind(join.right());
        List<Identifier> using = join.natural() ? sharedNames(left, right, join.at()) : join.using();
        if (!using.isEmpty()) return joinUsing(left, right, using, join.kind());
        Source both = new Source(left.plan(), concat(left.members(), right.members()));
        return new Source(new Plan.Join(kind(join.kind()), left.plan(), right.plan(), on(join, both)), both.members());
    }

    private static boolean isTrue(@Nullable Expression condition) {
        return condition instanceof Expression.Literal(int _, Boolean truth) && truth;
    }

    private Expr on(Join join, Source both) {
        return join.on() == null
                ? Expr.Literal.TRUE
                : ExpressionBinder.over(queries, both, "ON").filter(join.on());
    }

    private static Plan.JoinKind kind(Relation.Kind kind) {
        return Plan.JoinKind.valueOf(kind.name());
    }

    private static List<Identifier> sharedNames(Source left, Source right, int at) {
        List<String> names = Exprs.map(left.visible(), Member::name);
        names.retainAll(Exprs.map(right.visible(), Member::name));
        return Exprs.map(names, name -> new Identifier(at, name, true));
    }

    private Source joinUsing(Source left, Source right, List<Identifier> using, Relation.Kind kind) {
        List<Expr> equalities = new ArrayList<>();
        List<Member> members = new ArrayList<>();
        Set<Member> merged = new HashSet<>();
        ZoneId zone = queries.binding().zone();
        for (Identifier name : using) {
            List<Member> sides = List.of(left.get(name), right.get(name));
            List<Expr> values = Exprs.map(sides, Member::value);
            equalities.add(MultiValues.any(Predicates.compare(Comparison.EQUAL, values, zone)));
            Expr value = switch (kind) {
                case INNER, LEFT -> values.getFirst();
                case RIGHT -> values.getLast();
                case FULL -> new Expr.Coalesce(Coercions.unify(values, zone));
            };
            members.add(new Member(name.text(), value));
            merged.addAll(sides);
        }
        for (Member it : concat(left.members(), right.members())) {
            members.add(merged.contains(it) ? new Member(it.table(), it.name(), it.value(), true) : it);
        }
        return new Source(new Plan.Join(kind(kind), left.plan(), right.plan(), Exprs.and(equalities)), members);
    }

    private Source joinElements(Source left, Relation function, Join join) {
        boolean outer = join.kind() != Relation.Kind.INNER;
        Source elements = new ElementBinder(queries).bind(left, function, outer);
        if (join.right() instanceof Aliased aliased) elements = rename(elements, aliased);
        Source both = new Source(elements.plan(), concat(left.members(), elements.members()));
        Expr on = on(join, both);
        if (join.natural()
                || !join.using().isEmpty()
                || (outer && (join.kind() != Relation.Kind.LEFT || !on.equals(Expr.Literal.TRUE)))) {
            throw QueryException.invalid(
                    "UNNEST is joined by a comma, CROSS JOIN, JOIN ... ON or LEFT JOIN ... ON TRUE");
        }
        return new Source(Plans.filter(both.plan(), Exprs.conjuncts(on)), both.members());
    }

    private static <T> List<T> concat(List<? extends T> first, List<? extends T> second) {
        return ImmutableList.<T>builder().addAll(first).addAll(second).build();
    }
}
