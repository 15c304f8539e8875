/// Small writes and the statements that make them: INSERT, UPDATE, DELETE, and the definitions of tables and views.
///
/// ```
/// Command -> Transaction -> tail (memory + log) -- Sealer --> segments -- Merger --> fewer segments
/// ```
///
/// A [henge.ingest.live.Transaction] makes new [henge.ingest.catalog.TableVersion]s from the committed ones, and
/// commits them together. No row is ever changed in place: an update marks the old row deleted and appends the new
/// one, and so does an insert whose key is taken, which [henge.ingest.live.KeyFinder] finds without a scan.
///
/// Sealing and merging are one operation, a [henge.ingest.live.Rewrite]: copy some rows into new segments without a
/// lock, then delete the originals and add the copies in one short commit.
package henge.ingest.live;
