package henge.ingest.build;

import henge.ingest.shape.Frame;
import henge.ingest.shape.FrameCodec;
import henge.segment.Field;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;

/// Frames in a temporary file, as the raw contents of their arrays. Any thread may write or read.
///
/// The file is removed from its directory as it is opened, where the system allows that, so not even a crash leaves
/// it behind. Only this process reads it, so it has no header and no version: what describes a frame stays in memory.
final class SpillFile implements Closeable {
    private final FileChannel channel;
    private final AtomicLong length = new AtomicLong();

    SpillFile(Path directory) throws IOException {
        channel = FileChannel.open(
                directory.resolve(UUID.randomUUID() + ".spill"),
                StandardOpenOption.CREATE_NEW,
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
    }

    Piece write(Frame frame) throws IOException {
        ByteBuffer buffer = FrameCodec.encode(frame);
        long position = length.getAndAdd(buffer.limit());
        while (buffer.hasRemaining()) {
            channel.write(buffer, position + buffer.position());
        }
        return new Spilled(channel, frame.fields(), frame.size(), frame.bytes(), position, buffer.limit());
    }

    private record Spilled(FileChannel channel, List<Field> fields, int rows, long bytes, long position, int length)
            implements Piece {
        @Override
        public Range load() throws IOException {
            ByteBuffer buffer = ByteBuffer.allocate(length);
            while (buffer.hasRemaining()) {
                if (channel.read(buffer, position + buffer.position()) < 0) {
                    throw new EOFException("A spill file was cut short");
                }
            }
            return new Range(FrameCodec.decode(fields, rows, buffer.flip()), 0, rows);
        }
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
