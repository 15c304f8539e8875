package henge.ingest.catalog;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import henge.ingest.shape.Frame;
import henge.ingest.shape.FrameCodec;
import henge.query.plan.Exprs;
import henge.query.schema.ColumnDefinition;
import henge.query.schema.TableDefinition;
import henge.segment.Field;
import henge.segment.Slice;
import henge.segment.column.StoredColumn;
import henge.segment.vector.ConstantVector;
import henge.segment.vector.Type;
import henge.segment.vector.Vectors;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// What the catalog records of a table besides its rows.
///
/// A *declared* table is one that CREATE TABLE made. Its columns are stored under names that never change, so that
/// ALTER TABLE touches no row. A table that tasks made has whatever columns its segments have. It gets a schema
/// only once SQL has written to it or built a view on it, and then outlives its last row.
///
/// @param id tells it from an earlier table of the same name
/// @param storedNames by a column's name
/// @param usedNames every stored name that it has ever had
/// @param earlierValues by its stored name, what an added column holds in the rows from before, as an encoded frame
public record Schema(
        String id,
        boolean declared,
        TableDefinition definition,
        Map<String, String> storedNames,
        Set<String> usedNames,
        Map<String, String> earlierValues) {

    public static Schema declare(TableDefinition definition) {
        Map<String, String> names = new HashMap<>();
        for (ColumnDefinition column : definition.columns()) {
            names.put(column.name(), column.name().equals(definition.time()) ? Slice.TIME : column.name());
        }
        return new Schema(UUID.randomUUID().toString(), true, definition, names, Set.copyOf(names.values()), Map.of());
    }

    static Schema remember(List<Field> fields) {
        return new Schema(
                UUID.randomUUID().toString(), false, TableDefinition.of(fields), Map.of(), Set.of(), Map.of());
    }

    public String storedName(String column) {
        return declared ? requireNonNull(storedNames.get(column)) : column;
    }

    /// @param value boxed: what the rows that are already stored have in the column
    public Schema adding(ColumnDefinition column, @Nullable Object value) {
        String stored = column.name();
        while (usedNames.contains(stored)) stored += "'";
        List<ColumnDefinition> columns = new ArrayList<>(definition.columns());
        columns.add(column);
        return new Schema(
                id,
                true,
                new TableDefinition(columns, definition.key(), definition.time()),
                with(storedNames, column.name(), stored),
                Set.copyOf(Sets.union(usedNames, Set.of(stored))),
                value == null ? earlierValues : with(earlierValues, stored, encode(column.type(), value)));
    }

    public Schema dropping(String column) {
        List<ColumnDefinition> columns = new ArrayList<>(definition.columns());
        columns.remove(definition.indexOf(column));
        String time = column.equals(definition.time()) ? null : definition.time();
        return new Schema(
                id,
                true,
                new TableDefinition(columns, definition.key(), time),
                with(storedNames, column, null),
                usedNames,
                with(earlierValues, storedName(column), null));
    }

    public Schema renaming(String column, String to) {
        UnaryOperator<String> rename = name -> name.equals(column) ? to : name;
        TableDefinition renamed = new TableDefinition(
                Exprs.map(definition.columns(), it -> it.named(rename.apply(it.name()))),
                Exprs.map(definition.key(), rename),
                definition.time() == null ? null : rename.apply(definition.time()));
        return new Schema(
                id,
                true,
                renamed,
                with(with(storedNames, column, null), to, storedName(column)),
                usedNames,
                earlierValues);
    }

    private static Map<String, String> with(Map<String, String> map, String key, @Nullable String value) {
        Map<String, String> changed = new HashMap<>(map);
        changed.compute(key, (_, _) -> value);
        return changed;
    }

    /// A stored slice's column, by the name that the table has for it.
    @Nullable
    StoredColumn column(Slice slice, String name) {
        String stored = !declared || name.equals(Slice.TIME) ? name : storedNames.get(name);
        StoredColumn column = stored == null ? null : slice.column(stored);
        if (column != null || stored == null || !(earlierValues.get(stored) instanceof String encoded)) return column;
        Type type = definition.columns().get(definition.indexOf(name)).type();
        Frame value = FrameCodec.decode(
                List.of(new Field(name, type)),
                1,
                ByteBuffer.wrap(Base64.getDecoder().decode(encoded)));
        return StoredColumn.of(type, new ConstantVector(value.columns().getFirst(), slice.rowCount()));
    }

    private static String encode(Type type, Object value) {
        Frame row = new Frame(List.of(new Field("", type)), List.of(Vectors.of(type, List.of(value))), 1);
        return ISO_8859_1
                .decode(Base64.getEncoder().encode(FrameCodec.encode(row)))
                .toString();
    }
}
