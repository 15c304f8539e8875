package henge.server.pg;

import static henge.query.time.Timestamps.MICROS_PER_DAY;

import com.google.common.math.LongMath;
import henge.query.QueryException;
import henge.query.SqlState;
import henge.query.function.Decimals;
import henge.query.sql.catalog.PgType;
import henge.query.time.Interval;
import henge.query.time.Intervals;
import henge.query.time.TimeSpan;
import henge.segment.vector.DecimalBuilder;
import henge.segment.vector.DoubleBuilder;
import henge.segment.vector.ListBuilder;
import henge.segment.vector.LongBuilder;
import henge.segment.vector.ScaledVector;
import henge.segment.vector.Type;
import henge.segment.vector.VectorBuilder;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/// Reads values in PostgreSQL's binary formats.
final class BinaryInput {
    private BinaryInput() {}

    /// @param value all of one value, and nothing else
    static void append(PgType format, Type type, Message value, ZoneId zone, VectorBuilder out) {
        if (type.isArray()) array(format, type, value, zone, out);
        else scalar(format, type, value, zone, out);
        if (value.remaining() > 0) throw malformed(format);
    }

    private static void scalar(PgType format, Type type, Message value, ZoneId zone, VectorBuilder out) {
        if (format.length() > 0 && format != PgType.NAME && value.remaining() != format.length())
            throw malformed(format);
        switch (format) {
            case BOOL -> ((LongBuilder) out).add(value.number(1) == 0 ? 0 : 1);
            case INT2, INT4, INT8 -> ((LongBuilder) out).add(value.number(format.length()));
            case OID -> ((LongBuilder) out).add(Integer.toUnsignedLong(value.int32()));
            case FLOAT4 -> ((DoubleBuilder) out).add(Float.intBitsToFloat(value.int32()));
            case FLOAT8 -> ((DoubleBuilder) out).add(Double.longBitsToDouble(value.number(Long.BYTES)));
            case NUMERIC -> numeric(value, (DecimalBuilder) out);
            case DATE -> ((LongBuilder) out).add(time(LongMath.saturatedMultiply(value.int32(), MICROS_PER_DAY)));
            case TIMESTAMP, TIMESTAMPTZ -> ((LongBuilder) out).add(time(value.number(Long.BYTES)));
            case INTERVAL -> out.append(interval(value));
            case UUID -> out.append(new UUID(value.number(Long.BYTES), value.number(Long.BYTES)).toString());
            case TEXT, VARCHAR, BPCHAR, NAME, JSON, JSONB -> {
                if (format == PgType.JSONB && value.number(1) != BinaryOutput.JSONB_VERSION) throw malformed(format);
                int from = value.skip(value.remaining());
                WireType.readText(type, value.array(), from, value.position(), zone, out);
            }
        }
    }

    private static long time(long sinceEpoch) {
        long time = LongMath.saturatedAdd(sinceEpoch, BinaryOutput.EPOCH);
        if (Interval.ETERNITY.contains(time)) return time;
        throw SqlState.TIME_OUT_OF_RANGE.error("This time is infinite, or beyond the years that a timestamp holds");
    }

    private static String interval(Message value) {
        long micros = value.number(Long.BYTES);
        int days = value.int32();
        try {
            return Intervals.encode(new TimeSpan(value.int32(), days, micros));
        } catch (ArithmeticException _) {
            throw SqlState.TIME_OUT_OF_RANGE.error("This interval is too long");
        }
    }

    /// Groups of four digits, of which the first stands `weight` groups before the units.
    private static void numeric(Message value, DecimalBuilder out) {
        int groups = value.count16();
        int weight = (int) value.number(Short.BYTES);
        int sign = value.count16();
        int scale = value.count16();
        if ((sign != 0 && sign != BinaryOutput.NEGATIVE)
                || 4 * Math.abs(weight) > Decimals.MAX_SCALE
                || scale > Decimals.MAX_SCALE
                || groups > Decimals.MAX_SCALE) {
            throw SqlState.NUMBER_OUT_OF_RANGE.error("A NUMERIC must be finite, with at most " + Decimals.MAX_SCALE
                    + " digits on either side of its point");
        }
        int surplus = 4 * (groups - 1 - weight) - scale;
        if (groups <= 4 && surplus >= 0 && surplus <= 4) {
            long digits = 0;
            for (int i = 0; i < groups; i++) digits = 10_000 * digits + group(value);
            out.add((sign == 0 ? digits : -digits) / ScaledVector.power(surplus), scale);
            return;
        }
        BigInteger digits = BigInteger.ZERO;
        for (int i = 0; i < groups; i++)
            digits = digits.multiply(BigInteger.valueOf(10_000)).add(BigInteger.valueOf(group(value)));
        out.append(new BigDecimal(sign == 0 ? digits : digits.negate(), surplus + scale)
                .setScale(scale, RoundingMode.DOWN));
    }

    private static int group(Message value) {
        int group = value.count16();
        if (group >= 10_000) throw malformed(PgType.NUMERIC);
        return group;
    }

    private static void array(PgType declared, Type type, Message value, ZoneId zone, VectorBuilder out) {
        int dimensions = value.int32();
        value.skip(Integer.BYTES);
        PgType format = PgType.byOid(value.int32());
        if (format == null || !format.type().equals(declared.type())) throw malformed(declared);
        List<Integer> lengths = new ArrayList<>();
        Type element = type;
        for (; lengths.size() < dimensions && element.isArray(); element = element.elementType()) {
            lengths.add(value.int32());
            value.skip(Integer.BYTES);
        }
        if (dimensions == 0) ((ListBuilder) out).endList();
        else if (lengths.size() != dimensions || element.isArray() || lengths.contains(0)) throw malformed(declared);
        else elements(new WireType(format, element), lengths, value, zone, out);
    }

    private static void elements(
            WireType element, List<Integer> lengths, Message value, ZoneId zone, VectorBuilder out) {
        if (lengths.isEmpty()) {
            element.read(value, true, zone, out);
            return;
        }
        ListBuilder lists = (ListBuilder) out;
        if (lengths.getFirst() < 0) throw malformed(element.element());
        for (int i = 0; i < lengths.getFirst(); i++)
            elements(element, lengths.subList(1, lengths.size()), value, zone, lists.elements());
        lists.endList();
    }

    private static QueryException malformed(PgType format) {
        return SqlState.INVALID_BINARY.error("These bytes are not the binary form of " + format);
    }
}
