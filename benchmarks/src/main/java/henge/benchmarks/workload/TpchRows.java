package henge.benchmarks.workload;

import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.nio.file.Path;
import java.time.LocalDate;
import tools.jackson.core.JsonEncoding;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.json.JsonMapper;

/// TPC-H's tables as JSON lines, from Trino's port of its generator.
final class TpchRows {
    private static final double LINE_ITEMS_PER_SCALE = 6_000_000;
    private static final int FILES = 4;

    private TpchRows() {}

    /// @param lineItems about how many rows the largest table has
    static void write(String table, long lineItems, Path folder) {
        for (int part = 1; part <= FILES; part++) {
            write(TpchTable.getTable(table), lineItems / LINE_ITEMS_PER_SCALE, part, folder);
        }
    }

    private static <E extends TpchEntity> void write(TpchTable<E> table, double scale, int part, Path folder) {
        Path file = folder.resolve("part-%04d.json".formatted(part));
        try (JsonGenerator out =
                JsonMapper.shared().writer().withRootValueSeparator("").createGenerator(file, JsonEncoding.UTF8)) {
            for (E row : table.createGenerator(scale, part, FILES)) {
                out.writeStartObject();
                for (TpchColumn<E> column : table.getColumns())
                    write(out.writeName(column.getColumnName()), column, row);
                out.writeEndObject().writeRaw('\n');
            }
        }
    }

    private static <E extends TpchEntity> void write(JsonGenerator out, TpchColumn<E> column, E row) {
        switch (column.getType().getBase()) {
            case IDENTIFIER -> out.writeNumber(column.getIdentifier(row));
            case INTEGER -> out.writeNumber(column.getInteger(row));
            case DOUBLE -> out.writeNumber(column.getDouble(row));
            case DATE ->
                out.writeString(LocalDate.ofEpochDay(column.getDate(row)).toString());
            case VARCHAR -> out.writeString(column.getString(row));
        }
    }
}
