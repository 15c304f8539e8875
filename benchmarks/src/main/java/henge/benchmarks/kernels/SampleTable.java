package henge.benchmarks.kernels;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import henge.query.plan.Plan;
import henge.query.plan.Table;
import henge.query.plan.Tables;
import henge.query.sql.Sql;
import henge.query.sql.SqlOptions;
import henge.segment.Slice;
import henge.segment.file.ColumnData;
import henge.segment.file.Segment;
import henge.segment.file.SegmentWriter;
import henge.segment.vector.Type;
import henge.segment.vector.Vectors;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/// One segment of seeded rows, with a column of each common kind.
@State(Scope.Benchmark)
public class SampleTable implements Tables {
    static final int ROWS = 1 << 17;

    private final SplittableRandom random = new SplittableRandom(1);
    private final Path directory;
    final Segment segment;

    public SampleTable() {
        List<ColumnData> columns = List.of(
                column(Slice.TIME, Type.TIMESTAMP, row -> row * 500_000L),
                column("quantity", Type.BIGINT, _ -> random.nextLong(20)),
                column("price", Type.DOUBLE, _ -> random.nextInt(100_000) / 100.0),
                column("visitor", Type.BIGINT, _ -> new SplittableRandom(random.nextInt(50_000)).nextLong()),
                column("city", Type.VARCHAR, _ -> skewed("city-", 1_000)),
                column("id", Type.VARCHAR, _ -> "id-" + Long.toHexString(random.nextLong())),
                column("tags", Type.MULTI_VARCHAR, _ -> List.of(skewed("tag-", 3_000), skewed("tag-", 3_000))));
        try {
            directory = Files.createTempDirectory("henge-kernels");
            SegmentWriter.write(directory.resolve("segment"), columns, Vectors.sequence(ROWS));
            segment = Segment.open(directory.resolve("segment"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static ColumnData column(String name, Type type, IntFunction<Object> value) {
        return new ColumnData(
                name,
                type,
                Vectors.of(type, IntStream.range(0, ROWS).mapToObj(value).toList()),
                true);
    }

    private String skewed(String prefix, int choices) {
        return prefix + random.nextInt(1 + random.nextInt(choices));
    }

    @Override
    public Table find(String schema, String name) {
        return new Table("t", segment.fields(), List.of(segment));
    }

    @Override
    public Collection<String> names(String schema) {
        return List.of("t");
    }

    Plan plan(String sql) {
        return Sql.bind(sql, List.of(), SqlOptions.fromContext(Map.of()), this).plan();
    }

    @TearDown
    public void delete() throws IOException {
        segment.close();
        MoreFiles.deleteRecursively(directory, RecursiveDeleteOption.ALLOW_INSECURE);
    }
}
