package henge.query.sql;

import henge.query.SqlState;
import henge.query.function.Spelling;
import henge.query.plan.Column;
import henge.query.plan.Expr;
import henge.query.plan.Plan;
import henge.query.scan.TableScan;
import henge.query.sql.syntax.Expression.Name;
import henge.query.sql.syntax.Identifier;
import henge.query.sql.syntax.Mistake;
import henge.segment.Slice;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A bound FROM clause, or a part of one: its rows, and the names by which their values are known.
record Source(Plan plan, List<Source.Member> members) {
    /// One row of no columns.
    static final Source NOTHING = new Source(new Plan.Values(List.of(), List.of(List.of())), List.of());

    /// @param table the name that may qualify it: an alias, or a schema and a table
    /// @param hidden whether USING has merged it into another, so that only its qualified name finds it
    /// @param implicit whether it is only another name for a member, and so left out of `*`
    record Member(List<String> table, String name, Expr value, boolean hidden, boolean implicit) {
        Member(List<String> table, String name, Expr value, boolean hidden) {
            this(table, name, value, hidden, false);
        }

        Member(String name, Expr value) {
            this(List.of(), name, value, false);
        }

        boolean isIn(List<Identifier> qualifier) {
            int skipped = table.size() - qualifier.size();
            for (int i = 0; i < qualifier.size(); i++) {
                if (skipped < 0
                        || !table.get(skipped + i).equals(qualifier.get(i).text())) return false;
            }
            return !(hidden && qualifier.isEmpty());
        }
    }

    static Source of(Plan plan, List<String> table, List<String> names) {
        List<Column> columns = plan.output();
        List<Member> members = new ArrayList<>(names.size());
        for (int i = 0; i < names.size(); i++) members.add(new Member(table, names.get(i), columns.get(i), false));
        return new Source(plan, members);
    }

    /// With the scan's time also known as `__time`, whatever its own name.
    Source withTime(Plan.Scan scan) {
        List<Member> all = new ArrayList<>(members);
        for (Member member : members) {
            if (TableScan.isTime(member.value(), scan) && !member.name().equals(Slice.TIME)) {
                all.add(new Member(member.table(), Slice.TIME, member.value(), false, true));
            }
        }
        return new Source(plan, all);
    }

    /// Each row of this beside each of another.
    Source beside(Source other) {
        List<Member> all = new ArrayList<>(members);
        all.addAll(other.members);
        return new Source(new Plan.Join(Plan.JoinKind.INNER, plan, other.plan, Expr.Literal.TRUE), all);
    }

    /// The members that `*` stands for.
    List<Member> visible() {
        return members.stream()
                .filter(member -> !member.hidden() && !member.implicit())
                .toList();
    }

    @Nullable
    Member find(Name name) {
        String column = name.parts().getLast().text();
        Member found = null;
        for (Member member : members) {
            if (!member.name().equals(column) || !member.isIn(qualifier(name))) continue;
            if (found != null && !found.value().equals(member.value())) {
                throw new Mistake(
                        name.at(),
                        SqlState.AMBIGUOUS_COLUMN,
                        "The column '" + column + "' is ambiguous; put its table's name before it");
            }
            found = member;
        }
        return found;
    }

    boolean has(Name name) {
        String column = name.parts().getLast().text();
        return members.stream().anyMatch(member -> member.name().equals(column) && member.isIn(qualifier(name)));
    }

    Member get(Identifier column) {
        Name name = new Name(column.at(), List.of(column));
        Member member = find(name);
        if (member == null) throw unknown(name, List.of());
        return member;
    }

    /// @param aliases other names that it might have been meant to be
    Mistake unknown(Name name, List<String> aliases) {
        List<Identifier> qualifier = qualifier(name);
        List<String> known = new ArrayList<>();
        for (Member member : members) if (member.isIn(qualifier)) known.add(member.name());
        if (known.isEmpty() && !qualifier.isEmpty()) return unknownTable(qualifier);
        known.addAll(aliases);
        Identifier column = name.parts().getLast();
        String hint = Spelling.hint(column.text(), known);
        if (hint.isEmpty() && column.quoted()) hint = "; if it is meant as text, write it in single quotes";
        return new Mistake(column.at(), SqlState.UNDEFINED_COLUMN, "There is no column '" + column + "'" + hint);
    }

    Mistake unknownTable(List<Identifier> qualifier) {
        List<String> known =
                members.stream().flatMap(member -> member.table().stream()).toList();
        Identifier table = qualifier.getLast();
        return new Mistake(
                table.at(),
                SqlState.UNDEFINED_TABLE,
                "There is no table '" + table + "' in FROM" + Spelling.hint(table.text(), known));
    }

    private static List<Identifier> qualifier(Name name) {
        return name.parts().subList(0, name.parts().size() - 1);
    }
}
