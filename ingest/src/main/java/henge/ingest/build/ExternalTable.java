package henge.ingest.build;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import henge.ingest.catalog.Origin;
import henge.ingest.catalog.Snapshot;
import henge.ingest.input.Input;
import henge.ingest.input.InputSources;
import henge.ingest.spec.DataSchema;
import henge.ingest.spec.Dimension;
import henge.ingest.spec.GranularitySpec;
import henge.ingest.spec.IngestionSpec;
import henge.ingest.spec.TimestampSpec;
import henge.query.QueryException;
import henge.query.druid.NativeTypes;
import henge.query.druid.Spec;
import henge.query.druid.SpecException;
import henge.query.plan.Exprs;
import henge.query.plan.Table;
import henge.query.sql.ExternalData;
import henge.query.time.Granularity;
import henge.segment.Field;
import henge.segment.Slice;
import henge.segment.vector.Type;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;

/// The input that `EXTERN` names. It is loaded into temporary segments, which the query then reads as it would any
/// table: so it may be far larger than memory, and may be joined, or read twice.
public record ExternalTable(List<Input> inputs, List<Field> fields) {
    static final TimestampSpec TIME_COLUMN =
            new TimestampSpec(Slice.TIME, "millis", TimestampSpec.MILLIS, Optional.empty());

    /// Segments need a time, so rows that have none all get the same.
    private static final TimestampSpec NO_TIME =
            new TimestampSpec("\0", "millis", TimestampSpec.MILLIS, Optional.of(0L));

    private static final String NAME = "EXTERN";

    /// Reads what [ExternalData#open] is given.
    public static ExternalTable from(
            Map<String, String> arguments, List<ExternalData.Declared> columns, InputSources sources) {
        Map<String, JsonNode> parsed = new HashMap<>();
        arguments.forEach((name, text) -> parsed.put(name, json(name, text)));
        Spec call = Spec.of(parsed);
        Spec signature = call.get("signature");
        if (signature.isPresent() != columns.isEmpty()) {
            throw QueryException.invalid(
                    "EXTERN needs its columns, either in EXTEND (name TYPE, ...) or as a signature");
        }
        List<Field> fields = signature.isPresent()
                ? Exprs.map(
                        signature.elements(),
                        column -> field(column.get("name").name(), NativeTypes.from(column.get("type"))))
                : Exprs.map(columns, column -> field(column.name(), type(column)));
        if (fields.isEmpty() || Set.copyOf(Exprs.map(fields, Field::name)).size() < fields.size()) {
            throw QueryException.invalid("EXTERN needs at least one column, and no two with the same name");
        }
        return new ExternalTable(sources.resolve(call.get("inputSource"), call.get("inputFormat")), fields);
    }

    private static JsonNode json(String argument, String text) {
        try {
            return Spec.parse(text.getBytes(UTF_8)).json();
        } catch (SpecException e) {
            throw QueryException.invalid("EXTERN's " + argument + " is wrong. " + e.getMessage());
        }
    }

    private static Type type(ExternalData.Declared column) {
        Type type = column.type();
        return type != null ? type : NativeTypes.from(Spec.of(requireNonNull(column.nativeType())));
    }

    /// A column named `__time` holds milliseconds, and is a timestamp to the query.
    private static Field field(String name, Type type) {
        if (name.equals(Slice.TIME)) {
            if (!type.equals(Type.BIGINT) && !type.equals(Type.TIMESTAMP)) {
                throw QueryException.invalid("EXTERN's column __time must be a BIGINT of milliseconds");
            }
            return new Field(name, Type.TIMESTAMP);
        }
        Type scalar = type.isArray() ? type.elementType() : type;
        if (!List.of(Type.VARCHAR, Type.BIGINT, Type.FLOAT, Type.DOUBLE, Type.JSON)
                .contains(scalar)) {
            throw QueryException.invalid("EXTERN cannot read the column '" + name + "' as " + type
                    + ". Read it as VARCHAR, BIGINT, FLOAT, DOUBLE or JSON, and convert it in the query");
        }
        return new Field(name, type);
    }

    /// The table without its rows, against which a statement can be checked.
    public Table empty() {
        return new Table(NAME, fields, List.of());
    }

    /// @param opened is given what must be closed once the table has been read
    /// @param missing is told of a declared column that no row has, in words for a message
    public Table load(long maxBadRows, Bench bench, List<Snapshot> opened, Consumer<String> missing)
            throws IOException {
        List<Dimension> dimensions = fields.stream()
                .filter(field -> !field.name().equals(Slice.TIME))
                .map(field -> new Dimension(
                        field.name(), Optional.of(field.type()), Dimension.MultiValueHandling.ARRAY, false))
                .toList();
        DataSchema schema = QueryLoad.schema(
                dimensions.size() < fields.size() ? TIME_COLUMN : NO_TIME,
                dimensions,
                List.of(),
                new GranularitySpec(Granularity.ALL, Granularity.NONE, List.of()),
                false);
        IngestionSpec spec = new IngestionSpec(NAME, schema, inputs, IngestionSpec.Mode.APPEND, maxBadRows);
        Load load = new Load(spec, bench);
        opened.add(Snapshot.ofFiles(NAME, load.run(Origin.PLAIN)));
        load.describeMissing(Exprs.map(fields, Field::name)).ifPresent(missing);
        Table loaded = opened.getLast().part(NAME, _ -> true);
        // Only the rows tell whether a column of text holds lists.
        Map<String, Field> found = Maps.uniqueIndex(loaded.fields(), Field::name);
        return new Table(NAME, Exprs.map(fields, field -> found.getOrDefault(field.name(), field)), loaded.slices());
    }
}
