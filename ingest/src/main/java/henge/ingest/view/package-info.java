/// What materialized views store.
///
/// A view's plan takes the place of its name in each query, so nothing here can make an answer stale. For each
/// aggregate that a view has directly over a table, [henge.ingest.view.MaterializedViews] keeps a *summary*: for
/// each segment a *part*, which is a small segment of that segment's groups. The optimizer reads a part in place
/// of its segment, in any query that the summary covers, for as long as the segment has the very rows that the
/// part was made of.
///
/// ```
/// DATA_DIR/parts/HASH.part     the hash is of the view's definition, the segment's file and its deleted rows
/// ```
///
/// No commit names a part. One that is missing, behind or damaged is made again, and the directory may be deleted.
package henge.ingest.view;
