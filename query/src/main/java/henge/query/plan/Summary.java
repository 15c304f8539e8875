package henge.query.plan;

import henge.segment.Slice;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// An aggregate directly over a scan, and its stored parts.
///
/// A part holds the groups of one slice. Its columns are named by [#key], [#state] and [#result].
///
/// @param view the name of the view that it is kept for
/// @param parts the part of a slice of the table, if there is one for just the rows that the slice has
public record Summary(String view, Plan.Aggregate plan, Function<Slice, @Nullable Slice> parts) {}
