package henge.server.pg;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import henge.query.QueryException;
import henge.query.SqlState;
import henge.query.plan.Exprs;
import henge.query.schema.ColumnDefinition;
import henge.query.sql.Command;
import henge.query.sql.InsertTemplate;
import henge.query.sql.syntax.Control;
import henge.segment.vector.Batch;
import java.nio.ByteBuffer;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;

/// A COPY FROM under way. Its rows are read into columns, and written some thousands at a time, all in the session's
/// transaction.
final class CopyIn {
    private final String text;
    private final Runner runner;
    private final ZoneId zone;
    private final CopyFormat format;
    private final InsertTemplate template;
    private final List<ColumnDefinition> targets = new ArrayList<>();
    private final List<WireType> types;
    private final RowColumns rows;
    private final InputBuffer input = new InputBuffer();
    private final CopyLines lines;
    private boolean awaitsHeader;
    private boolean hasEnded;
    private long written;

    CopyIn(String text, Control.CopyIn statement, Runner runner, ZoneId zone) {
        this.text = text;
        this.runner = runner;
        this.zone = zone;
        format = CopyFormat.of(statement.options());
        template = InsertTemplate.ofColumns(statement.table(), statement.columns());
        runner.command(text, (options, tables) -> {
            if (targets.isEmpty()) targets.addAll(template.targets(text, options, tables));
            return new Command.Needless("COPY");
        });
        types = Exprs.map(targets, column -> WireType.of(column.type(), column.size()));
        rows = new RowColumns(types);
        lines = new CopyLines(format);
        awaitsHeader = format.hasHeader() || format.isBinary();
    }

    void announce(Replies replies) {
        replies.startCopy('G', format.isBinary(), types.size());
    }

    void add(Message data) {
        runner.checkpoint();
        if (hasEnded) return;
        input.add(ByteBuffer.wrap(data.array(), data.position(), data.remaining()));
        while (!hasEnded && (format.isBinary() ? readBinary() : readLine())) {
            if (rows.isFull()) write();
        }
        if (input.size() > ClientSocket.MAX_MESSAGE_BYTES)
            throw malformed("it has more than the limit of " + ClientSocket.MAX_MESSAGE_BYTES + " bytes");
    }

    /// Returns how many rows there were.
    long finish() {
        if (!hasEnded && input.size() > 0) {
            if (!format.isBinary()) add(new Message(new byte[] {'\n'}, 0, 1));
            if (!hasEnded && input.size() > 0)
                throw malformed(lines.isWithinQuotes() ? "a quote is never closed" : "it ends too soon");
        }
        write();
        return written;
    }

    private void write() {
        if (rows.size() == 0) return;
        Batch batch = rows.take();
        written += runner.command(
                        text,
                        (options, tables) -> template.bind(text, rows.types(), batch, written + 1, options, tables))
                .rows();
    }

    private boolean readLine() {
        int length = lines.lineLength(input);
        if (length < 0) return false;
        byte[] bytes = input.array();
        int from = input.start();
        int to = from + length - (length > 1 && bytes[from + length - 2] == '\r' ? 2 : 1);
        input.skip(length);
        hasEnded = to - from == 2 && bytes[from] == '\\' && bytes[from + 1] == '.';
        if (!hasEnded && !awaitsHeader) {
            long row = row();
            int count = lines.split(bytes, from, to, this::addField);
            if (count != types.size()) throw wrongWidth(row, count);
            rows.noteBytes(length);
        }
        awaitsHeader = false;
        return true;
    }

    private void addField(int index, byte[] bytes, int from, int to) {
        if (index >= types.size()) return;
        try {
            if (from < 0) rows.column(index).appendNull();
            else WireType.readText(rows.types().get(index), bytes, from, to, zone, rows.column(index));
        } catch (QueryException e) {
            throw e.inCell(row(), targets.get(index).name());
        }
    }

    private boolean readBinary() {
        if (awaitsHeader) return readSignature();
        if (input.size() < Short.BYTES) return false;
        int count = (int) new Message(input.array(), input.start(), input.start() + Short.BYTES).number(Short.BYTES);
        hasEnded = count == -1;
        if (hasEnded) return false;
        if (count != types.size()) throw wrongWidth(row(), count);
        long length = Short.BYTES;
        for (int i = 0; i < count; i++) {
            if (length + Integer.BYTES > input.size()) return false;
            length += Integer.BYTES + Math.max(0L, input.intAt((int) length));
        }
        if (length > input.size()) return false;
        addBinary(input.take((int) length));
        return true;
    }

    private void addBinary(Message row) {
        rows.noteBytes(row.remaining());
        row.skip(Short.BYTES);
        for (int i = 0; i < types.size(); i++) {
            try {
                types.get(i).read(row, true, zone, rows.column(i));
            } catch (QueryException e) {
                throw e.inCell(row(), targets.get(i).name());
            }
        }
    }

    private boolean readSignature() {
        int fixed = CopyFormat.SIGNATURE.length() + 2 * Integer.BYTES;
        if (input.size() < fixed) return false;
        int extension = input.intAt(fixed - Integer.BYTES);
        if (extension < 0
                || !new String(input.array(), input.start(), fixed, ISO_8859_1)
                        .startsWith(CopyFormat.SIGNATURE + "\0\0")) {
            throw malformed("this is not the start of COPY's binary format");
        }
        if (input.size() - fixed < extension) return false;
        input.skip(fixed + extension);
        awaitsHeader = false;
        return true;
    }

    /// The number of the row that is being read.
    private long row() {
        return written + rows.size() + 1;
    }

    private QueryException wrongWidth(long row, int count) {
        return SqlState.BAD_COPY_FORMAT.error(
                "Row " + row + " has " + count + " values for " + types.size() + " columns");
    }

    private QueryException malformed(String reason) {
        return SqlState.BAD_COPY_FORMAT.error("Row " + row() + ": " + reason);
    }
}
