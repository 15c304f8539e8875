package henge.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import henge.query.sql.catalog.PgType;
import henge.segment.vector.Type;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;

/// As much of a PostgreSQL client as the demo and the warm-up need. All values travel as text.
final class PostgresClient implements Closeable {
    private static final int VERSION = 3 << Short.SIZE;

    /// @param table a row of names and then the rows, as [TextTable] takes them; empty if the statement has none
    record Answer(String tag, JsonNode table) {}

    private final Socket socket;
    private final DataInputStream in;
    private final DataOutputStream out;

    PostgresClient(InetSocketAddress address) throws IOException {
        socket = new Socket(address.getAddress(), address.getPort());
        socket.setTcpNoDelay(true);
        in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
        out = new DataOutputStream(new BufferedOutputStream(socket.getOutputStream()));
        byte[] user = "user\0henge\0\0".getBytes(UTF_8);
        out.writeInt(2 * Integer.BYTES + user.length);
        out.writeInt(VERSION);
        out.write(user);
        answer();
    }

    @CanIgnoreReturnValue
    Answer query(String sql) throws IOException {
        send('Q', sql + "\0");
        return answer();
    }

    /// Prepares a statement, and executes it with each list of values, all in one transaction.
    @CanIgnoreReturnValue
    Answer execute(String sql, List<? extends List<?>> executions) throws IOException {
        send('P', "\0" + sql + "\0\0\0");
        for (List<?> values : executions) {
            send('B', bind(values));
            send('D', "P\0");
            send('E', "\0".repeat(1 + Integer.BYTES));
        }
        send('S', "");
        return answer();
    }

    private static byte[] bind(List<?> values) {
        ByteArrayDataOutput body = ByteStreams.newDataOutput();
        body.writeInt(0); // Two empty names, and no formats.
        body.writeShort(values.size());
        for (Object value : values) {
            byte[] text = value.toString().getBytes(UTF_8);
            body.writeInt(text.length);
            body.write(text);
        }
        body.writeShort(0);
        return body.toByteArray();
    }

    private void send(char type, String body) throws IOException {
        send(type, body.getBytes(UTF_8));
    }

    private void send(char type, byte[] body) throws IOException {
        out.writeByte(type);
        out.writeInt(Integer.BYTES + body.length);
        out.write(body);
    }

    @CanIgnoreReturnValue
    private Answer answer() throws IOException {
        out.flush();
        ArrayNode table = JsonNodeFactory.instance.arrayNode();
        BitSet numbers = new BitSet();
        String tag = "";
        for (int type = 0; type != 'Z'; ) {
            type = in.readByte();
            ByteBuffer body = ByteBuffer.wrap(in.readNBytes(in.readInt() - Integer.BYTES));
            switch (type) {
                case 'T' -> readNames(body, table.removeAll().addArray(), numbers);
                case 'D' -> readRow(body, table.addArray(), numbers);
                case 'C' -> tag = string(body);
                case 'E' -> throw new IOException(message(body));
                default -> {}
            }
        }
        return new Answer(tag, table);
    }

    private static void readNames(ByteBuffer body, ArrayNode names, BitSet numbers) {
        for (int count = body.getShort(); names.size() < count; body.position(body.position() + 18)) {
            names.add(string(body));
            PgType type = PgType.byOid(body.getInt(body.position() + 6));
            numbers.set(names.size() - 1, type != null && (type.type().equals(Type.BIGINT) || type == PgType.NUMERIC));
        }
    }

    private static void readRow(ByteBuffer body, ArrayNode row, BitSet numbers) {
        for (int count = body.getShort(); row.size() < count; ) {
            int length = body.getInt();
            String text = text(body, Math.max(0, length));
            if (length < 0) row.addNull();
            else if (numbers.get(row.size())) row.add(new BigDecimal(text));
            else row.add(text);
        }
    }

    private static String message(ByteBuffer fields) {
        String field = string(fields);
        return field.startsWith("M") ? field.substring(1) : message(fields);
    }

    private static String string(ByteBuffer body) {
        int length = 0;
        while (body.get(body.position() + length) != 0) length++;
        String text = text(body, length);
        body.position(body.position() + 1);
        return text;
    }

    private static String text(ByteBuffer body, int length) {
        byte[] bytes = new byte[length];
        body.get(bytes);
        return new String(bytes, UTF_8);
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
