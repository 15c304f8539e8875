package henge.query.sql;

import henge.query.sql.syntax.Expression;
import henge.query.sql.syntax.Expression.Name;
import henge.query.sql.syntax.Mistake;
import henge.query.sql.syntax.Query;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The items of a SELECT, with each `*` written out. Other clauses refer to them by name or by number.
final class SelectList {
    static final SelectList EMPTY = new SelectList(List.of(), Source.NOTHING, Dialect.DRUID);

    private static final int MAX_ITEMS = 10_000;

    private final List<String> names = new ArrayList<>();
    private final List<Expression> values = new ArrayList<>();
    private final Map<String, Expression> byName = new HashMap<>();

    private final Dialect dialect;

    SelectList(List<Query.Item> items, Source source, Dialect dialect) {
        this.dialect = dialect;
        for (Query.Item item : items) {
            switch (item) {
                case Query.Star star -> addAll(star, source);
                case Query.Labelled labelled -> add(name(labelled, source), labelled.value());
            }
        }
    }

    private void addAll(Query.Star star, Source source) {
        int before = names.size();
        for (int i = 0; i < source.members().size(); i++) {
            Source.Member member = source.members().get(i);
            if (member.isIn(star.table()) && !member.implicit()) {
                add(dialect.starColumn(member.name(), byName.keySet()), new Expression.Field(star.at(), i));
            }
        }
        if (names.size() > before) return;
        throw star.table().isEmpty()
                ? new Mistake(star.at(), "SELECT * needs a FROM")
                : source.unknownTable(star.table());
    }

    private String name(Query.Labelled item, Source source) {
        if (item.alias() != null) return item.alias().text();
        return switch (item.value()) {
            case Name name -> name.parts().getLast().text();
            case Expression.Field field -> source.members().get(field.index()).name();
            default -> dialect.unnamedColumn(item.value(), names.size());
        };
    }

    private void add(String name, Expression value) {
        if (names.size() == MAX_ITEMS) {
            throw new Mistake(value.at(), "SELECT has more than the limit of " + MAX_ITEMS + " items");
        }
        names.add(name);
        values.add(value);
        byName.putIfAbsent(name, value);
    }

    List<String> names() {
        return names;
    }

    List<Expression> values() {
        return values;
    }

    /// The first item of that name.
    @Nullable
    Expression named(Expression reference) {
        return reference instanceof Name name && name.parts().size() == 1
                ? byName.get(name.parts().getFirst().text())
                : null;
    }

    /// The item that a whole number in GROUP BY or ORDER BY stands for.
    @Nullable
    Expression numbered(Expression reference) {
        if (!(reference instanceof Expression.Literal literal && literal.value() instanceof Long number)) return null;
        if (number >= 1 && number <= values.size()) return values.get(number.intValue() - 1);
        throw new Mistake(reference.at(), "There is no item " + number + " in SELECT, which has " + values.size());
    }
}
