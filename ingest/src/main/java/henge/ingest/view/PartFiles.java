package henge.ingest.view;

import com.google.common.io.MoreFiles;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import henge.ingest.build.Workshop;
import henge.query.Engine;
import henge.query.Execution;
import henge.query.QueryException;
import henge.query.optimizer.SummaryDesign;
import henge.query.plan.Exprs;
import henge.query.plan.Plan;
import henge.segment.Field;
import henge.segment.MemoryBudget;
import henge.segment.Slice;
import henge.segment.file.ColumnData;
import henge.segment.file.CorruptSegmentException;
import henge.segment.file.Segment;
import henge.segment.file.SegmentWriter;
import henge.segment.vector.Batch;
import henge.segment.vector.BatchBuilder;
import henge.segment.vector.FlatVector;
import henge.segment.vector.RowSorter;
import henge.segment.vector.Type;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The directory of parts.
final class PartFiles {
    private static final String SUFFIX = ".part";

    private final Path directory;
    private final Engine engine;
    private final long maxBytes;

    PartFiles(Path directory, Engine engine, long maxBytes) {
        this.directory = directory;
        this.engine = engine;
        this.maxBytes = maxBytes;
    }

    /// The part of that name, which is made unless a sound one is there. Null if the slice can have none.
    @Nullable
    Segment obtain(String name, SummaryDesign design, Slice source) {
        Path file = directory.resolve(name + SUFFIX);
        try {
            try {
                return Segment.openVerified(file);
            } catch (NoSuchFileException | CorruptSegmentException _) {
                if (!(groups(design, source) instanceof BatchBuilder groups)) return null;
                write(groups, design.shape().fields(), file);
                return Segment.openVerified(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private @Nullable BatchBuilder groups(SummaryDesign design, Slice source) {
        BatchBuilder groups =
                new BatchBuilder(Exprs.map(design.shape().fields(), Field::type), new MemoryBudget(maxBytes));
        if (run(design.plan(List.of(source), true), groups::appendAll)) return groups;
        // Run as the view runs it, only so that the view counts its failures.
        run(design.plan(List.of(source), false), _ -> {});
        return null;
    }

    /// Returns false if the rows are to blame for a failure.
    @CanIgnoreReturnValue
    private boolean run(Plan plan, Consumer<Batch> consumer) {
        try (Execution execution = engine.start(Workshop.NO_TIMEOUT)) {
            execution.run(plan).forEach(consumer);
            return true;
        } catch (QueryException | MemoryBudget.ExceededException | CorruptSegmentException _) {
            return false;
        }
    }

    private void write(BatchBuilder groups, List<Field> fields, Path file) throws IOException {
        List<ColumnData> columns = new ArrayList<>();
        int[] order = IntStream.range(0, groups.size()).toArray();
        for (Field field : fields) {
            FlatVector values = groups.column(columns.size());
            if (field.name().equals(Slice.TIME)) order = RowSorter.sort(values);
            columns.add(new ColumnData(
                    field.name(), field.type(), values, field.type().equals(Type.VARCHAR)));
        }
        Files.createDirectories(directory);
        // One that a crash cuts short fails its checksums.
        Files.deleteIfExists(file);
        SegmentWriter.write(file, columns, order);
    }

    /// Deletes all files but those of these parts.
    void keepOnly(Set<String> names) {
        if (!Files.isDirectory(directory)) return;
        try (Stream<Path> files = Files.list(directory)) {
            for (Path file : files.toList()) {
                if (file.toString().endsWith(SUFFIX) && !names.contains(MoreFiles.getNameWithoutExtension(file)))
                    Files.deleteIfExists(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
