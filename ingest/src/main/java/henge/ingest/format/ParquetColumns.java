package henge.ingest.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.metadata.RepetitionType;
import dev.hardwood.reader.ColumnReader;
import dev.hardwood.reader.ColumnReaders;
import dev.hardwood.reader.ParquetFileReader;
import dev.hardwood.reader.Validity;
import dev.hardwood.schema.ColumnProjection;
import dev.hardwood.schema.SchemaNode;
import dev.hardwood.schema.SchemaNode.GroupNode;
import dev.hardwood.schema.SchemaNode.PrimitiveNode;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.io.NumberOutput;

/// Reads a Parquet file a column at a time, straight into cells, where all that is wanted is plain values and lists of
/// them. The cells are those that [ParquetFile]'s objects would give, at a small part of the cost.
final class ParquetColumns {
    private static final int PART_VALUES = 50_000;

    private ParquetColumns() {}

    static boolean canRead(List<SchemaNode> columns) {
        // To a projection, a dot means a nested field.
        return !columns.isEmpty()
                && columns.stream()
                        .allMatch(
                                column -> leaf(column) != null && !column.name().contains("."));
    }

    /// The values of a plain column, or the elements of a list of such. Otherwise null.
    private static @Nullable PrimitiveNode leaf(SchemaNode column) {
        boolean isList = column instanceof GroupNode group && group.isList();
        SchemaNode values = isList ? ((GroupNode) column).getListElement() : column;
        return values instanceof PrimitiveNode leaf && leaf.repetitionType() != RepetitionType.REPEATED && isPlain(leaf)
                ? leaf
                : null;
    }

    private static boolean isPlain(PrimitiveNode leaf) {
        return switch (leaf.logicalType()) {
            case null ->
                List.of(
                                PhysicalType.BOOLEAN,
                                PhysicalType.INT32,
                                PhysicalType.INT64,
                                PhysicalType.FLOAT,
                                PhysicalType.DOUBLE)
                        .contains(leaf.type());
            case LogicalType.IntType whole -> whole.isSigned();
            case LogicalType.TimestampType _ -> leaf.type() == PhysicalType.INT64;
            case LogicalType.StringType _, LogicalType.DateType _ -> true;
            default -> false;
        };
    }

    static void read(ParquetFileReader file, List<SchemaNode> columns, Consumer<RawRows> parts) {
        ColumnProjection projection = ColumnProjection.columns(ParquetFile.names(columns));
        int batchRows = Math.ceilDiv(PART_VALUES, columns.size());
        try (ColumnReaders readers = ParquetFile.decoding(
                () -> file.buildColumnReaders(projection).batchSize(batchRows).build())) {
            while (ParquetFile.decoding(readers::nextBatch)) {
                parts.accept(ParquetFile.decoding(() -> toCells(file, columns, readers)));
            }
        }
    }

    private static RawRows toCells(ParquetFileReader file, List<SchemaNode> columns, ColumnReaders readers) {
        int size = readers.getRecordCount();
        RawRows rows = new RawRows(new Block(), size);
        rows.markHeader();
        int next = 0;
        for (SchemaNode column : ParquetFile.allColumns(file)) {
            if (rows.declare(column.name(), _ -> columns.contains(column)) instanceof Cells cells) {
                ColumnReader reader = readers.getColumnReader(next++);
                if (column instanceof GroupNode) {
                    setLists(reader, cells);
                } else {
                    setValues(reader, cells);
                }
            }
        }
        for (int row = 0; row < size; row++) {
            rows.endRow(row + 1, 0, 0);
        }
        rows.endBlock(size);
        return rows;
    }

    private static void setLists(ColumnReader reader, Cells cells) {
        setValues(reader, cells.elements());
        int[] offsets = reader.getLayerOffsets(0);
        Validity lists = reader.getLayerValidity(0);
        for (int row = 0; row < reader.getRecordCount(); row++) {
            if (lists.isNotNull(row)) {
                cells.set(row, Cells.LIST, offsets[row], offsets[row + 1]);
            }
        }
    }

    private static void setValues(ColumnReader reader, Cells cells) {
        IntConsumer setter = setter(reader, cells);
        Validity values = reader.getLeafValidity();
        for (int at = 0, count = reader.getValueCount(); at < count; at++) {
            if (values.isNull(at)) {
                cells.set(at, Cells.NULL, 0, 0);
            } else {
                setter.accept(at);
            }
        }
    }

    private static IntConsumer setter(ColumnReader reader, Cells cells) {
        LogicalType meaning = reader.getColumnSchema().logicalType();
        return switch (reader.getColumnSchema().type()) {
            case BOOLEAN -> at -> cells.set(at, Cells.BOOLEAN, Boolean.toString(reader.getBooleans()[at]));
            case INT32 -> {
                int[] values = reader.getInts();
                long factor = meaning instanceof LogicalType.DateType
                        ? Duration.ofDays(1).toMillis()
                        : 1;
                yield at -> cells.set(at, values[at] * factor);
            }
            case INT64 -> {
                long[] values = reader.getLongs();
                long divisor = meaning instanceof LogicalType.TimestampType time ? perMillisecond(time.unit()) : 1;
                yield at -> cells.set(at, Math.floorDiv(values[at], divisor));
            }
            case FLOAT -> {
                float[] values = reader.getFloats();
                yield at -> cells.set(at, Cells.REAL, NumberOutput.toString(values[at], true));
            }
            case DOUBLE -> {
                double[] values = reader.getDoubles();
                yield at -> cells.set(at, Cells.REAL, NumberOutput.toString(values[at], true));
            }
            default -> textSetter(reader.getBinaryValues(), reader.getBinaryOffsets(), reader.getValueCount(), cells);
        };
    }

    private static long perMillisecond(LogicalType.TimeUnit unit) {
        return switch (unit) {
            case MILLIS -> 1;
            case MICROS -> 1_000;
            case NANOS -> 1_000_000;
        };
    }

    private static IntConsumer textSetter(byte[] bytes, int[] offsets, int count, Cells cells) {
        int shift = cells.block().length() - offsets[0];
        cells.block().append(bytes, offsets[0], offsets[count]);
        return at -> {
            int length = offsets[at + 1] - offsets[at];
            if (Utf8.isWellFormed(bytes, offsets[at], length)) {
                cells.set(at, Cells.TEXT, offsets[at] + shift, offsets[at + 1] + shift);
            } else {
                cells.set(at, Cells.TEXT, new String(bytes, offsets[at], length, UTF_8));
            }
        };
    }
}
