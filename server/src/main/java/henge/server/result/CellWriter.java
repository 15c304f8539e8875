package henge.server.result;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import henge.query.time.Intervals;
import henge.query.time.Timestamps;
import henge.segment.vector.DoubleVector;
import henge.segment.vector.FlatVector;
import henge.segment.vector.ListVector;
import henge.segment.vector.LongVector;
import henge.segment.vector.TextVector;
import henge.segment.vector.Type;
import java.math.BigDecimal;
import java.time.ZoneId;

/// Writes single values, as JSON or as CSV.
final class CellWriter {
    private static final byte[] NULL = "null".getBytes(US_ASCII);
    private static final byte[] TRUE = "true".getBytes(US_ASCII);
    private static final byte[] FALSE = "false".getBytes(US_ASCII);

    private final Bytes out;
    private final ZoneId zone;
    private final boolean csv;
    private final boolean stringifyArrays;
    /// A list's JSON, on its way into a string.
    private final Bytes listText = new Bytes();

    CellWriter(Bytes out, ResultOptions options) {
        this.out = out;
        zone = options.zone();
        csv = options.format() == ResultFormat.CSV;
        stringifyArrays = options.stringifyArrays() || csv;
    }

    /// @param values flat all the way down
    void write(Type type, FlatVector values, int row) {
        if (values.isNull(row)) {
            if (!csv) {
                out.put(NULL);
            }
            return;
        }
        switch (type.kind()) {
            case VARCHAR, JSON, TIMED_BIGINT, TIMED_FLOAT, TIMED_DOUBLE, TIMED_VARCHAR -> {
                TextVector text = (TextVector) values;
                writeText(text.bytes(), text.offsets()[row], text.offsets()[row + 1]);
            }
            // Like any value without a SQL type, a sketch is given as its JSON, which is a string.
            case HLL_SKETCH, HYPER_UNIQUE, THETA_SKETCH, QUANTILES_SKETCH -> writeText("\"" + values.get(row) + "\"");
            case INTERVAL -> writeText(interval(values, row));
            // Druid's clients know only instants, so a local time is given as the one at which their clock shows it.
            case TIMESTAMP, DATE, LOCAL_TIMESTAMP, LOCAL_DATE -> {
                long time = ((LongVector) values).values()[row];
                quote();
                out.putTime(type.isLocal() ? Timestamps.fromWallClock(time, zone) : time, zone);
                quote();
            }
            case ARRAY, MULTI -> writeList(type, (ListVector) values, row);
            default -> writeNumber(type, values, row, out, !csv);
        }
    }

    private static String interval(FlatVector values, int row) {
        return Intervals.format(Intervals.decode((String) requireNonNull(values.get(row))));
    }

    void writeText(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        writeText(bytes, 0, bytes.length);
    }

    private void writeText(byte[] bytes, int from, int to) {
        if (csv) {
            out.putCsvField(bytes, from, to);
        } else {
            out.putJsonString(bytes, from, to, true);
        }
    }

    private void quote() {
        if (!csv) {
            out.put('"');
        }
    }

    /// A multi-value cell of one value is that value. Any other is JSON in a string, whatever is asked of arrays.
    private void writeList(Type type, ListVector lists, int row) {
        if (type.isMulti() && lists.length(row) == 1) {
            write(type.elementType(), (FlatVector) lists.elements(), lists.offsets()[row]);
        } else if (type.isMulti() || stringifyArrays) {
            listText.clear();
            writeNested(type, lists, row, listText, false);
            writeText(listText.array(), 0, listText.length());
        } else {
            writeNested(type, lists, row, out, true);
        }
    }

    /// Writes a value as a native query gives it: as its own JSON, and a cell of one value as that value.
    static void writeNative(Type type, FlatVector values, int row, Bytes target) {
        if (values instanceof ListVector lists && type.isMulti() && lists.length(row) == 1) {
            writeNested(type.elementType(), (FlatVector) lists.elements(), lists.offsets()[row], target, true);
        } else {
            writeNested(type, values, row, target, true);
        }
    }

    /// Writes a list, or something in one, as JSON. There a time is a number of milliseconds.
    private static void writeNested(Type type, FlatVector values, int row, Bytes target, boolean outermost) {
        if (values.isNull(row)) {
            target.put(NULL);
        } else if (values instanceof ListVector lists) {
            target.put('[');
            for (int element = lists.offsets()[row]; element < lists.offsets()[row + 1]; element++) {
                if (element > lists.offsets()[row]) {
                    target.put(',');
                }
                writeNested(type.elementType(), (FlatVector) lists.elements(), element, target, outermost);
            }
            target.put(']');
        } else if (type.kind() == Type.Kind.INTERVAL) {
            target.put('"' + interval(values, row) + '"');
        } else if (values instanceof TextVector text && type.kind() != Type.Kind.VARCHAR && !type.isSketch()) {
            target.put(text.bytes(), text.offsets()[row], text.offsets()[row + 1]);
        } else if (values instanceof TextVector text) {
            target.putJsonString(text.bytes(), text.offsets()[row], text.offsets()[row + 1], outermost);
        } else {
            writeNumber(type, values, row, target, true);
        }
    }

    private static void writeNumber(Type type, FlatVector values, int row, Bytes target, boolean json) {
        switch (type.kind()) {
            case BOOLEAN -> target.put(((LongVector) values).values()[row] != 0 ? TRUE : FALSE);
            case TIMESTAMP, DATE, LOCAL_TIMESTAMP, LOCAL_DATE ->
                target.putLong(Timestamps.toMillis(((LongVector) values).values()[row]));
            case DECIMAL -> target.put(((BigDecimal) requireNonNull(values.get(row))).toPlainString());
            case FLOAT, DOUBLE -> {
                double value = ((DoubleVector) values).values()[row];
                String text = type.kind() == Type.Kind.FLOAT ? Float.toString((float) value) : Double.toString(value);
                // JSON has no number for infinity or NaN.
                target.put(json && !Double.isFinite(value) ? '"' + text + '"' : text);
            }
            default -> target.putLong(((LongVector) values).values()[row]);
        }
    }
}
