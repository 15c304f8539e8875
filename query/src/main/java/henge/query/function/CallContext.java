package henge.query.function;

import henge.query.plan.Expr;
import henge.query.time.Timestamps;
import java.time.ZoneId;
import java.time.ZoneOffset;

/// What a function may know of the query that calls it. Both become constants in the plan.
///
/// @param now the time at which it started
public record CallContext(ZoneId zone, Expr now) {
    /// In UTC, at this moment.
    public static CallContext utc() {
        return new CallContext(ZoneOffset.UTC, Literals.timestamp(Timestamps.now()));
    }
}
