package henge.ingest.format;

import com.google.common.base.Ascii;
import henge.segment.vector.Type;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// One field's values for a block of rows, as the input wrote them. A cell that was never set is null.
///
/// A cell is a kind and a range. For a list, the range is of cells in [#elements()]; for anything else it is of bytes
/// in the block. Kinds are bytes, not an enum, so that filling a column writes no references.

public final class Cells {
    public static final byte NULL = 0;
    /// UTF-8, with any quotes and escapes already removed.
    public static final byte TEXT = 1;
    /// A number written as digits alone, of any size.
    public static final byte INTEGER = 2;
    /// A number written with a fraction or an exponent.
    public static final byte REAL = 3;
    /// The word `true` or `false`.
    public static final byte BOOLEAN = 4;

    public static final byte LIST = 5;
    /// The JSON text of an object.
    public static final byte OBJECT = 6;

    private static final int MAX_DESCRIPTION = 80;

    private final Block block;
    private byte[] kinds;
    private int[] ranges;
    private int size;
    private @Nullable Type stateType;
    private @Nullable Cells elements;

    public Cells(Block block, int expectedSize) {
        this.block = block;
        kinds = new byte[expectedSize];
        ranges = new int[2 * expectedSize];
    }

    public Block block() {
        return block;
    }

    /// One more than the last position that was set.
    public int size() {
        return size;
    }

    public byte kind(int cell) {
        return cell < size ? kinds[cell] : NULL;
    }

    public int start(int cell) {
        return ranges[2 * cell];
    }

    public int end(int cell) {
        return ranges[2 * cell + 1];
    }

    /// The elements of all this column's lists.
    public Cells elements() {
        if (elements == null) {
            elements = new Cells(block, kinds.length);
        }
        return elements;
    }

    /// Says that the texts are stored states, such as sketches, which a metric merges and does not take for values.
    public void holdStates(Type type) {
        stateType = type;
    }

    public @Nullable Type stateType() {
        return stateType;
    }

    public boolean mayHoldLists() {
        return elements != null;
    }

    /// A view in which all cells but the chosen ones are null.
    public Cells only(int[] chosen) {
        Cells view = emptyView(size);
        for (int cell : chosen) {
            if (kind(cell) != NULL) {
                view.set(cell, kind(cell), start(cell), end(cell));
            }
        }
        return view;
    }

    /// A view whose first and only cell is the given one.
    Cells single(int cell) {
        Cells view = emptyView(1);
        if (kind(cell) != NULL) {
            view.set(0, kind(cell), start(cell), end(cell));
        }
        return view;
    }

    private Cells emptyView(int expectedSize) {
        Cells view = new Cells(block, expectedSize);
        view.elements = elements;
        view.stateType = stateType;
        return view;
    }

    public void set(int cell, byte kind, int start, int end) {
        if (cell >= kinds.length) {
            kinds = Arrays.copyOf(kinds, cell + cell / 2 + 16);
            ranges = Arrays.copyOf(ranges, 2 * kinds.length);
        }
        kinds[cell] = kind;
        ranges[2 * cell] = start;
        ranges[2 * cell + 1] = end;
        size = Math.max(size, cell + 1);
    }

    /// Sets a cell to text that is not yet in the block.
    public void set(int cell, byte kind, String text) {
        int start = block.length();
        block.append(text);
        set(cell, kind, start, block.length());
    }

    public void set(int cell, long number) {
        int start = block.length();
        block.append(number);
        set(cell, INTEGER, start, block.length());
    }

    /// Forgets the cells from this position on.
    void truncate(int newSize) {
        if (newSize < size) {
            Arrays.fill(kinds, newSize, size, NULL);
            size = newSize;
        }
    }

    /// The text of a cell that is neither null nor a list.
    public String text(int cell) {
        return block.text(start(cell), end(cell));
    }

    /// A cell's value, kept short, for a message.
    public String describe(int cell) {
        String shown = switch (kind(cell)) {
            case NULL -> "null";
            case TEXT -> '"' + text(cell) + '"';
            case LIST ->
                IntStream.range(start(cell), Math.min(end(cell), start(cell) + MAX_DESCRIPTION))
                        .mapToObj(elements()::describe)
                        .collect(Collectors.joining(",", "[", "]"));
            default -> text(cell);
        };
        return Ascii.truncate(shown, MAX_DESCRIPTION, "...");
    }

    /// The value of a [#BOOLEAN] cell.
    public boolean isTrue(int cell) {
        return block.bytes()[start(cell)] == 't';
    }
}
