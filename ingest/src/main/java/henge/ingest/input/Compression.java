package henge.ingest.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.github.luben.zstd.ZstdInputStream;
import com.google.common.base.Splitter;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;

/// Decompresses a file, as the ending of its name says.
public final class Compression {
    private static final int BUFFER_BYTES = 1 << 16;

    private Compression() {}

    /// Takes over the stream, and closes it if it cannot be read.
    public static InputStream open(String name, InputStream bytes) throws IOException {
        try {
            return switch (name.substring(Math.max(0, name.lastIndexOf('.'))).toLowerCase(Locale.ROOT)) {
                // The JDK's reader takes a damaged or cut header for the end of the file, and loses all that follows.
                case ".gz" ->
                    GzipCompressorInputStream.builder()
                            .setInputStream(new BufferedInputStream(bytes, BUFFER_BYTES))
                            .setDecompressConcatenated(true)
                            .get();
                case ".zst", ".zstd" -> new ZstdInputStream(bytes);
                case ".bz2" -> new BZip2CompressorInputStream(new BufferedInputStream(bytes, BUFFER_BYTES), true);
                case ".zip" -> new OnlyEntry(new BufferedInputStream(bytes, BUFFER_BYTES));
                default -> bytes;
            };
        } catch (IOException e) {
            bytes.close();
            throw e;
        }
    }

    /// The one file in an archive. A second is an error, since to stop at the first would lose its rows quietly.
    private static final class OnlyEntry extends ZipInputStream {
        private static final String DIRECTORY_ENTRY = "PK\1\2";
        private static final String DIRECTORY_END = "PK\5\6";
        private static final int MAX_DIRECTORY_BYTES = 1 << 20;

        private int entries;
        private boolean started;

        OnlyEntry(InputStream archive) throws IOException {
            // Any bytes are a name in this encoding, and Windows does not write them in UTF-8.
            super(archive, ISO_8859_1);
            if (!findFile()) {
                throw new IOException("it is not a zip archive with a file in it");
            }
            started = true;
        }

        /// Passes over directories, and the notes that macOS adds.
        private boolean findFile() throws IOException {
            for (ZipEntry entry = getNextEntry(); entry != null; entry = getNextEntry()) {
                entries++;
                if (!entry.isDirectory()
                        && !entry.getName().startsWith("__MACOSX/")
                        && !entry.getName().endsWith(".DS_Store")) {
                    return true;
                }
            }
            return false;
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            int count = super.read(bytes, offset, length);
            if (count < 0 && started) {
                started = false;
                if (findFile()) {
                    throw new IOException("the archive holds more than one file. Unpack it, and load the files");
                }
                checkDirectory();
            }
            return count;
        }

        /// A header that is cut or damaged looks like the end of the entries. Only the directory after them, whose
        /// first header has been read by now, tells whether there were more.
        private void checkDirectory() throws IOException {
            String rest = new String(in.readNBytes(MAX_DIRECTORY_BYTES), ISO_8859_1);
            if (!rest.contains(DIRECTORY_END)
                    || Splitter.on(DIRECTORY_ENTRY).splitToList(rest).size() != entries) {
                throw new IOException("the archive is cut short or damaged");
            }
        }
    }
}
