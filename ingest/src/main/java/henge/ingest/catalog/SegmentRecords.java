package henge.ingest.catalog;

import henge.query.time.Interval;
import henge.segment.Field;
import henge.segment.vector.Type;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.roaringbitmap.RoaringBitmap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/// Keeps [SegmentInfo]s in the database's `segments` table.
final class SegmentRecords {
    private static final JsonMapper JSON = JsonMapper.shared();

    private final Database database;

    SegmentRecords(Database database) {
        this.database = database;
    }

    List<SegmentInfo> used() {
        return database.query("SELECT * FROM segments WHERE unused_since IS NULL", SegmentRecords::read);
    }

    List<SegmentInfo> unused(String table) {
        return database.query(
                "SELECT * FROM segments WHERE unused_since IS NOT NULL AND table_name = ? ORDER BY chunk_start, version",
                SegmentRecords::read,
                table);
    }

    List<SegmentInfo> unusedBefore(long time) {
        return database.query("SELECT * FROM segments WHERE unused_since < ?", SegmentRecords::read, time);
    }

    List<SegmentInfo> replacedBefore(long time) {
        return database.query(
                "SELECT * FROM segments WHERE unused_since < ? AND dropped = 0", SegmentRecords::read, time);
    }

    List<String> files() {
        return database.query("SELECT file FROM segments", row -> row.getString(1));
    }

    List<String> tableNames() {
        return database.query("SELECT DISTINCT table_name FROM segments ORDER BY 1", row -> row.getString(1));
    }

    /// Zero if there is no segment, in use or not.
    long latestVersion() {
        return database.query("SELECT MAX(version) FROM segments", row -> row.getLong(1))
                .getFirst();
    }

    /// @param dropped whether it was taken out, and not replaced
    void putUnused(SegmentInfo segment, long time, boolean dropped) {
        put(segment);
        database.update(
                "UPDATE segments SET unused_since = ?, dropped = ? WHERE file = ?",
                time,
                dropped ? 1 : 0,
                segment.file());
    }

    /// Records a segment as used.
    void put(SegmentInfo segment) {
        remove(segment);
        database.update(
                "INSERT INTO segments VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL, 0, ?, ?)",
                segment.file(),
                segment.table(),
                segment.chunk().start(),
                segment.chunk().end(),
                segment.version(),
                segment.partition(),
                segment.rowCount(),
                segment.size(),
                format(segment.fields()),
                segment.metricCount(),
                serialize(segment.deleted()),
                JSON.writeValueAsString(segment.origin()),
                formatCovers(segment.covers()),
                serialize(segment.replaced()));
    }

    void putDeletions(SegmentInfo segment) {
        database.update(
                "UPDATE segments SET deleted_rows = ?, replaced_rows = ? WHERE file = ?",
                serialize(segment.deleted()),
                serialize(segment.replaced()),
                segment.file());
    }

    void remove(SegmentInfo segment) {
        database.update("DELETE FROM segments WHERE file = ?", segment.file());
    }

    private static SegmentInfo read(ResultSet row) throws SQLException {
        return new SegmentInfo(
                row.getString("file"),
                row.getString("table_name"),
                new Interval(row.getLong("chunk_start"), row.getLong("chunk_end")),
                row.getLong("version"),
                row.getInt("partition_number"),
                row.getInt("row_count"),
                row.getLong("size"),
                parse(row.getString("fields")),
                row.getInt("metric_count"),
                row.getString("origin") == null ? Origin.PLAIN : JSON.readValue(row.getString("origin"), Origin.class),
                parseCovers(row.getString("covers")),
                deserialize(row.getBytes("deleted_rows")),
                deserialize(row.getBytes("replaced_rows")));
    }

    private static String formatCovers(List<Cover> covers) {
        ArrayNode json = JSON.createArrayNode();
        for (Cover cover : covers) {
            json.addArray()
                    .add(cover.interval().start())
                    .add(cover.interval().end())
                    .add(cover.before())
                    .add(cover.file());
        }
        return json.toString();
    }

    private static List<Cover> parseCovers(String covers) {
        return JSON.readTree(covers)
                .valueStream()
                .map(cover -> new Cover(
                        new Interval(cover.path(0).asLong(), cover.path(1).asLong()),
                        cover.path(2).asLong(),
                        cover.path(3).stringValue(null)))
                .toList();
    }

    static String format(List<Field> fields) {
        ObjectNode json = JSON.createObjectNode();
        fields.forEach(field -> format(field.type(), json.putObject(field.name())));
        return json.toString();
    }

    private static void format(Type type, ObjectNode json) {
        json.put("kind", type.kind().name());
        if (type.precision() > 0) {
            json.put("precision", type.precision()).put("scale", type.scale());
        }
        if (type.element() != null) {
            format(type.element(), json.putObject("element"));
        }
    }

    static List<Field> parse(String fields) {
        return JSON.readTree(fields)
                .propertyStream()
                .map(field -> new Field(field.getKey(), parse(field.getValue())))
                .toList();
    }

    private static Type parse(JsonNode type) {
        return new Type(
                Type.Kind.valueOf(type.path("kind").asString()),
                type.has("element") ? parse(type.path("element")) : null,
                type.path("precision").asInt(0),
                type.path("scale").asInt(0));
    }

    static byte[] serialize(RoaringBitmap rows) {
        ByteBuffer bytes = ByteBuffer.allocate(rows.serializedSizeInBytes());
        rows.serialize(bytes);
        return bytes.array();
    }

    private static RoaringBitmap deserialize(byte[] bytes) {
        RoaringBitmap rows = new RoaringBitmap();
        try {
            rows.deserialize(ByteBuffer.wrap(bytes));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return rows;
    }
}
