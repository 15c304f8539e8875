package henge.server.broker;

import henge.ingest.view.MaterializedViews;
import henge.query.QueryException;
import henge.query.schema.View;
import henge.query.schema.ViewDefinition;
import henge.query.sql.Views;
import henge.query.time.Timestamps;
import henge.segment.vector.Type;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/// `sys.views`: each view, and how far a materialized one has been filled.
final class SysViews {
    /// @param progress null while it is not known
    /// @param error why it cannot be read, if it cannot
    private record Row(
            View view,
            MaterializedViews.@Nullable Progress progress,
            @Nullable String error) {
        ViewDefinition definition() {
            return view.definition();
        }

        @Nullable
        Object ofProgress(Function<MaterializedViews.Progress, Object> getter) {
            return progress == null ? null : getter.apply(progress);
        }

        double share() {
            if (progress == null) return definition().materialized() ? 0 : 1;
            return progress.partsWanted() == 0 ? 1 : (double) progress.parts() / progress.partsWanted();
        }
    }

    private SysViews() {}

    static SystemTable<?> table() {
        return new SystemTable<>(SysViews::rows)
                .text("name", row -> row.definition().name())
                .number("is_materialized", row -> row.definition().materialized())
                .text("definition", row -> row.definition().sql())
                .text("dialect", row -> String.valueOf(row.definition().dialect()))
                .text("time_zone", row -> row.definition().zone())
                .text(
                        "reads",
                        row -> JsonMapper.shared()
                                .writeValueAsString(row.definition().reads()))
                .number("parts", row -> row.ofProgress(MaterializedViews.Progress::parts))
                .number("parts_wanted", row -> row.ofProgress(MaterializedViews.Progress::partsWanted))
                .column("progress", Type.DOUBLE, Row::share)
                .number("stored_rows", row -> row.ofProgress(MaterializedViews.Progress::rows))
                .number("size", row -> row.ofProgress(MaterializedViews.Progress::bytes))
                .number("failures", row -> row.view.failures())
                .text("last_failure", row -> row.view.lastFailure())
                .text("error", Row::error);
    }

    private static List<Row> rows(Schemas schemas) {
        return schemas.snapshot().views().values().stream()
                .map(view ->
                        new Row(view, schemas.store().views().progress(view, schemas.snapshot()), error(view, schemas)))
                .toList();
    }

    private static @Nullable String error(View view, Schemas schemas) {
        try {
            Views.bind(view, schemas.withoutSystemRows(), Timestamps.now());
            return null;
        } catch (QueryException e) {
            return e.getMessage();
        }
    }
}
