package henge.ingest.sample;

import henge.ingest.format.InputException;
import henge.ingest.format.RawRows;
import henge.ingest.input.Input;
import henge.ingest.input.InputSources;
import henge.ingest.shape.RowShaper;
import henge.ingest.spec.DataSchema;
import henge.query.druid.Spec;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/// Answers a request for a sample. It stores nothing.
public final class Sampler {
    private static final int MAX_ROWS = 5_000;
    private static final int MAX_SURVEY_MILLIS = 10_000;

    /// With no schema, every field is text, and there is no time to get wrong.
    private static final Spec NO_SCHEMA = Spec.of(Map.of(
            "dataSource",
            "sample",
            "timestampSpec",
            Map.of("column", "!no such column!", "missingValue", "1970-01-01")));

    private final InputSources sources;

    /// Stops an input from reading on.
    private static final class Enough extends RuntimeException {
        Enough() {
            super(null, null, false, false);
        }
    }

    public Sampler(InputSources sources) {
        this.sources = sources;
    }

    public ObjectNode sample(Spec request) {
        Spec type = request.required().get("type");
        if (!List.of("index_parallel", "index").contains(type.text())) {
            throw type.unsupported("index_parallel", "index");
        }
        Spec spec = request.get("spec").required();
        Spec io = spec.get("ioConfig").required();
        DataSchema schema = DataSchema.from(spec.get("dataSchema").isPresent() ? spec.get("dataSchema") : NO_SCHEMA);
        Spec config = request.get("samplerConfig");
        config.allowOnly("numRows", "timeoutMs", "surveyMs");
        Sample sample = new Sample(schema, rowLimit(config.get("numRows")));
        Optional<Survey> survey = survey(config.get("surveyMs"));
        boolean isComplete = true;
        for (Input input : sources.resolve(io.get("inputSource"), io.get("inputFormat"))) {
            try {
                read(input, new RowShaper(schema, input::offers), sample, survey);
            } catch (Enough e) {
                isComplete = false;
                break;
            } catch (IOException | IllegalArgumentException | InputException e) {
                if (sample.isFull()) {
                    // Only the survey got this far. The task will report it.
                    isComplete = false;
                    break;
                }
                throw io.get("inputSource")
                        .invalid("cannot be sampled. Cannot read " + input.name() + ": " + e.getMessage());
            }
        }
        ObjectNode reply = sample.toJson();
        return survey.isPresent() ? reply.set("survey", survey.get().toJson(isComplete)) : reply;
    }

    private static Optional<Survey> survey(Spec field) {
        long millis = field.count(0);
        if (millis > MAX_SURVEY_MILLIS) {
            throw field.invalid("must be at most " + MAX_SURVEY_MILLIS);
        }
        return field.isPresent() ? Optional.of(new Survey(Duration.ofMillis(millis))) : Optional.empty();
    }

    private static int rowLimit(Spec field) {
        long limit = field.count(200);
        if (limit < 1 || limit > MAX_ROWS) {
            throw field.invalid("must be from 1 to " + MAX_ROWS);
        }
        return (int) limit;
    }

    private static void read(Input input, RowShaper shaper, Sample sample, Optional<Survey> survey) throws IOException {
        sample.startFile(input.name());
        input.read(_ -> true, part -> {
            for (RawRows rows = part.get(); rows != null; rows = rows.rest()) {
                sample.add(rows, shaper);
                if (survey.isPresent()) {
                    survey.get().add(rows);
                }
                if (sample.isFull() && survey.map(Survey::isOver).orElse(true)) {
                    throw new Enough();
                }
            }
        });
    }
}
