package henge.segment.column;

import henge.segment.MemoryBudget;
import henge.segment.vector.DecimalBuilder;
import henge.segment.vector.FlatVector;
import henge.segment.vector.LongVector;
import henge.segment.vector.ObjectVector;
import henge.segment.vector.ScaledVector;
import henge.segment.vector.Scratch;
import henge.segment.vector.TextBuilder;
import henge.segment.vector.Type;
import henge.segment.vector.Vector;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Decimals as a column of whole numbers with one scale, and beside it the scale that each was written with. Where some
/// have too many digits for that, all are text.
public final class DecimalColumn implements StoredColumn {
    private static final int AS_TEXT = -1;
    /// Not BIGINT, whose values may be listed as ids, and would then have to be looked up one by one.
    private static final Type DIGITS = Type.TIMESTAMP;

    private final Type type;
    private final int scale;
    private final StoredColumn values;
    /// How many decimals fewer each value shows. It takes no room where all are alike.
    private final PackedInts hiddenDecimals;

    DecimalColumn(Type type, int rowCount, Input in) {
        this.type = type;
        scale = in.readInt();
        values = Columns.read(scale == AS_TEXT ? Type.VARCHAR : DIGITS, rowCount, in);
        hiddenDecimals = new PackedInts(in);
    }

    static void write(Output out, FlatVector given) throws IOException {
        DecimalBuilder builder = new DecimalBuilder(MemoryBudget.unlimited());
        builder.appendAll(given);
        int[] order = IntStream.range(0, given.size()).toArray();
        if (builder.build() instanceof ScaledVector scaled) {
            out.writeInt(scaled.scale());
            Columns.write(out, DIGITS, scaled.asLongs(), order, false);
            int[] hidden = new int[scaled.scales() == null ? 0 : scaled.size()];
            Arrays.setAll(hidden, row -> scaled.isNull(row) ? 0 : scaled.scale() - scaled.scaleAt(row));
            PackedInts.write(out, hidden, hidden.length);
        } else {
            out.writeInt(AS_TEXT);
            TextBuilder texts = new TextBuilder(MemoryBudget.unlimited());
            for (int row : order) texts.append(given.get(row) instanceof BigDecimal number ? number.toString() : null);
            Columns.write(out, Type.VARCHAR, texts.build(), order, false);
            PackedInts.write(out, order, 0);
        }
    }

    @Override
    public Type type() {
        return type;
    }

    @Override
    public boolean mayHaveNulls() {
        return values.mayHaveNulls();
    }

    public int scale() {
        return scale;
    }

    /// The values times ten to the [#scale], unless they are text.
    public @Nullable NumberColumn unscaled() {
        return values instanceof NumberColumn numbers ? numbers : null;
    }

    @Override
    public Vector read(Rows rows, Scratch scratch) {
        FlatVector stored = values.read(rows, scratch.child(0)).flatten(scratch.child(1));
        if (stored instanceof LongVector longs) {
            return new ScaledVector(longs.values(), scale, scales(rows, scratch), longs.nulls(), rows.count());
        }
        @Nullable Object[] numbers = scratch.objects(rows.count());
        for (int row = 0; row < rows.count(); row++) {
            numbers[row] = stored.get(row) instanceof String text ? new BigDecimal(text) : null;
        }
        return new ObjectVector(numbers, stored.nulls(), rows.count());
    }

    private byte @Nullable [] scales(Rows rows, Scratch scratch) {
        if (hiddenDecimals.size() == 0) return null;
        int[] hidden = hiddenDecimals.read(rows, scratch);
        byte[] scales = scratch.bytes(rows.count());
        for (int row = 0; row < rows.count(); row++) scales[row] = (byte) (scale - hidden[row]);
        return scales;
    }
}
