package henge.query.plan;

import henge.segment.Slice;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// An aggregate of one table that is kept ready, slice by slice. A *part* holds the groups of one slice.
///
/// @param view the name of the materialized view that it is kept for
/// @param parts gives the part of a slice of the table, if there is one for exactly the rows that the slice has
public record Summary(String view, SummaryShape shape, Function<Slice, @Nullable Slice> parts) {}
