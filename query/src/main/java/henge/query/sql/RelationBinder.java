package henge.query.sql;

import com.google.common.collect.ImmutableList;
import henge.query.QueryException;
import henge.query.function.Coercions;
import henge.query.function.Lists;
import henge.query.function.Literals;
import henge.query.function.MultiValues;
import henge.query.function.Predicates;
import henge.query.function.Spelling;
import henge.query.function.library.Functions;
import henge.query.plan.Assignment;
import henge.query.plan.Column;
import henge.query.plan.Comparison;
import henge.query.plan.Expr;
import henge.query.plan.Exprs;
import henge.query.plan.Plan;
import henge.query.plan.Plans;
import henge.query.plan.Table;
import henge.query.plan.Tables;
import henge.query.schema.View;
import henge.query.sql.Source.Member;
import henge.query.sql.syntax.Expression;
import henge.query.sql.syntax.Identifier;
import henge.query.sql.syntax.Mistake;
import henge.query.sql.syntax.Relation;
import henge.query.sql.syntax.Relation.Aliased;
import henge.query.sql.syntax.Relation.Join;
import henge.query.sql.syntax.Relation.Unnest;
import henge.segment.Field;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/// Binds FROM.
record RelationBinder(QueryBinder queries) {
    Source bind(Relation relation) {
        Binding binding = queries.binding();
        return switch (relation) {
            case Relation.Table table -> table(table.name());
            case Relation.Derived derived -> queries.bind(derived.query()).asSource();
            case Relation.TableFunction function -> binding.step(function.name().at(), () -> call(function));
            case Unnest unnest -> unnest(Source.NOTHING, unnest, false);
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
        QueryBinder.WithQuery with = name.size() == 1 ? queries.with().apply(Dialect.name(last)) : null;
        if (with != null) {
            return rename(
                    with.binder().bind(with.definition().query()).asSource(),
                    last,
                    with.definition().columns());
        }
        return scan(schema(name), Dialect.name(last), last.at());
    }

    private static String schema(List<Identifier> name) {
        List<String> parts = Exprs.map(name, Dialect::name);
        // JDBC clients put a catalog first. There is only one.
        boolean inCatalog = parts.size() == 3 && parts.getFirst().equals(Tables.DEFAULT_SCHEMA);
        String schema = String.join(".", parts.subList(inCatalog ? 1 : 0, parts.size() - 1));
        return schema.isEmpty() ? Tables.DEFAULT_SCHEMA : schema;
    }

    /// The name of a table or view that is to be created or changed.
    static String ownName(List<Identifier> name) {
        if (schema(name).equals(Tables.DEFAULT_SCHEMA)) return Dialect.name(name.getLast());
        throw new Mistake(
                name.getFirst().at(), "Nothing in the schema '" + schema(name) + "' can be created or changed");
    }

    static Mistake unknown(String schema, String name, int at, Tables tables) {
        String prefix = schema.equals(Tables.DEFAULT_SCHEMA) ? "" : schema + ".";
        return new Mistake(at, "There is no table '" + prefix + name + "'" + Spelling.hint(name, tables.names(schema)));
    }

    private Source scan(String schema, String name, int at) {
        Tables tables = queries.binding().tables();
        if (schema.equals(Tables.DEFAULT_SCHEMA)) {
            queries.binding().noteRead(name);
            if (tables.view(name) instanceof View view) {
                Output rows = Mistake.locate(at, () -> Views.inline(view, queries.binding()));
                return Source.of(rows.plan(), List.of(schema, name), rows.names());
            }
        }
        Table table = tables.find(schema, name);
        if (table == null) throw unknown(schema, name, at, tables);
        Plan.Scan scan = Plan.Scan.of(table);
        return Source.of(scan, List.of(schema, name), Exprs.map(table.fields(), Field::name))
                .withTime(scan);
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
                it -> scan(Tables.DEFAULT_SCHEMA, Literals.text(binder.value(it), "A table's name"), it.at()));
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

    private static Source rename(Source source, Aliased aliased) {
        boolean namesElement = aliased.relation() instanceof Unnest unnest
                && !unnest.withOrdinality()
                && aliased.columns().isEmpty();
        return rename(source, aliased.alias(), namesElement ? List.of(aliased.alias()) : aliased.columns());
    }

    private static Source rename(Source source, Identifier alias, List<Identifier> columns) {
        List<Member> members = source.visible();
        if (!columns.isEmpty() && columns.size() != members.size()) {
            throw new Mistake(
                    alias.at(),
                    "'" + alias + "' has " + members.size() + " columns, but " + columns.size() + " names are given");
        }
        List<Member> renamed = new ArrayList<>(members.size());
        List<String> table = List.of(Dialect.name(alias));
        for (int i = 0; i < members.size(); i++) {
            String name = columns.isEmpty() ? members.get(i).name() : Dialect.name(columns.get(i));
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
        if (bare instanceof Unnest unnest) return joinElements(left, unnest, join);
        Source right = bind(join.right());
        List<Identifier> using = join.natural() ? sharedNames(left, right, join.at()) : join.using();
        if (!using.isEmpty()) return joinUsing(left, right, using, join.kind());
        Source both = new Source(left.plan(), concat(left.members(), right.members()));
        return new Source(new Plan.Join(kind(join.kind()), left.plan(), right.plan(), on(join, both)), both.members());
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
            members.add(new Member(Dialect.name(name), value));
            merged.addAll(sides);
        }
        for (Member it : concat(left.members(), right.members())) {
            members.add(merged.contains(it) ? new Member(it.table(), it.name(), it.value(), true) : it);
        }
        return new Source(new Plan.Join(kind(kind), left.plan(), right.plan(), Exprs.and(equalities)), members);
    }

    private Source joinElements(Source left, Unnest unnest, Join join) {
        boolean outer = join.kind() != Relation.Kind.INNER;
        Source elements = unnest(left, unnest, outer);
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

    /// The rows of `input`, once for each element. Only the new columns are named.
    private Source unnest(Source input, Unnest unnest, boolean keepsEmpty) {
        // UNNEST(MV_TO_ARRAY(x)) explodes as grouping does, and that is how the plan unnests a cell.
        Expression written = unnest.list();
        if (written instanceof Expression.Call call
                && call.name().equals("mv_to_array")
                && call.arguments().size() == 1) {
            return unnest(input, new Unnest(call.arguments().getFirst(), unnest.withOrdinality()), true);
        }
        Expr list = ExpressionBinder.over(queries, input, "UNNEST").value(written);
        if (!keepsEmpty && list.type().element() == null && !Literals.isNull(list)) {
            throw new Mistake(
                    written.at(),
                    "UNNEST takes an array, such as MV_TO_ARRAY(x), and this is " + Coercions.name(list.type()));
        }
        Expr walked = unnest.withOrdinality() ? Functions.call("array_ordinals", list) : list;
        walked = keepsEmpty || list.type().isMulti() ? Lists.asCell(walked) : Lists.asList(walked);
        Column element = new Column("element", walked.type().elementType());
        Plan plan = new Plan.Unnest(input.plan(), new Assignment(element, walked));
        String name = Dialect.unnamedColumn(0);
        if (!unnest.withOrdinality()) return new Source(plan, List.of(new Member(name, element)));
        Column value = new Column("element", Lists.elementType(list));
        List<Assignment> columns = Exprs.map(plan.output(), Assignment::identity);
        columns.add(new Assignment(value, Functions.call("array_ordinal", list, element)));
        return new Source(
                new Plan.Project(plan, columns), List.of(new Member(name, value), new Member("ORDINALITY", element)));
    }

    private static <T> List<T> concat(List<? extends T> first, List<? extends T> second) {
        return ImmutableList.<T>builder().addAll(first).addAll(second).build();
    }
}
