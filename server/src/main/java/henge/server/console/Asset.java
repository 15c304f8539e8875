package henge.server.console;

import com.google.common.io.Files;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/// One of the console's files, both as it is and compressed.
record Asset(String contentType, byte[] plain, byte[] gzipped) {
    private static final Map<String, String> CONTENT_TYPES = Map.of(
            "html", "text/html; charset=utf-8",
            "js", "text/javascript; charset=utf-8",
            "css", "text/css; charset=utf-8",
            "svg", "image/svg+xml",
            "woff2", "font/woff2");

    /// @return null if the console has no such file
    static @Nullable Asset read(String path) {
        String contentType = CONTENT_TYPES.get(Files.getFileExtension(path));
        try (InputStream file = Asset.class.getResourceAsStream("/console/" + path)) {
            if (file == null || contentType == null) {
                return null;
            }
            byte[] plain = file.readAllBytes();
            return new Asset(contentType, plain, gzip(plain));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static byte[] gzip(byte[] plain) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(plain);
        }
        return bytes.toByteArray();
    }
}
