package henge.server.cli.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import henge.ingest.format.ParquetFile;
import henge.ingest.input.Compression;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ObjLongConsumer;
import org.apache.commons.io.input.ReaderInputStream;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/// A file of rows, which can be read more than once.
interface RowFile {
    /// Its format, for a person.
    String format();

    /// What stands between fields, in a file whose values are all text. Other files state their types.
    default Optional<String> delimiter() {
        return Optional.empty();
    }

    /// Hands out each row with its line.
    void read(ObjLongConsumer<ObjectNode> rows) throws IOException;

    static RowFile of(Path path, Hints hints) throws IOException {
        if (!Files.isRegularFile(path)) {
            throw new IOException(Files.exists(path) ? "it is not a regular file" : "there is no such file");
        }
        String name = path.getFileName().toString().toLowerCase(Locale.ROOT);
        if (name.matches(".*\\.(xlsx?|ods)")) {
            throw new IOException("it is a spreadsheet. Save it as CSV");
        }
        if (opening(bytes(path)).startsWith("PAR1\u0015") || name.endsWith(".parquet")) {
            return new Parquet(path, hints);
        }
        boolean json = opening(text(path, hints))
                .replace("\uFEFF", "")
                .stripLeading()
                .matches("(?s)(?://[^\\n]*+\\s++)*+[\\[{].*");
        return json && !name.matches(".*\\.[ct]sv(\\.\\w+)?")
                ? new JsonFile(path, hints)
                : new DelimitedFile(path, hints);
    }

    static InputStream bytes(Path path) throws IOException {
        return Compression.open(path.toString(), Files.newInputStream(path));
    }

    /// The file in UTF-8. Bytes that are not in its encoding give a [java.nio.charset.CharacterCodingException].
    static InputStream text(Path path, Hints hints) throws IOException {
        return ReaderInputStream.builder()
                .setReader(new InputStreamReader(bytes(path), hints.encoding.newDecoder()))
                .setCharset(UTF_8)
                .get();
    }

    private static String opening(InputStream file) throws IOException {
        try (file) {
            return new String(file.readNBytes(4096), UTF_8);
        }
    }

    /// Its times are given in ISO, so that they are known for times.
    record Parquet(Path path, Hints hints) implements RowFile {
        @Override
        public String format() {
            return "Parquet";
        }

        @Override
        public void read(ObjLongConsumer<ObjectNode> rows) throws IOException {
            long[] count = {0};
            try (InputStream file = bytes(path)) {
                new ParquetFile(false, time -> JsonNodeFactory.instance.stringNode(time.toString()))
                        .read(file, name -> !hints.excluded.contains(name), row -> rows.accept(row, ++count[0]));
            }
        }
    }
}
