package henge.segment.file;

import henge.segment.Field;
import henge.segment.column.Input;
import henge.segment.column.Output;
import henge.segment.simd.BitUnpacker;
import henge.segment.vector.Type;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32C;

/// What a segment holds, and where.
///
/// @param sortedByTime whether there is a time column that is never null and never falls
record Footer(int rowCount, boolean sortedByTime, long minTime, long maxTime, List<Entry> columns) {
    /// The bytes `HENGESEG`.
    private static final long MAGIC = 0x47455345474E4548L;

    private static final int VERSION = 2;
    private static final int HEADER_BYTES = Long.BYTES + Integer.BYTES;
    private static final int TRAILER_BYTES = 2 * Integer.BYTES;
    private static final int CHECKSUM_CHUNK_BYTES = 1 << 30;

    record Entry(Field field, long offset, long length, int checksum) {}

    static void writeHeader(Output out) throws IOException {
        out.writeLong(MAGIC);
        out.writeInt(VERSION);
        out.endSection();
    }

    void write(Output out) throws IOException {
        long start = out.position();
        out.writeInt(rowCount);
        out.writeBoolean(sortedByTime);
        out.writeLong(minTime);
        out.writeLong(maxTime);
        out.writeInt(columns.size());
        for (Entry column : columns) {
            out.writeString(column.field().name());
            writeType(out, column.field().type());
            out.writeLong(column.offset());
            out.writeLong(column.length());
            out.writeInt(column.checksum());
        }
        out.writeBytes(new byte[BitUnpacker.OVERRUN_BYTES], 0, BitUnpacker.OVERRUN_BYTES);
        int length = Math.toIntExact(out.position() - start);
        int checksum = out.endSection();
        out.writeInt(length);
        out.writeInt(checksum);
        out.endSection();
    }

    static Footer read(Path path, MemorySegment file) {
        checkHeader(path, file);
        long end = file.byteSize() - TRAILER_BYTES;
        Input trailer = new Input(file, end);
        int length = trailer.readInt();
        if (length <= 0 || length > end - HEADER_BYTES || checksum(file, end - length, length) != trailer.readInt()) {
            throw new CorruptSegmentException(path, "is damaged or cut short: its footer fails its checksum");
        }
        Input in = new Input(file, end - length);
        Footer footer = new Footer(in.readInt(), in.readBoolean(), in.readLong(), in.readLong(), new ArrayList<>());
        for (int left = in.readInt(); left > 0; left--) {
            Field field = new Field(in.readString(), readType(in));
            footer.columns.add(new Entry(field, in.readLong(), in.readLong(), in.readInt()));
        }
        return footer;
    }

    private static void checkHeader(Path path, MemorySegment file) {
        Input header = new Input(file, 0);
        if (file.byteSize() < HEADER_BYTES + TRAILER_BYTES || header.readLong() != MAGIC) {
            throw new CorruptSegmentException(path, "is damaged, or is not a segment");
        }
        int version = header.readInt();
        if (version != VERSION) {
            throw new CorruptSegmentException(
                    path,
                    "has format version " + version + ", and this release reads version " + VERSION
                            + (version < VERSION ? ". Load its table again" : ". Use a newer release"));
        }
    }

    static int checksum(MemorySegment file, long offset, long length) {
        CRC32C checksum = new CRC32C();
        for (long done = 0; done < length; done += CHECKSUM_CHUNK_BYTES) {
            checksum.update(file.asSlice(offset + done, Math.min(CHECKSUM_CHUNK_BYTES, length - done))
                    .asByteBuffer());
        }
        return (int) checksum.getValue();
    }

    private static void writeType(Output out, Type type) throws IOException {
        out.writeString(type.kind().name());
        out.writeByte(type.precision());
        out.writeByte(type.scale());
        if (type.element() != null) writeType(out, type.element());
    }

    private static Type readType(Input in) {
        Type.Kind kind = Type.Kind.valueOf(in.readString());
        int precision = in.readByte();
        int scale = in.readByte();
        boolean isList = kind == Type.Kind.ARRAY || kind == Type.Kind.MULTI;
        return new Type(kind, isList ? readType(in) : null, precision, scale);
    }
}
