package henge.benchmarks.kernels;

import static java.nio.charset.StandardCharsets.UTF_8;

import henge.ingest.format.InputFormat;
import henge.query.druid.Spec;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/// From the bytes of a file to the kinds and places of its values.
@State(Scope.Thread)
public class Parsing {
    private static final int ROWS = 20_000;

    private final byte[] json = lines("", """
            {"at":"2024-05-01T10:00:00.%1$03dZ","id":"id-%2$x","city":"city-%1$d","price":%1$d.25,"tags":["a","tag-%1$d"]}
            """);
    private final byte[] csv =
            lines("at,id,city,price,tags\n", "2024-05-01T10:00:00.%1$03dZ,id-%2$x,city-%1$d,%1$d.25,a|tag-%1$d\n");

    private static byte[] lines(String header, String pattern) {
        SplittableRandom random = new SplittableRandom(1);
        return Stream.generate(() -> pattern.formatted(random.nextInt(1000), random.nextLong()))
                .limit(ROWS)
                .collect(Collectors.joining("", header, ""))
                .getBytes(UTF_8);
    }

    @Benchmark
    @OperationsPerInvocation(ROWS)
    public void json(Blackhole sink) throws IOException {
        parse("{\"type\": \"json\"}", json, sink);
    }

    @Benchmark
    @OperationsPerInvocation(ROWS)
    public void csv(Blackhole sink) throws IOException {
        parse("{\"type\": \"csv\", \"findColumnsFromHeader\": true, \"listDelimiter\": \"|\"}", csv, sink);
    }

    private static void parse(String format, byte[] file, Blackhole sink) throws IOException {
        InputFormat.from(Spec.parse(format.getBytes(UTF_8)))
                .split(new ByteArrayInputStream(file), _ -> true, part -> sink.consume(part.get()));
    }
}
