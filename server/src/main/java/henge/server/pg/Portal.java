package henge.server.pg;

import henge.query.SqlState;
import henge.query.plan.Expr;
import henge.query.sql.Parameters;
import henge.segment.MemoryBudget;
import henge.segment.vector.VectorBuilder;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A statement with the values of its parameters and, once it has been opened, its rows.
final class Portal implements AutoCloseable {
    private static final boolean[] TEXT = {};

    private final Parsed statement;
    private final boolean[] valueFormats;
    private final Message values;
    private final boolean[] resultFormats;
    private @Nullable Cursor cursor;
    private boolean hasRun;

    /// For a statement without parameters, whose rows are text.
    Portal(Parsed statement) {
        this.statement = statement;
        valueFormats = TEXT;
        values = new Message(new byte[0], 0, 0);
        resultFormats = TEXT;
    }

    /// @param bind the message, after its two names
    Portal(Parsed statement, Message bind) {
        this.statement = statement;
        valueFormats = bind.formats();
        int count = bind.count16();
        if (count != statement.types().size() || (valueFormats.length > 1 && valueFormats.length != count)) {
            throw SqlState.PROTOCOL_VIOLATION.error(
                    "The statement takes " + statement.types().size() + " parameters, and has " + count + " values in "
                            + valueFormats.length + " formats");
        }
        values = bind.copy();
        for (int i = 0; i < count; i++) bind.skip(Math.max(0, bind.int32()));
        resultFormats = bind.formats();
    }

    Parsed statement() {
        return statement;
    }

    int valueBytes() {
        return values.array().length;
    }

    /// Appends the next of its values. They can be read once.
    void readValue(int index, ZoneId zone, VectorBuilder out) {
        statement.types().get(index).read(values, Message.isBinary(valueFormats, index), zone, out);
    }

    Parameters parameters(ZoneId zone) {
        List<WireType> types = statement.types();
        List<Expr.Literal> literals = new ArrayList<>(types.size());
        for (WireType type : types) {
            VectorBuilder value = VectorBuilder.of(type.type(), MemoryBudget.unlimited());
            readValue(literals.size(), zone, value);
            literals.add(new Expr.Literal(type.type(), value.build().get(0)));
        }
        return new Values(types, literals);
    }

    private record Values(List<WireType> types, List<Expr.Literal> literals) implements Parameters {
        @Override
        public Expr get(int index, ZoneId zone) {
            return index < literals.size() ? literals.get(index) : NONE.get(index, zone);
        }

        @Override
        public int size(int index) {
            return types.get(index).element().size();
        }
    }

    boolean[] resultFormats(int columns) {
        if (resultFormats.length <= 1 || resultFormats.length == columns) return resultFormats;
        throw SqlState.PROTOCOL_VIOLATION.error(
                "The result has " + columns + " columns, and " + resultFormats.length + " formats");
    }

    @Nullable
    Cursor cursor() {
        return cursor;
    }

    void open(Cursor rows) {
        cursor = rows;
    }

    /// For a statement without rows, which must not take effect twice.
    void runOnce() {
        if (hasRun) throw SqlState.UNDEFINED_CURSOR.error("This portal has already run");
        hasRun = true;
    }

    @Override
    public void close() {
        if (cursor != null) cursor.close();
    }
}
