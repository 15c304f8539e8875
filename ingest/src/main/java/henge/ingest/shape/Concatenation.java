package henge.ingest.shape;

import henge.query.plan.Exprs;
import henge.segment.Field;
import henge.segment.MemoryBudget;
import henge.segment.vector.DecimalBuilder;
import henge.segment.vector.DoubleVector;
import henge.segment.vector.FlatVector;
import henge.segment.vector.ListVector;
import henge.segment.vector.LongVector;
import henge.segment.vector.Scratch;
import henge.segment.vector.TextVector;
import henge.segment.vector.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Joins ranges of frames into one frame, whose arrays are allocated once and to size.
///
/// The frames may differ: one may lack a column, which is null there, or hold plain text where another holds lists.
public final class Concatenation {
    /// Rows of one column; no vector if they are all null.
    private record Part(@Nullable FlatVector vector, int from, int to) {
        int rows() {
            return to - from;
        }
    }

    private Concatenation() {}

    /// Has every column that any of the ranges has.
    public static Frame of(List<? extends Span> ranges) {
        Map<String, Type> types = new LinkedHashMap<>();
        List<Field> previous = List.of();
        for (Span range : ranges) {
            if (!range.frame().fields().equals(previous)) {
                previous = range.frame().fields();
                previous.forEach(field -> types.merge(field.name(), field.type(), ColumnTypes::widen));
            }
        }
        List<Field> fields = new ArrayList<>();
        List<FlatVector> columns = new ArrayList<>();
        types.forEach((name, type) -> {
            int usualPosition = fields.size();
            fields.add(new Field(name, type));
            columns.add(join(type, Exprs.map(ranges, range -> part(range, name, usualPosition))));
        });
        return new Frame(fields, columns, ranges.stream().mapToInt(Span::rows).sum());
    }

    public static FlatVector nulls(Type type, int rows) {
        return join(type, List.of(new Part(null, 0, rows)));
    }

    private static Part part(Span range, String name, int usualPosition) {
        List<Field> fields = range.frame().fields();
        for (int step = 0; step < fields.size(); step++) {
            int position = (usualPosition + step) % fields.size();
            if (fields.get(position).name().equals(name)) {
                return new Part(range.frame().columns().get(position), range.from(), range.to());
            }
        }
        return new Part(null, 0, range.rows());
    }

    private static FlatVector join(Type type, List<Part> parts) {
        int size = 0;
        for (Part part : parts) {
            size += part.rows();
        }
        boolean[] nulls = nulls(parts, size);
        return switch (type.layout()) {
            case LONG -> new LongVector(copy(parts, new long[size]), nulls, size);
            case DOUBLE -> new DoubleVector(copy(parts, new double[size]), nulls, size);
            case TEXT -> text(parts, nulls, size);
            case LIST -> lists(type.elementType(), Exprs.map(parts, Concatenation::asLists), nulls, size);
            case OBJECT -> decimals(parts);
        };
    }

    private static FlatVector decimals(List<Part> parts) {
        DecimalBuilder joined = new DecimalBuilder(MemoryBudget.unlimited());
        for (Part part : parts) {
            if (part.vector() != null) joined.appendAll(part.vector(), part.from(), part.rows());
            else for (int row = 0; row < part.rows(); row++) joined.appendNull();
        }
        return joined.build();
    }

    private static boolean @Nullable [] nulls(List<Part> parts, int size) {
        boolean[] nulls = null;
        int at = 0;
        for (Part part : parts) {
            boolean[] source = part.vector() == null ? null : part.vector().nulls();
            if (part.vector() == null || source != null) {
                nulls = nulls == null ? new boolean[size] : nulls;
                if (source == null) {
                    Arrays.fill(nulls, at, at + part.rows(), true);
                } else {
                    System.arraycopy(source, part.from(), nulls, at, part.rows());
                }
            }
            at += part.rows();
        }
        return nulls;
    }

    private static <A> A copy(List<Part> parts, A target) {
        int at = 0;
        for (Part part : parts) {
            if (part.vector() instanceof LongVector longs) {
                System.arraycopy(longs.values(), part.from(), target, at, part.rows());
            } else if (part.vector() instanceof DoubleVector doubles) {
                System.arraycopy(doubles.values(), part.from(), target, at, part.rows());
            }
            at += part.rows();
        }
        return target;
    }

    private static TextVector text(List<Part> parts, boolean @Nullable [] nulls, int size) {
        int[] offsets = offsets(parts, size);
        byte[] bytes = new byte[offsets[size]];
        int row = 0;
        for (Part part : parts) {
            if (part.vector() instanceof TextVector text) {
                int length = offsets[row + part.rows()] - offsets[row];
                System.arraycopy(text.bytes(), text.offsets()[part.from()], bytes, offsets[row], length);
            }
            row += part.rows();
        }
        return new TextVector(bytes, offsets, nulls, size);
    }

    private static ListVector lists(Type elementType, List<Part> parts, boolean @Nullable [] nulls, int size) {
        List<Part> elements = new ArrayList<>(parts.size());
        for (Part part : parts) {
            if (part.vector() instanceof ListVector list) {
                elements.add(
                        new Part((FlatVector) list.elements(), list.offsets()[part.from()], list.offsets()[part.to()]));
            }
        }
        return new ListVector(offsets(parts, size), join(elementType, elements), nulls, size);
    }

    private static int[] offsets(List<Part> parts, int size) {
        int[] offsets = new int[size + 1];
        int row = 0;
        for (Part part : parts) {
            int rows = part.rows();
            if (part.vector() == null) {
                Arrays.fill(offsets, row + 1, row + rows + 1, offsets[row]);
            } else {
                int[] source = part.vector() instanceof TextVector text
                        ? text.offsets()
                        : ((ListVector) part.vector()).offsets();
                int from = part.from();
                int shift = offsets[row] - source[from];
                for (int index = 1; index <= rows; index++) {
                    offsets[row + index] = source[from + index] + shift;
                }
            }
            row += rows;
        }
        return offsets;
    }

    /// Plain text as lists of one value, or of none where it is null.
    private static Part asLists(Part part) {
        if (!(part.vector() instanceof TextVector text)) {
            return part;
        }
        int[] offsets = new int[part.rows() + 1];
        int[] present = new int[part.rows()];
        int count = 0;
        for (int index = 0; index < part.rows(); index++) {
            if (!text.isNull(part.from() + index)) {
                present[count++] = part.from() + index;
            }
            offsets[index + 1] = count;
        }
        return new Part(
                new ListVector(offsets, text.take(present, count, new Scratch()), null, part.rows()), 0, part.rows());
    }
}
