package henge.server.pg;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import org.junit.jupiter.api.Test;

/// What no driver sends, and a client that does not read.
class WireTest extends PostgresTestBase {
    private final class Wire implements AutoCloseable {
        final Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.postgresPort());
        final DataInputStream in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
        final DataOutputStream out = new DataOutputStream(socket.getOutputStream());

        Wire() throws IOException {
            socket.setSoTimeout(30_000);
            out.writeBytes("\0\0\0\020\0\3\0\0user\0u\0\0");
            until('Z');
        }

        void send(char type, String body) throws IOException {
            out.writeByte(type);
            out.writeInt(Integer.BYTES + body.length());
            out.writeBytes(body);
        }

        /// The types of the messages up to one of this type, with each error's code.
        @CanIgnoreReturnValue
        String until(char last) throws IOException {
            StringBuilder types = new StringBuilder();
            for (int type = 0; type != last; ) {
                type = in.readByte();
                String body = new String(in.readNBytes(in.readInt() - Integer.BYTES), UTF_8);
                types.append((char) type)
                        .append(
                                type == 'E'
                                        ? body.substring(body.indexOf("\0C") + 2)
                                                .substring(0, 5)
                                        : "");
            }
            return types.toString();
        }

        @Override
        public void close() throws IOException {
            socket.close();
        }
    }

    @Test
    void afterAnErrorAllIsSkippedUntilSync() throws IOException {
        try (Wire wire = new Wire()) {
            wire.send('P', "\0SELECT $1::int\0\0\0");
            wire.send('B', "\0\0\0\0\0\1\0\0\0\7x");
            wire.send('E', "\0\0\0\0\0");
            wire.send('S', "");
            assertThat(wire.until('Z')).isEqualTo("1E08P01Z");
            wire.send('Q', "-- ping\0");
            assertThat(wire.until('Z')).isEqualTo("IZ");
            wire.send('Q', "SELECT '\377'\0");
            assertThat(wire.until('Z')).isEqualTo("E22021Z");
            wire.send('Q', "SELECT 1; SELECT 1 / 0; SELECT 3\0");
            assertThat(wire.until('Z')).isEqualTo("TDCTE22012Z");
        }
    }

    @Test
    void aMessageBeyondTheLimitEndsTheConnection() throws IOException {
        try (Wire wire = new Wire()) {
            wire.out.writeByte('Q');
            wire.out.writeInt(ClientSocket.MAX_MESSAGE_BYTES + 1);
            assertThat(wire.until('E')).isEqualTo("E08P01");
            assertThat(wire.in.read()).isEqualTo(-1);
        }
    }

    @Test
    void aSlowClientHoldsItsQueryBackAndStillGetsEveryRow() throws IOException, InterruptedException {
        try (Wire wire = new Wire()) {
            wire.send('Q', "SELECT repeat('x', 200), g FROM generate_series(1, 300000) g\0");
            wire.until('T');
            Thread.sleep(500);
            assertThat(server.rows("SELECT 1 FROM sys.queries WHERE query LIKE 'SELECT repeat%'"))
                    .hasSize(1);
            assertThat(wire.until('Z')).isEqualTo("D".repeat(300_000) + "CZ");
        }
    }
}
