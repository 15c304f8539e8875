package henge.server.pg;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import henge.query.SqlState;
import henge.query.sql.catalog.PgType;
import henge.server.broker.ResultColumn;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import java.util.List;

/// The server's messages, collected until they are flushed.
final class Replies {
    /// So much is sent without waiting for the client to ask.
    private static final int FULL_BYTES = 48 << 10;

    private final Channel channel;
    private ByteBuf out = Unpooled.buffer();
    private int messageStart;
    private int whole;

    Replies(Channel channel) {
        this.channel = channel;
    }

    /// Starts a message, whose body is then written to what is returned. One that is never ended is never sent.
    @CanIgnoreReturnValue
    ByteBuf begin(char type) {
        messageStart = whole;
        return out.writerIndex(whole).writeByte(type).writeInt(0);
    }

    void end() {
        whole = out.writerIndex();
        out.setInt(messageStart + 1, whole - messageStart - 1);
    }

    void empty(char type) {
        begin(type);
        end();
    }

    int size() {
        return whole;
    }

    /// Takes back what was written since there were `size` bytes. It must not have been flushed.
    void truncate(int size) {
        whole = size;
    }

    boolean isFull() {
        return whole >= FULL_BYTES;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A failure comes back through the pipeline.
    void flush() {
        if (whole == 0) return;
        ByteBuf bytes = channel.alloc().ioBuffer(whole).writeBytes(out, 0, whole);
        whole = 0;
        if (out.capacity() > 16 * FULL_BYTES) out = Unpooled.buffer();
        channel.writeAndFlush(bytes, channel.voidPromise());
    }

    void refuseEncryption() {
        whole = out.writerIndex(whole).writeByte('N').writerIndex();
        flush();
    }

    void negotiate(int version, List<String> unknownOptions) {
        begin('v').writeInt(version).writeInt(unknownOptions.size());
        unknownOptions.forEach(this::string);
        end();
    }

    void welcome(int id, int secret) {
        begin('R').writeInt(0);
        end();
        begin('K').writeInt(id).writeInt(secret);
        end();
    }

    void setting(String name, String value) {
        begin('S');
        string(name);
        string(value);
        end();
    }

    void ready(char status) {
        begin('Z').writeByte(status);
        end();
        flush();
    }

    void complete(String tag) {
        begin('C');
        string(tag);
        end();
    }

    void describeParameters(List<WireType> types) {
        begin('t').writeShort(types.size());
        for (WireType type : types) out.writeInt(type.oid());
        end();
    }

    void describeRows(List<ResultColumn> columns, boolean[] formats) {
        begin('T').writeShort(columns.size());
        for (int i = 0; i < columns.size(); i++) {
            ResultColumn column = columns.get(i);
            string(column.name());
            // Which table and column it comes from is left unsaid.
            out.writeInt(0).writeShort(0).writeInt(PgType.oidOf(column.type(), column.size()));
            out.writeShort(
                    column.type().isArray()
                            ? -1
                            : PgType.of(column.type(), column.size()).length());
            out.writeInt(PgType.modifier(column.type(), column.size()))
                    .writeShort(Message.isBinary(formats, i) ? 1 : 0);
        }
        end();
    }

    /// @param type `G` to ask for rows, or `H` to announce them
    void startCopy(char type, boolean isBinary, int columns) {
        begin(type).writeByte(isBinary ? 1 : 0).writeShort(columns);
        for (int i = 0; i < columns; i++) out.writeShort(isBinary ? 1 : 0);
        end();
    }

    void warn(SqlState state, String message) {
        error("WARNING", new Failure(state, message, 0));
    }

    void error(String severity, Failure failure) {
        begin(severity.equals("WARNING") ? 'N' : 'E');
        field('S', severity);
        field('V', severity);
        field('C', failure.state().code());
        field('M', failure.message());
        if (failure.position() > 0) field('P', Integer.toString(failure.position()));
        if (failure.message().equals(Failure.STALE_STATEMENT)) field('R', "RevalidateCachedQuery");
        out.writeByte(0);
        end();
    }

    private void field(char code, String value) {
        out.writeByte(code);
        string(value);
    }

    private void string(String text) {
        out.writeBytes(text.replace('\0', ' ').getBytes(UTF_8)).writeByte(0);
    }
}
