package henge.segment.file;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import henge.segment.Field;
import henge.segment.Slice;
import henge.segment.SliceView;
import henge.segment.column.Columns;
import henge.segment.column.Input;
import henge.segment.column.StoredColumn;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/// A mapped segment file. Each column's checksum is verified before its first use.
///
/// The mapping is reference-counted: [#open] gives the first reference, [#retain] another, and [#close] gives one
/// back. So a query outlives the drop of its table.
public final class Segment implements Slice, AutoCloseable {
    private final Path path;
    private final Arena arena;
    private final MemorySegment file;
    private final Footer footer;
    private final Map<String, Supplier<StoredColumn>> columns = new HashMap<>();
    private final AtomicInteger references = new AtomicInteger(1);

    private Segment(Path path, Arena arena, MemorySegment file) {
        this.path = path;
        this.arena = arena;
        this.file = file;
        this.footer = Footer.read(path, file);
        for (Footer.Entry entry : footer.columns()) {
            columns.put(entry.field().name(), Suppliers.memoize(() -> load(entry)));
        }
    }

    /// @throws CorruptSegmentException if the header or footer is damaged
    public static Segment open(Path path) throws IOException {
        Arena arena = Arena.ofShared();
        try {
            return map(path, arena);
        } catch (IOException | RuntimeException failure) {
            arena.close();
            throw failure;
        }
    }

    /// Verifies every column at once. The segment is not to be closed: it is unmapped when nothing refers to it.
    public static Segment openVerified(Path path) throws IOException {
        Segment segment = map(path, Arena.ofAuto());
        segment.columns.values().forEach(column -> requireNonNull(column.get()));
        return segment;
    }

    private static Segment map(Path path, Arena arena) throws IOException {
        try (FileChannel channel = FileChannel.open(path)) {
            return new Segment(path, arena, channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size(), arena));
        }
    }

    private StoredColumn load(Footer.Entry entry) {
        if (Footer.checksum(file, entry.offset(), entry.length()) != entry.checksum()) {
            throw new CorruptSegmentException(
                    path, "is damaged: column " + entry.field().name() + " fails its checksum");
        }
        return Columns.read(entry.field().type(), rowCount(), new Input(file, entry.offset()));
    }

    public Path path() {
        return path;
    }

    public long sizeInBytes() {
        return file.byteSize();
    }

    public List<Field> fields() {
        return footer.columns().stream().map(Footer.Entry::field).toList();
    }

    @Override
    public int rowCount() {
        return footer.rowCount();
    }

    /// @throws CorruptSegmentException if the column is damaged
    @Override
    public @Nullable StoredColumn column(String name) {
        Supplier<StoredColumn> column = columns.get(name);
        return column == null ? null : column.get();
    }

    @Override
    public boolean isSortedByTime() {
        return footer.sortedByTime();
    }

    @Override
    public long minTime() {
        return footer.minTime();
    }

    @Override
    public long maxTime() {
        return footer.maxTime();
    }

    /// This segment less some rows. The bitmap must not change afterwards.
    public Slice without(RoaringBitmap deleted) {
        return deleted.isEmpty() ? this : new SliceView(this, this::column, deleted);
    }

    /// Takes another reference. The caller must hold one.
    public void retain() {
        checkState(references.getAndIncrement() > 0, "%s is closed", path);
    }

    @Override
    public void close() {
        if (references.decrementAndGet() == 0) arena.close();
    }
}
