package henge.ingest.catalog;

import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/// Some rows of a table, named in a way that holds from one version of it to the next.
///
/// @param file the segment that has them, or null for the tail
/// @param first the number in the tail that `rows` counts from
public record RowSet(@Nullable String file, long first, RoaringBitmap rows) {}
