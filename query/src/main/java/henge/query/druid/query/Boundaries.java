package henge.query.druid.query;

import henge.query.druid.Spec;
import henge.query.function.CallContext;
import henge.query.function.Casts;
import henge.query.function.library.Functions;
import henge.query.plan.Expr;
import henge.query.plan.Plan;
import henge.query.plan.SortKey;
import henge.query.plan.Tables;
import henge.segment.Slice;
import henge.segment.vector.Type;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;

/// The first and last time of some rows. Each is a sort with a limit of one, which reads one end of one segment.
final class Boundaries {
    private Boundaries() {}

    static NativeQuery.Translation timeBoundary(Spec spec, Tables tables) {
        String bound = spec.get("bound").text("");
        Relation result = switch (bound) {
            case "minTime", "maxTime" -> end(spec, tables, bound);
            case "" -> {
                Relation first = end(spec, tables, "minTime");
                Relation last = end(spec, tables, "maxTime");
                yield first.on(new Plan.Join(Plan.JoinKind.INNER, first.plan(), last.plan(), Expr.Literal.TRUE))
                        .with("maxTime", last.column("maxTime"));
            }
            default -> throw spec.get("bound").unsupported("minTime", "maxTime");
        };
        return new NativeQuery.Translation(result, new NativeQuery.Results(ZoneOffset.UTC));
    }

    static NativeQuery.Translation latestTime(Spec spec, Tables tables) {
        return new NativeQuery.Translation(
                end(spec, tables, "maxIngestedEventTime"), new NativeQuery.Results(ZoneOffset.UTC));
    }

    private static Relation end(Spec spec, Tables tables, String name) {
        Relation rows = Scope.readAnyTime(spec, tables, "bound", "descending").rows();
        Plan sorted = rows.sorted(List.of(new SortKey(rows.time(), !name.equals("minTime"), false)))
                .plan();
        Expr shown = NativeQuery.wantsMillis(spec)
                ? Casts.cast(rows.time(), Type.BIGINT)
                : Functions.inExpressions("timestamp_format").call(List.of(rows.time()), CallContext.utc());
        return new Relation(new Plan.Limit(sorted, 0, 1), Map.of(Slice.TIME, rows.time())).with(name, shown);
    }
}
