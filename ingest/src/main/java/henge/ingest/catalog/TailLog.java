package henge.ingest.catalog;

import com.google.common.base.Strings;
import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import henge.ingest.shape.Frame;
import henge.ingest.shape.FrameCodec;
import henge.query.plan.Exprs;
import henge.segment.column.KeyIndex;
import henge.segment.vector.FlatVector;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import net.jpountz.lz4.LZ4CompressorWithLength;
import net.jpountz.lz4.LZ4DecompressorWithLength;
import net.jpountz.lz4.LZ4Factory;
import org.roaringbitmap.RoaringBitmap;

/// Keeps small writes in the database: the rows of tails in `batches`, and in `deletions` those deletions that the
/// segments' own records do not have yet.
final class TailLog {
    private static final LZ4Factory LZ4 = LZ4Factory.fastestInstance();

    private final Database database;

    TailLog(Database database) {
        this.database = database;
    }

    /// Logs the rows that have the numbers from `from` on. A batch never spans two runs, and so is dropped whole.
    @SuppressWarnings("ByteBufferBackingArray") // The codec's buffer has an array of its own.
    void appendRows(TableVersion table, long from) {
        for (Run run : table.tail().runs()) {
            if (run.end() <= from) continue;
            int skipped = (int) Math.max(0, from - run.first());
            Frame rows = skipped == 0
                    ? run.rows()
                    : run.rows()
                            .take(IntStream.range(skipped, run.rows().size()).toArray());
            ByteBuffer bytes = FrameCodec.encode(rows);
            database.update(
                    "INSERT INTO batches VALUES (?, ?, ?, ?, ?)",
                    table.name(),
                    run.first() + skipped,
                    rows.size(),
                    SegmentRecords.format(rows.fields()),
                    new LZ4CompressorWithLength(LZ4.fastCompressor()).compress(bytes.array(), 0, bytes.limit()));
        }
    }

    /// Logs what `after` has deleted and `before` had not. Both have the same segments.
    @SuppressWarnings("ReferenceEquality") // What a write did not touch is the same object.
    void appendDeletions(TableVersion before, TableVersion after) {
        List<RowSet> sets = new ArrayList<>();
        for (int i = 0; i < after.segmentCount(); i++) {
            StoredSegment earlier = before.storedSegments().get(i);
            StoredSegment later = after.storedSegments().get(i);
            if (later != earlier)
                sets.add(after.rowSet(
                        i,
                        RoaringBitmap.andNot(
                                later.info().deleted(), earlier.info().deleted())));
        }
        for (Run run : after.tail().runs()) {
            RoaringBitmap fresh = run.deleted();
            for (Run earlier : before.tail().runs()) {
                RoaringBitmap known = run.own(new RowSet(null, earlier.first(), earlier.deleted()));
                if (!known.isEmpty()) fresh = RoaringBitmap.andNot(fresh, known);
            }
            sets.add(new RowSet(null, run.first(), fresh));
        }
        append(after.name(), sets);
    }

    /// Forgets all that the table's segments and their records now hold.
    void checkpoint(TableVersion table) {
        long from = Long.MIN_VALUE;
        for (Run run : table.tail().runs()) {
            dropBatches(table.name(), from, run.first());
            from = run.end();
        }
        dropBatches(table.name(), from, Long.MAX_VALUE);
        database.update("DELETE FROM deletions WHERE table_name = ?", table.name());
        append(table.name(), Exprs.map(table.tail().runs(), run -> new RowSet(null, run.first(), run.deleted())));
    }

    void clear(String table) {
        checkpoint(TableVersion.empty(table, null));
    }

    private void dropBatches(String table, long from, long to) {
        database.update(
                "DELETE FROM batches WHERE table_name = ? AND first_row >= ? AND first_row < ?", table, from, to);
    }

    private void append(String table, List<RowSet> sets) {
        ByteArrayDataOutput out = ByteStreams.newDataOutput();
        for (RowSet set : sets) {
            if (set.rows().isEmpty()) continue;
            out.writeUTF(Strings.nullToEmpty(set.file()));
            out.writeLong(set.first());
            out.write(SegmentRecords.serialize(set.rows()));
        }
        byte[] bytes = out.toByteArray();
        if (bytes.length > 0) database.update("INSERT INTO deletions VALUES (?, ?)", table, bytes);
    }

    /// The table as it was after its last commit.
    TableVersion replay(TableVersion stored) {
        List<Run> batches = database.query(
                "SELECT * FROM batches WHERE table_name = ? ORDER BY first_row",
                row -> run(row, stored),
                stored.name());
        Tail tail = Tail.EMPTY;
        for (Run batch : batches) tail = tail.with(batch);
        List<RowSet> deletions = new ArrayList<>();
        database.query("SELECT data FROM deletions WHERE table_name = ?", row -> row.getBytes(1), stored.name())
                .forEach(bytes -> read(bytes, deletions));
        return stored.withTail(tail).without(deletions);
    }

    private static Run run(ResultSet row, TableVersion table) throws SQLException {
        byte[] bytes = new LZ4DecompressorWithLength(LZ4.safeDecompressor()).decompress(row.getBytes("data"));
        Frame rows = FrameCodec.decode(
                SegmentRecords.parse(row.getString("fields")), row.getInt("row_count"), ByteBuffer.wrap(bytes));
        List<FlatVector> key = table.keyOf(rows);
        return Run.of(
                row.getLong("first_row"),
                rows,
                key.isEmpty() ? new long[0] : KeyIndex.entries(KeyIndex.hashes(key)),
                new RoaringBitmap());
    }

    private static void read(byte[] bytes, List<RowSet> sets) {
        try (DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes))) {
            while (in.available() > 0) {
                sets.add(new RowSet(Strings.emptyToNull(in.readUTF()), in.readLong(), new RoaringBitmap()));
                sets.getLast().rows().deserialize(in);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
