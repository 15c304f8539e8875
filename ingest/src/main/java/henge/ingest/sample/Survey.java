package henge.ingest.sample;

import henge.ingest.format.Cells;
import henge.ingest.format.RawRows;
import java.time.Duration;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.Map;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/// One example of each shape of value that each field has, from as much of the input as there is time for.
///
/// Types that are guessed from the first rows alone lose data: a `long` column cuts the fraction off a later `1.5`, and
/// the zeros off a later `007`, and a field that comes late is left out. A guess that also fits these examples does
/// not.
final class Survey {
    // A shape is a cell's kind, in the lowest bits, and those of these traits that it has.
    private static final int KIND_BITS = 3;
    private static final int NOT_A_NUMBER = 1;
    private static final int FRACTION = 2;
    private static final int LEADING_ZERO = 4;
    // These two tell whether a date has its day or its month first.
    private static final int FIRST_OVER_12 = 8;
    private static final int SECOND_OVER_12 = 16;
    /// Multiplied by the count of digits beyond those that a double always keeps.
    private static final int EXTRA_DIGIT = 32;

    private static final int SAFE_DIGITS = 15;
    private static final int MAX_DIGITS = 20;

    private final long deadline;
    private final Map<String, BitSet> shapes = new LinkedHashMap<>();
    private final ObjectNode examples = JsonMapper.shared().createObjectNode();
    private long read;

    Survey(Duration time) {
        deadline = System.nanoTime() + time.toNanos();
    }

    boolean isOver() {
        return System.nanoTime() - deadline >= 0 || shapes.size() > RawRows.MAX_FIELDS;
    }

    void add(RawRows rows) {
        rows.fields().forEach(this::addField);
        read += rows.size();
    }

    private void addField(String name, Cells cells) {
        BitSet seen = shapes.computeIfAbsent(name, _ -> new BitSet());
        for (int cell = 0; cell < cells.size(); cell++) {
            if (cells.kind(cell) != Cells.NULL) {
                int shape = traits(cells, cell) << KIND_BITS | cells.kind(cell);
                if (!seen.get(shape)) {
                    seen.set(shape);
                    ArrayNode values = examples.withArrayProperty(name);
                    values.add(Sample.asGiven(cells, cell));
                }
            }
        }
    }

    private static int traits(Cells cells, int cell) {
        return switch (cells.kind(cell)) {
            case Cells.LIST -> elementKinds(cells.elements(), cells.start(cell), cells.end(cell));
            case Cells.OBJECT, Cells.BOOLEAN -> 0;
            default -> spelling(cells.block().bytes(), cells.start(cell), cells.end(cell));
        };
    }

    private static int elementKinds(Cells elements, int start, int end) {
        int kinds = 0;
        for (int element = start; element < end; element++) {
            kinds |= 1 << elements.kind(element);
        }
        return kinds;
    }

    private static int spelling(byte[] bytes, int start, int end) {
        int first = start < end && bytes[start] == '-' ? start + 1 : start;
        int traits = 0;
        int digits = 0;
        int marks = 0;
        int part = 0;
        for (int at = first; at < end; at++) {
            byte next = bytes[at];
            if (next >= '0' && next <= '9') {
                digits++;
                part = Math.min(10 * part + next - '0', 100);
                if (part > 12 && marks < 2) {
                    traits |= marks == 0 ? FIRST_OVER_12 : SECOND_OVER_12;
                }
                if (at == first + 1 && bytes[first] == '0') {
                    traits |= LEADING_ZERO;
                }
            } else {
                boolean isExponent = digits > 0 && (next == 'e' || next == 'E');
                traits |= isExponent || (next == '.' && marks == 0) ? FRACTION : NOT_A_NUMBER;
                marks++;
                part = 0;
            }
        }
        if (digits == 0 && end > start) {
            return NOT_A_NUMBER;
        }
        int extraDigits = Math.clamp(digits, SAFE_DIGITS, MAX_DIGITS) - SAFE_DIGITS;
        return (traits & NOT_A_NUMBER) != 0 ? traits : traits + extraDigits * EXTRA_DIGIT;
    }

    ObjectNode toJson(boolean isComplete) {
        return examples.objectNode()
                .put("numRowsRead", read)
                .put("complete", isComplete)
                .set("examples", examples);
    }
}
