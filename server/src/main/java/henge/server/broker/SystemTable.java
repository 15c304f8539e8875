package henge.server.broker;

import henge.query.plan.Table;
import henge.segment.Field;
import henge.segment.vector.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// A table with a row for each of some objects. Each column is declared together with how to get its value.
final class SystemTable<T> {
    private final Function<Schemas, List<T>> items;
    private final List<Field> fields = new ArrayList<>();
    private final List<Function<T, @Nullable Object>> getters = new ArrayList<>();

    SystemTable(Function<Schemas, List<T>> items) {
        this.items = items;
    }

    SystemTable<T> text(String name, Function<T, @Nullable Object> getter) {
        return column(name, Type.VARCHAR, getter);
    }

    /// Takes a Number or, as 1 or 0, a Boolean.
    SystemTable<T> number(String name, Function<T, @Nullable Object> getter) {
        return column(name, Type.BIGINT, getter);
    }

    /// Columns that Druid has and clients may select, but that mean nothing here.
    SystemTable<T> unused(Type type, String... names) {
        Stream.of(names).forEach(name -> column(name, type, _ -> null));
        return this;
    }

    SystemTable<T> column(String name, Type type, Function<T, @Nullable Object> getter) {
        fields.add(new Field(name, type));
        getters.add(getter);
        return this;
    }

    List<Field> fields() {
        return fields;
    }

    Table read(String name, Schemas schemas) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (T item : items.apply(schemas)) {
            List<@Nullable Object> row = new ArrayList<>(getters.size());
            getters.forEach(getter -> row.add(getter.apply(item)));
            rows.add(row);
        }
        return Table.of(name, fields, rows);
    }
}
