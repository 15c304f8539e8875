package henge.ingest.format;

import dev.hardwood.reader.ParquetFileReader;
import dev.hardwood.schema.SchemaNode;
import henge.query.druid.Spec;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/// The `parquet` format. A row's number stands for its line, and times are milliseconds since 1970.
record Parquet(ParquetFile reader, Flattening flattening) implements InputFormat {
    /// A part ends at about so many values, which keeps wide rows from filling memory.
    private static final int PART_VALUES = 20_000;

    static Parquet from(Spec format) {
        format.allowOnly("type", "flattenSpec", "binaryAsString");
        ParquetFile reader = new ParquetFile(
                format.get("binaryAsString").flag(false),
                time -> JsonNodeFactory.instance.numberNode(time.toEpochMilli()));
        return new Parquet(reader, Flattening.from(format.get("flattenSpec")));
    }

    @Override
    public boolean offers(String field, boolean onlyNulls) {
        return flattening.offers(field, onlyNulls);
    }

    @Override
    public void split(InputStream file, Predicate<String> wanted, Consumer<Supplier<RawRows>> parts)
            throws IOException {
        // A picked field may look into any column.
        boolean picks = !flattening.fields().isEmpty();
        ParquetFile.open(file, picks ? _ -> true : wanted, (opened, columns) -> {
            if (!picks && ParquetColumns.canRead(columns)) {
                ParquetColumns.read(opened, columns, rows -> parts.accept(() -> rows));
            } else {
                splitObjects(opened, columns, wanted, parts);
            }
        });
    }

    private void splitObjects(
            ParquetFileReader file,
            List<SchemaNode> columns,
            Predicate<String> wanted,
            Consumer<Supplier<RawRows>> parts) {
        List<ObjectNode> pending = new ArrayList<>();
        Runnable flush = () -> {
            List<ObjectNode> part = List.copyOf(pending);
            pending.clear();
            parts.accept(() -> toCells(part, wanted));
        };
        reader.read(file, columns, row -> {
            pending.add(row);
            if (pending.size() * row.size() >= PART_VALUES) {
                flush.run();
            }
        });
        if (!pending.isEmpty()) {
            flush.run();
        }
    }

    private RawRows toCells(List<ObjectNode> objects, Predicate<String> wanted) {
        RawRows rows = new RawRows(new Block(), objects.size());
        rows.markHeader();
        for (int index = 0; index < objects.size(); index++) {
            flattening.addRow(objects.get(index), rows, wanted, index + 1, 0, 0);
        }
        rows.endBlock(objects.size());
        return rows;
    }
}
