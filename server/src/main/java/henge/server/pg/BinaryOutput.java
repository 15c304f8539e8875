package henge.server.pg;

import static henge.query.time.Timestamps.MICROS_PER_DAY;
import static java.nio.charset.StandardCharsets.UTF_8;

import henge.query.SqlState;
import henge.query.function.postgres.StrictCasts;
import henge.query.function.postgres.TextOutput;
import henge.query.sql.catalog.PgType;
import henge.query.time.Intervals;
import henge.query.time.TimeSpan;
import henge.query.time.Timestamps;
import henge.segment.vector.Type;
import io.netty.buffer.ByteBuf;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Writes values in PostgreSQL's binary formats.
record BinaryOutput(ByteBuf out, ZoneId zone) {
    /// Times count from here.
    static final long EPOCH = Timestamps.parse("2000-01-01");

    static final int NEGATIVE = 0x4000;
    static final int JSONB_VERSION = 1;
    private static final BigInteger GROUP = BigInteger.valueOf(10_000);

    /// Writes a boxed value after its length.
    void write(Type type, int size, @Nullable Object value) {
        int start = out.writerIndex();
        out.writeInt(-1);
        if (value == null) return;
        if (type.isArray()) array(type, size, (List<?>) value);
        else scalar(type, size, value);
        out.setInt(start, out.writerIndex() - start - Integer.BYTES);
    }

    private void scalar(Type type, int size, Object value) {
        switch (PgType.of(type, size)) {
            case BOOL -> out.writeBoolean(!value.equals(0L));
            case INT2 -> out.writeShort((int) checked((Long) value, size));
            case INT4 -> out.writeInt((int) checked((Long) value, size));
            case INT8 -> out.writeLong((Long) value);
            case FLOAT4 -> out.writeFloat(((Double) value).floatValue());
            case FLOAT8 -> out.writeDouble((Double) value);
            case NUMERIC -> numeric((BigDecimal) value);
            case DATE -> {
                long midnight = type.isLocal() ? (Long) value : Timestamps.toWallClock((Long) value, zone);
                out.writeInt((int) Math.floorDiv(midnight - EPOCH, MICROS_PER_DAY));
            }
            case TIMESTAMP, TIMESTAMPTZ -> out.writeLong((Long) value - EPOCH);
            case INTERVAL -> {
                TimeSpan span = Intervals.decode((String) value);
                out.writeLong(span.micros())
                        .writeInt((int) checked(span.days(), Integer.BYTES))
                        .writeInt((int) checked(span.months(), Integer.BYTES));
            }
            case JSONB -> out.writeByte(JSONB_VERSION).writeCharSequence(TextOutput.write(type, value, zone), UTF_8);
            default -> out.writeCharSequence(TextOutput.write(type, value, zone), UTF_8);
        }
    }

    /// Whole numbers are computed in 64 bits, so a result may not fit the type that PostgreSQL gives it.
    static long checked(long whole, int size) {
        if (size == 0 || StrictCasts.fits(whole, size)) return whole;
        throw StrictCasts.outOfRange(whole, size);
    }

    private void numeric(BigDecimal value) {
        int scale = Math.max(0, value.scale());
        int fractionGroups = Math.ceilDiv(scale, 4);
        Deque<Integer> groups = new ArrayDeque<>();
        int weight = -fractionGroups - 1;
        for (BigInteger rest = value.abs().setScale(4 * fractionGroups).unscaledValue(); rest.signum() > 0; weight++) {
            BigInteger[] parts = rest.divideAndRemainder(GROUP);
            if (parts[1].signum() > 0 || !groups.isEmpty()) groups.addFirst(parts[1].intValue());
            rest = parts[0];
        }
        out.writeShort(groups.size())
                .writeShort(groups.isEmpty() ? 0 : weight)
                .writeShort(value.signum() < 0 ? NEGATIVE : 0)
                .writeShort(scale);
        groups.forEach(out::writeShort);
    }

    private void array(Type type, int size, List<?> list) {
        List<Integer> lengths = new ArrayList<>(List.of(list.size()));
        List<?> level = list;
        Type element = type.elementType();
        for (; element.isArray() && !level.isEmpty(); element = element.elementType()) {
            List<@Nullable Object> inner = new ArrayList<>();
            int length = level.getFirst() instanceof List<?> first ? first.size() : -1;
            for (Object row : level) {
                if (!(row instanceof List<?> cells) || cells.size() != length) {
                    throw SqlState.DATA_EXCEPTION.error("In binary form, the rows of an array must have one length");
                }
                inner.addAll(cells);
            }
            lengths.add(length);
            level = inner;
        }
        if (level.isEmpty()) lengths.clear();
        out.writeInt(lengths.size())
                .writeInt(level.stream().anyMatch(Objects::isNull) ? 1 : 0)
                .writeInt(PgType.of(type, size).oid());
        lengths.forEach(length -> out.writeInt(length).writeInt(1));
        for (Object value : level) write(element, size, value);
    }
}
