package henge.server.result;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import henge.query.druid.NativeTypes;
import henge.query.druid.query.NativeQuery;
import henge.query.plan.Column;
import henge.query.time.Interval;
import henge.query.time.Timestamps;
import henge.segment.vector.Batch;
import henge.segment.vector.FlatVector;
import henge.segment.vector.Scratch;
import henge.segment.vector.Vectors;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/// Writes a native query's rows in the shape that its type has.
public final class NativeWriter {
    /// How Druid writes the start of all time, which lies beyond what a timestamp here can hold.
    private static final String START_OF_TIME = "-146136543-09-08T08:23:32.096Z";

    private static final long START_OF_TIME_MILLIS = Long.MIN_VALUE / 2;

    private final NativeQuery.Shape shape;
    private final List<Column> columns;
    private final int firstValue;
    private final boolean timesInMillis;
    private final ResultWriter.Sink sink;
    private final Bytes out = new Bytes();
    /// What comes before each value in a row: a comma, and in an object its key.
    private final byte[][] prefixes;

    private final boolean objects;
    private final String batchHead;
    private final Scratch scratch = new Scratch();
    private final Deque<Long> unwrittenBuckets = new ArrayDeque<>();
    private boolean needsComma;
    private @Nullable Long openList;

    public NativeWriter(NativeQuery query, ResultWriter.Sink sink) {
        this.sink = sink;
        shape = query.shape();
        timesInMillis = query.timesInMillis();
        columns = query.plan().output();
        firstValue = columns.size() - query.names().size();
        objects = !(shape instanceof NativeQuery.Arrays || shape.equals(new NativeQuery.Batches(true)));
        prefixes = new byte[query.names().size()][];
        Arrays.setAll(
                prefixes,
                i -> ((i == 0 ? "" : ",") + (objects ? json(query.names().get(i)) + ":" : ""))
                        .getBytes(StandardCharsets.UTF_8));
        if (shape instanceof NativeQuery.Lists lists) unwrittenBuckets.addAll(lists.buckets());
        batchHead = shape instanceof NativeQuery.Batches ? batchHead(query) : "";
        out.put('[');
    }

    /// Some clients read only a scan's first batch, so there is never a second.
    private static String batchHead(NativeQuery query) {
        List<Map<String, String>> signature = new ArrayList<>();
        for (Column column : query.plan().output()) {
            signature.add(ImmutableMap.of(
                    "name", query.names().get(signature.size()), "type", NativeTypes.name(column.type())));
        }
        return "{\"segmentId\":null,\"columns\":" + json(query.names()) + ",\"rowSignature\":" + json(signature)
                + ",\"events\":[";
    }

    public void write(Batch batch) throws IOException {
        FlatVector[] values = new FlatVector[columns.size()];
        Arrays.setAll(values, i -> Vectors.flattenDeeply(batch.column(i), scratch.child(i)));
        for (int row = 0; row < batch.size(); row++) {
            writeRow(values, row);
            if (out.length() >= ResultWriter.CHUNK_BYTES) {
                int length = out.length();
                sink.write(out.detach(), length, false);
            }
        }
    }

    private void writeRow(FlatVector[] values, int row) {
        Long time = firstValue == 0 ? null : (Long) values[0].get(row);
        if (shape instanceof NativeQuery.Lists lists && !Objects.equals(time, openList))
            startList(requireNonNull(time), lists.zone());
        if (shape instanceof NativeQuery.Batches && !needsComma) put(batchHead);
        separate();
        switch (shape) {
            case NativeQuery.Results(var zone) -> writeStart("{", time, zone, "\"result\":");
            case NativeQuery.Events(var zone) -> writeStart("{\"version\":\"v1\",", time, zone, "\"event\":");
            default -> {}
        }
        out.put(objects ? '{' : '[');
        if (shape.equals(new NativeQuery.Arrays(true))) {
            out.putLong(Timestamps.toMillis(requireNonNull(time)));
            if (prefixes.length > 0) out.put(',');
        }
        for (int i = 0; i < prefixes.length; i++) {
            out.put(prefixes[i]);
            CellWriter.writeNative(columns.get(firstValue + i).type(), values[firstValue + i], row, out);
        }
        out.put(objects ? '}' : ']');
        if (shape instanceof NativeQuery.Results || shape instanceof NativeQuery.Events) out.put('}');
    }

    /// Ends the open list, and writes an empty one for each bucket that is passed over.
    private void startList(long time, ZoneId zone) {
        endLists(time, zone);
        separate();
        writeStart("{", time, zone, "\"result\":[");
        openList = time;
        needsComma = false;
    }

    private void endLists(long before, ZoneId zone) {
        if (openList != null) out.put("]}");
        while (!unwrittenBuckets.isEmpty() && unwrittenBuckets.getFirst() <= before) {
            long bucket = unwrittenBuckets.removeFirst();
            if (bucket == before) continue;
            separate();
            writeStart("{", bucket, zone, "\"result\":[]}");
        }
    }

    private void writeStart(String before, @Nullable Long time, ZoneId zone, String after) {
        out.put(before);
        out.put("\"timestamp\":");
        if (time == null) {
            out.put("null");
        } else if (timesInMillis) {
            out.putLong(time == Interval.ETERNITY.start() ? START_OF_TIME_MILLIS : Timestamps.toMillis(time));
        } else {
            out.put('"');
            if (time == Interval.ETERNITY.start()) out.put(START_OF_TIME);
            else out.putTime(time, zone);
            out.put('"');
        }
        out.put(',');
        out.put(after);
    }

    private void separate() {
        if (needsComma) out.put(',');
        needsComma = true;
    }

    public void finish() throws IOException {
        if (shape instanceof NativeQuery.Lists lists) endLists(Long.MAX_VALUE, lists.zone());
        if (shape instanceof NativeQuery.Batches && needsComma) out.put("]}");
        out.put(']');
        sink.write(out.array(), out.length(), true);
    }

    private void put(String text) {
        out.put(text.getBytes(StandardCharsets.UTF_8));
    }

    private static String json(Object value) {
        return JsonMapper.shared().writeValueAsString(value);
    }
}
