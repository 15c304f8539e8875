package henge.query.sql;

import henge.query.QueryException;
import henge.query.plan.Plan;
import henge.query.plan.Tables;
import henge.query.sql.syntax.Identifier;
import henge.query.sql.syntax.Ingestion;
import henge.query.sql.syntax.Mistake;
import henge.query.time.Granularity;
import henge.query.time.Interval;
import henge.segment.Slice;
import henge.segment.vector.Type;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/// An INSERT or a REPLACE, parsed and ready to be bound.
public final class IngestionStatement {
    /// The aggregates that Druid can store as states to be merged later. Here they always give their final values.
    private static final Pattern FINALIZED =
            Pattern.compile("approx_count_distinct.*|(earliest|latest)(_by)?|var_.*|variance|stddev.*");

    private final String text;
    private final List<SqlParameter> parameters;
    private final SqlOptions options;
    private final Ingestion parsed;

    /// @throws QueryException with the line and column of the first mistake
    public IngestionStatement(String text, List<SqlParameter> parameters, SqlOptions options) {
        if (options.outerLimit() != Plan.Limit.ALL) {
            throw QueryException.invalid("The context's sqlOuterLimit cannot be used with INSERT or REPLACE");
        }
        this.text = text;
        this.parameters = parameters;
        this.options = options;
        try {
            parsed = Ingestion.parse(text, options.zone());
        } catch (Mistake mistake) {
            throw mistake.in(text);
        }
    }

    public String table() {
        return parsed.table();
    }

    /// The times that lose their rows; none for an INSERT.
    public List<Interval> overwritten() {
        return parsed.overwritten();
    }

    public Granularity chunks() {
        return parsed.chunks();
    }

    /// For `finalizeAggregations: false`. Refuses a statement for which that would matter.
    public void checkFinalizesNothing() {
        for (Identifier function : parsed.functions()) {
            if (FINALIZED.matcher(function.lowerCase()).matches()) {
                throw new Mistake(
                                function.at(),
                                function
                                        + " is always stored as its final value, so finalizeAggregations may not be false."
                                        + " To store a sketch, use DS_HLL or DS_THETA")
                        .in(text);
            }
        }
    }

    /// The rows to store. Each column has a name of its own, and unless there is only one chunk, one is the time.
    public BoundQuery bind(Tables tables, ExternalData external) {
        try {
            Output output = new QueryBinder(new Binding(tables, external, options, Parameters.of(parameters)))
                    .bind(parsed.query());
            checkNames(output.names());
            checkTime(output);
            return new BoundQuery(output.plan(), output.names());
        } catch (Mistake mistake) {
            throw mistake.in(text);
        }
    }

    private static void checkNames(List<String> names) {
        Set<String> seen = new HashSet<>();
        for (String name : names) {
            if (name.startsWith("EXPR$") || name.isEmpty() || !seen.add(name)) {
                throw QueryException.invalid(
                        "Column " + (names.lastIndexOf(name) + 1) + " needs a name of its own: give it one with AS");
            }
        }
    }

    private void checkTime(Output output) {
        int position = output.names().indexOf(Slice.TIME);
        if (position < 0) {
            if (chunks().equals(Granularity.ALL)) return;
            throw QueryException.invalid("The query needs a column named __time, unless it is PARTITIONED BY ALL");
        }
        Type type = output.plan().output().get(position).type();
        if (!List.of(Type.TIMESTAMP, Type.DATE, Type.LOCAL_TIMESTAMP, Type.LOCAL_DATE, Type.BIGINT)
                .contains(type)) {
            throw QueryException.invalid("The column __time must be a TIMESTAMP, but is " + type + ". Use TIME_PARSE");
        }
    }
}
