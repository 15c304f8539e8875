package henge.ingest.build;

import static java.util.Objects.requireNonNull;

import henge.ingest.shape.Concatenation;
import henge.ingest.shape.Frame;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/// Collects rows under keys, such as time chunks, in the order they come. One thread adds to it.
///
/// Frames are gathered into lots. A lot stays in memory, as it is, if the workshop has room. If not, a worker writes it
/// to a file, a key at a time, so that however the input is shuffled, a key's rows come back in a few large reads.
final class RowBuffer<K> implements Closeable {
    /// What it costs to note where a key's rows are, which counts when each of a frame's rows has another key.
    private static final int RANGE_BYTES = 32;

    private final Workshop workshop;
    private final Map<K, List<Piece>> pieces = new LinkedHashMap<>();
    private final Jobs<Map<K, Piece>> spills;
    private final List<Room> rooms = new ArrayList<>();
    private final Map<K, List<Room>> roomsOfKey = new HashMap<>();
    private Map<K, List<Piece.Range>> lot = new LinkedHashMap<>();
    private long lotBytes;
    private Set<K> previousKeys = Set.of();
    private List<K> quietKeys = List.of();
    private @Nullable SpillFile file;

    /// The memory of one lot. Its keys share its frames, so it is free only when the last of them has left.
    private final class Room {
        private final AtomicInteger kilobytes;
        private final AtomicInteger keys;

        Room(int kilobytes, int keys) {
            this.kilobytes = new AtomicInteger(kilobytes);
            this.keys = new AtomicInteger(keys);
        }

        void leave() {
            if (keys.decrementAndGet() == 0) {
                free();
            }
        }

        void free() {
            workshop.bufferRoom().release(kilobytes.getAndSet(0));
        }
    }

    RowBuffer(Workshop workshop) {
        this.workshop = workshop;
        spills = workshop.jobs(2, spilled -> spilled.forEach(this::append));
    }

    /// @param starts key `i` has the frame's rows from `starts[i]` up to `starts[i + 1]`
    void add(Frame frame, List<K> keys, int[] starts) {
        for (int index = 0; index < keys.size(); index++) {
            if (starts[index] < starts[index + 1]) {
                Piece.Range range = new Piece.Range(frame, starts[index], starts[index + 1]);
                lot.computeIfAbsent(keys.get(index), _ -> new ArrayList<>()).add(range);
                lotBytes += RANGE_BYTES;
            }
        }
        lotBytes += frame.bytes();
        if (lotBytes >= workshop.lotBytes()) {
            endLot();
        }
    }

    /// The keys that have just gone a whole lot without rows. Each is told once, until it has had rows again.
    List<K> newlyQuiet() {
        List<K> keys = quietKeys;
        quietKeys = List.of();
        return keys;
    }

    /// The rows of a key that is quiet.
    List<Piece> peek(K key) {
        spills.finish();
        return requireNonNull(pieces.get(key));
    }

    /// Takes out the rows of a key that is quiet, and returns what to run, on any thread, once they are not needed.
    Runnable remove(K key) {
        pieces.remove(key);
        List<Room> used = Objects.requireNonNullElse(roomsOfKey.remove(key), List.of());
        return () -> used.forEach(Room::leave);
    }

    /// All that is left. The pieces can be loaded until this buffer is closed.
    Map<K, List<Piece>> finish() {
        keepLot();
        return pieces;
    }

    private void endLot() {
        quietKeys = previousKeys.stream().filter(key -> !lot.containsKey(key)).toList();
        previousKeys = new LinkedHashSet<>(lot.keySet());
        int kilobytes = Workshop.kilobytes(lotBytes);
        if (workshop.bufferRoom().tryAcquire(kilobytes)) {
            Room room = new Room(kilobytes, lot.size());
            rooms.add(room);
            lot.keySet()
                    .forEach(key -> roomsOfKey
                            .computeIfAbsent(key, _ -> new ArrayList<>())
                            .add(room));
            keepLot();
        } else {
            spillLot();
        }
    }

    private void keepLot() {
        spills.finish();
        takeLot().forEach((key, ranges) -> ranges.forEach(range -> append(key, range)));
    }

    private void spillLot() {
        SpillFile target = spillFile();
        Map<K, List<Piece.Range>> full = takeLot();
        spills.submit(() -> {
            Map<K, Piece> spilled = new LinkedHashMap<>();
            for (Map.Entry<K, List<Piece.Range>> entry : full.entrySet()) {
                spilled.put(entry.getKey(), target.write(Concatenation.of(entry.getValue())));
            }
            return spilled;
        });
    }

    private SpillFile spillFile() {
        try {
            file = file != null ? file : new SpillFile(workshop.spillDirectory());
            return file;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Map<K, List<Piece.Range>> takeLot() {
        Map<K, List<Piece.Range>> taken = lot;
        lot = new LinkedHashMap<>();
        lotBytes = 0;
        return taken;
    }

    private void append(K key, Piece piece) {
        pieces.computeIfAbsent(key, _ -> new ArrayList<>()).add(piece);
    }

    @Override
    public void close() throws IOException {
        spills.close();
        rooms.forEach(Room::free);
        if (file != null) {
            file.close();
        }
    }
}
