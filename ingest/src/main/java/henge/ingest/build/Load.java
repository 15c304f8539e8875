package henge.ingest.build;

import henge.ingest.catalog.NewSegment;
import henge.ingest.catalog.Origin;
import henge.ingest.format.InputException;
import henge.ingest.format.RawRows;
import henge.ingest.input.Input;
import henge.ingest.shape.RowShaper;
import henge.ingest.shape.ShapedBlock;
import henge.ingest.spec.IngestionSpec;
import henge.query.plan.Exprs;
import java.io.EOFException;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Turns one spec's input into segment files. It commits nothing.
public final class Load {
    /// Enough blocks in flight that no worker runs dry while the reading thread waits for a core.
    private static final int BLOCKS_PER_THREAD = 8;

    private final IngestionSpec spec;
    private final Bench bench;
    private final Tally tally;
    private final SeenFields seen = new SeenFields();

    public Load(IngestionSpec spec, Bench bench) {
        this.spec = spec;
        this.bench = bench;
        tally = bench.tally();
    }

    public List<NewSegment> run(Origin origin) throws IOException {
        try (Segmenter segments = new Segmenter(spec.schema(), origin, bench)) {
            read(segments);
            checkNotEmpty();
            if (spec.mode() != IngestionSpec.Mode.APPEND
                    && tally.counts().loaded() == 0
                    && tally.counts().filteredOut() > 0) {
                seen.checkFilter(spec.schema());
            }
            return segments.finish();
        }
    }

    /// Once it has run: see [SeenFields#describeMissing].
    Optional<String> describeMissing(List<String> columns) {
        return seen.describeMissing(columns);
    }

    /// Input with no good row is a failed export or a wrong spec far more often than it is meant. But an append may
    /// have nothing to add.
    private void checkNotEmpty() {
        Tally.Counts counts = tally.counts();
        if (counts.loaded() + counts.filteredOut() + counts.outsideIntervals() > 0) {
            return;
        }
        if (counts.setAside() > 0) {
            throw new LoadException("No row could be loaded. The first bad row is in "
                    + tally.rejections().getFirst());
        }
        if (spec.mode() != IngestionSpec.Mode.APPEND && !spec.inputs().stream().allMatch(Input::mayBeEmpty)) {
            throw new LoadException("The input has no rows, so nothing was replaced");
        }
    }

    /// The workers do not pause between inputs, so many small files load as fast as one large one.
    private void read(Segmenter segments) {
        Workshop workshop = bench.workshop();
        Predicate<String> wanted = spec.schema().wantedFields();
        try (Jobs<Part> jobs =
                workshop.jobs(BLOCKS_PER_THREAD * workshop.threads(), part -> acceptSlices(part, segments))) {
            for (Input input : spec.inputs()) {
                Reading reading = new Reading(input);
                RowShaper schema = new RowShaper(spec.schema(), input::offers);
                Function<RawRows, ShapedBlock> shaper = rows -> schema.shape(seen.note(rows));
                tally.addBytes(reading.attempt(() -> input.read(wanted, parser -> {
                    bench.checkCanceled().run();
                    jobs.submit(() -> reading.attempt(() -> Part.of(reading, shaper, parser.get())));
                })));
            }
            jobs.finish();
        }
    }

    private void acceptSlices(Part first, Segmenter segments) {
        for (Part part = first; part != null; part = part.next()) {
            bench.checkCanceled().run();
            accept(part, segments);
        }
    }

    private void accept(Part part, Segmenter segments) {
        part.reading().locateBadRows(part.block()).forEach(this::reject);
        segments.add(part.block());
    }

    private void reject(Tally.Rejection rejection) {
        if (tally.add(rejection) <= spec.maxBadRows()) {
            return;
        }
        String advice = spec.maxBadRows() == 0
                ? "To load the other rows all the same, set tuningConfig.maxParseExceptions"
                : "That is more than the " + spec.maxBadRows() + " that maxParseExceptions allows";
        throw new LoadException(
                "Bad row in " + rejection + (rejection.row().reason().endsWith("?") ? " " : ". ") + advice);
    }

    /// @param rest parses what is left of a sparse block
    private record Part(
            Reading reading,
            Function<RawRows, ShapedBlock> shaper,
            ShapedBlock block,
            Optional<Supplier<RawRows>> rest) {
        static Part of(Reading reading, Function<RawRows, ShapedBlock> shaper, RawRows rows) {
            return new Part(reading, shaper, shaper.apply(rows), rows.remainder());
        }

        @Nullable
        Part next() {
            return rest.map(parser -> reading.attempt(() -> of(reading, shaper, parser.get())))
                    .orElse(null);
        }
    }

    /// How far one input has been read. It says where any trouble is.
    private static final class Reading {
        interface Step<T> {
            T run() throws IOException;
        }

        private final Input input;
        private long linesBefore;

        Reading(Input input) {
            this.input = input;
        }

        <T> T attempt(Step<T> step) {
            try {
                return step.run();
            } catch (IOException | IllegalArgumentException | InputException e) {
                String reason = e instanceof EOFException ? "the file is cut short" : e.getMessage();
                throw new LoadException("Cannot read " + input.name() + ": " + reason, e);
            }
        }

        /// Takes each block in turn, since a block knows its lines only from its own start.
        List<Tally.Rejection> locateBadRows(ShapedBlock block) {
            long offset = linesBefore;
            linesBefore += block.lineCount();
            return Exprs.map(block.badRows(), row -> new Tally.Rejection(input.name(), row.after(offset)));
        }
    }
}
