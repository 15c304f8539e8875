package henge.server.pg;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import henge.query.function.postgres.TextOutput;
import henge.segment.vector.FlatVector;
import henge.segment.vector.LongVector;
import henge.segment.vector.TextVector;
import henge.segment.vector.Type;
import henge.server.broker.ResultColumn;
import io.netty.buffer.ByteBuf;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.io.NumberOutput;

/// Writes rows as messages: DataRow, or CopyData in one of COPY's formats.
final class RowWriter {
    private final Replies replies;
    private final List<ResultColumn> columns;
    private final boolean[] formats;
    private final @Nullable CopyFormat copy;
    private final ZoneId zone;
    private final byte[] digits = new byte[20];

    /// @param formats as Bind gives them
    /// @param copy null for DataRow
    RowWriter(Replies replies, List<ResultColumn> columns, boolean[] formats, @Nullable CopyFormat copy, ZoneId zone) {
        this.replies = replies;
        this.columns = columns;
        this.formats = formats;
        this.copy = copy;
        this.zone = zone;
    }

    void write(FlatVector[] values, int row) {
        ByteBuf out = replies.begin(copy == null ? 'D' : 'd');
        if (copy != null && !copy.isBinary()) {
            copy.writeLine(
                    out, values.length, i -> values[i].isNull(row) ? null : text(columns.get(i), values[i], row));
        } else {
            out.writeShort(values.length);
            for (int i = 0; i < values.length; i++)
                cell(out, columns.get(i), values[i], row, copy != null || Message.isBinary(formats, i));
        }
        replies.end();
    }

    private void cell(ByteBuf out, ResultColumn column, FlatVector values, int row, boolean isBinary) {
        Type.Kind kind = column.type().kind();
        if (values.isNull(row)) {
            out.writeInt(-1);
        } else if (kind == Type.Kind.VARCHAR) {
            TextVector text = (TextVector) values;
            out.writeInt(text.length(row)).writeBytes(text.bytes(), text.offsets()[row], text.length(row));
        } else if (isBinary) {
            new BinaryOutput(out, zone).write(column.type(), column.size(), values.get(row));
        } else if (kind == Type.Kind.BIGINT) {
            int length = NumberOutput.outputLong(
                    BinaryOutput.checked(((LongVector) values).values()[row], column.size()), digits, 0);
            out.writeInt(length).writeBytes(digits, 0, length);
        } else {
            byte[] text = text(column, values, row).getBytes(UTF_8);
            out.writeInt(text.length).writeBytes(text);
        }
    }

    private String text(ResultColumn column, FlatVector values, int row) {
        return TextOutput.write(column.type(), requireNonNull(values.get(row)), zone);
    }
}
