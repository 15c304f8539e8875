package henge.query.sql.catalog;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import henge.query.function.postgres.TextInput;
import henge.query.plan.Table;
import henge.segment.Field;
import henge.segment.vector.Type;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// One table of the catalog, declared by a list of columns such as `oid:int relname relhasrules:bool=f relacl:text[]=`.
///
/// A column is text unless it names a type. One with `=` has that value in every row, or null if none follows. The rows
/// give the others, in order.
public final class CatalogTable {
    private static final ImmutableMap<String, Type> TYPES = ImmutableMap.of(
            "text", Type.VARCHAR,
            "int", Type.BIGINT,
            "bool", Type.BOOLEAN,
            "real", Type.FLOAT,
            "int[]", Type.array(Type.BIGINT),
            "text[]", Type.array(Type.VARCHAR));

    private final List<Field> fields = new ArrayList<>();
    private final Map<Integer, Optional<Object>> constants = new TreeMap<>();
    private final Function<Relations, Stream<List<@Nullable Object>>> rows;

    CatalogTable(String columns, Function<Relations, Stream<List<@Nullable Object>>> rows) {
        this.rows = rows;
        for (String column :
                Splitter.on(CharMatcher.whitespace()).omitEmptyStrings().split(columns)) {
            List<String> sides = Splitter.on('=').splitToList(column);
            List<String> declared = Splitter.on(':').splitToList(sides.getFirst());
            Type type = requireNonNull(TYPES.get(Iterables.get(declared, 1, "text")));
            if (sides.size() > 1) constants.put(fields.size(), constant(sides.get(1), type));
            fields.add(new Field(declared.getFirst(), type));
        }
    }

    /// A table of things that Henge does not have.
    CatalogTable(String columns) {
        this(columns, _ -> Stream.empty());
    }

    private static Optional<Object> constant(String text, Type type) {
        return text.isEmpty()
                ? Optional.empty()
                : Optional.of(text.equals("''") ? "" : new TextInput(type, ZoneOffset.UTC).read(text));
    }

    static List<@Nullable Object> row(@Nullable Object... values) {
        return Arrays.asList(values);
    }

    List<Field> fields() {
        return fields;
    }

    Table read(String name, Relations relations) {
        return Table.of(name, fields, rows.apply(relations).map(this::complete).toList());
    }

    private List<@Nullable Object> complete(List<@Nullable Object> given) {
        List<@Nullable Object> row = new ArrayList<>(given);
        constants.forEach((position, value) -> row.add(position, value.orElse(null)));
        return row;
    }
}
