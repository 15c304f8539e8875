package henge.ingest.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Throwables;
import dev.hardwood.InputFile;
import dev.hardwood.metadata.CompressionCodec;
import dev.hardwood.metadata.LogicalType;
import dev.hardwood.reader.ParquetFileReader;
import dev.hardwood.reader.RowReader;
import dev.hardwood.row.PqList;
import dev.hardwood.row.PqMap;
import dev.hardwood.row.StructAccessor;
import dev.hardwood.schema.ColumnProjection;
import dev.hardwood.schema.SchemaNode;
import dev.hardwood.schema.SchemaNode.GroupNode;
import dev.hardwood.schema.SchemaNode.PrimitiveNode;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/// Reads the rows of a Parquet file as JSON objects.
///
/// @param binaryAsString whether bytes of no stated type are UTF-8 text; if not, they are given in Base64
/// @param times how to give a timestamp or a date. One that has no zone is in UTC.
public record ParquetFile(boolean binaryAsString, Function<Instant, JsonNode> times) {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    public void read(InputStream stream, Predicate<String> wanted, Consumer<ObjectNode> rows) throws IOException {
        open(stream, wanted, (file, columns) -> read(file, columns, rows));
    }

    /// Gives `reader` the file and its wanted columns. A file is read from its end, so the stream is first copied to a
    /// temporary file.
    static void open(
            InputStream stream, Predicate<String> wanted, BiConsumer<ParquetFileReader, List<SchemaNode>> reader)
            throws IOException {
        Path copy = Files.createTempFile("henge-", ".parquet");
        try {
            try (OutputStream out = Files.newOutputStream(copy)) {
                stream.transferTo(out);
            }
            try (ParquetFileReader file = open(copy)) {
                List<SchemaNode> columns = allColumns(file).stream()
                        .filter(column -> wanted.test(column.name()))
                        .toList();
                checkDistinct(names(columns));
                checkCodecs(file);
                reader.accept(file, columns);
            }
        } finally {
            Files.delete(copy);
        }
    }

    private static ParquetFileReader open(Path file) {
        return decoding(() -> ParquetFileReader.open(InputFile.of(file)));
    }

    static List<SchemaNode> allColumns(ParquetFileReader file) {
        return file.getFileSchema().getRootNode().children();
    }

    static String[] names(List<SchemaNode> columns) {
        return columns.stream().map(SchemaNode::name).toArray(String[]::new);
    }

    void read(ParquetFileReader file, List<SchemaNode> columns, Consumer<ObjectNode> rows) {
        List<SchemaNode> all = allColumns(file);
        String[] names = names(columns);
        // To a projection, a dot means a nested field.
        ColumnProjection projection = names.length == 0 || Stream.of(names).anyMatch(name -> name.contains("."))
                ? ColumnProjection.all()
                : ColumnProjection.columns(names);
        try (RowReader reader =
                decoding(() -> file.buildRowReader().projection(projection).build())) {
            while (decoding(reader::hasNext)) {
                ObjectNode row = decoding(() -> {
                    reader.next();
                    return struct(reader, columns);
                });
                all.forEach(column -> row.putIfAbsent(column.name(), NODES.nullNode()));
                rows.accept(row);
            }
        }
    }

    /// Values are fetched by name, so a second column of one name would be lost.
    private static void checkDistinct(String[] names) {
        Set<String> seen = new HashSet<>();
        for (String name : names) {
            if (!seen.add(name)) {
                throw new InputException("it has two columns named [" + name + "]");
            }
        }
    }

    /// The library would ask the user to add a dependency.
    private static void checkCodecs(ParquetFileReader file) {
        boolean unsupported = file.getFileMetaData().rowGroups().stream()
                .flatMap(group -> group.columns().stream())
                .anyMatch(column -> column.metaData().codec() == CompressionCodec.BROTLI);
        if (unsupported) {
            throw new InputException("it is compressed with Brotli. Write it with Snappy, zstd, gzip or LZ4");
        }
    }

    /// The library meets a damaged file with exceptions of many kinds.
    static <T> T decoding(Callable<T> step) {
        try {
            return step.call();
        } catch (Exception e) {
            throw new InputException("it is not Parquet that can be read: "
                    + Throwables.getRootCause(e).getMessage());
        }
    }

    private ObjectNode struct(StructAccessor struct, List<SchemaNode> fields) {
        ObjectNode object = NODES.objectNode();
        fields.forEach(field -> object.set(field.name(), value(struct.getValue(field.name()), field)));
        return object;
    }

    private JsonNode value(@Nullable Object value, SchemaNode type) {
        return switch (value) {
            case null -> NODES.nullNode();
            case StructAccessor struct -> struct(struct, ((GroupNode) type).children());
            case PqList list -> {
                SchemaNode element = type instanceof GroupNode group && group.isList() ? group.getListElement() : type;
                ArrayNode array = NODES.arrayNode();
                list.values().forEach(item -> array.add(value(item, element)));
                yield array;
            }
            case PqMap map -> map(map, (GroupNode) type);
            default ->
                scalar(value, type instanceof PrimitiveNode primitive ? primitive.logicalType() : null, type.name());
        };
    }

    private ObjectNode map(PqMap map, GroupNode type) {
        ObjectNode object = NODES.objectNode();
        for (PqMap.Entry entry : map.getEntries()) {
            object.set(value(entry.getKey(), type.getMapKey()).asString(), value(entry.getValue(), type.getMapValue()));
        }
        return object;
    }

    /// A number with a fraction is taken for a double from here on, so one that has too many digits for that is text.
    private static JsonNode decimal(BigDecimal number) {
        if (number.scale() <= 0) {
            return NODES.numberNode(number.toBigInteger());
        }
        double nearest = number.doubleValue();
        boolean fits = Double.isFinite(nearest) && BigDecimal.valueOf(nearest).compareTo(number) == 0;
        return fits ? NODES.numberNode(number) : NODES.stringNode(number.toPlainString());
    }

    private JsonNode scalar(Object value, @Nullable LogicalType type, String column) {
        boolean unsigned = type instanceof LogicalType.IntType whole && !whole.isSigned();
        return switch (value) {
            case String text ->
                type instanceof LogicalType.JsonType ? JsonMapper.shared().readTree(text) : NODES.stringNode(text);
            case Boolean truth -> NODES.booleanNode(truth);
            case Byte number -> NODES.numberNode(unsigned ? Byte.toUnsignedLong(number) : number.longValue());
            case Short number -> NODES.numberNode(unsigned ? Short.toUnsignedLong(number) : number.longValue());
            case Integer number -> NODES.numberNode(unsigned ? Integer.toUnsignedLong(number) : number.longValue());
            case Long number ->
                unsigned ? NODES.numberNode(new BigInteger(Long.toUnsignedString(number))) : NODES.numberNode(number);
            case Float number -> NODES.numberNode(number);
            case Double number -> NODES.numberNode(number);
            case BigDecimal number -> decimal(number);
            case Instant time -> times.apply(time);
            case LocalDateTime time -> times.apply(time.toInstant(ZoneOffset.UTC));
            case LocalDate date -> times.apply(date.atStartOfDay().toInstant(ZoneOffset.UTC));
            case LocalTime _, UUID _ -> NODES.stringNode(value.toString());
            case byte[] bytes ->
                NODES.stringNode(
                        binaryAsString || type instanceof LogicalType.EnumType
                                ? new String(bytes, UTF_8)
                                : Base64.getEncoder().encodeToString(bytes));
            default ->
                throw new InputException(
                        "the column [" + column + "] is an interval or a variant, which is not supported");
        };
    }
}
