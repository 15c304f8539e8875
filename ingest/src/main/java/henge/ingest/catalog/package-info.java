/// Which segments make up which tables.
///
/// The truth is in a SQL database. A change is one transaction there, made after the files that it names are synced,
/// so a crash at any moment leaves each table as it was before or after. Queries never touch the database: each reads
/// one immutable [henge.ingest.catalog.Snapshot], which keeps its segments mapped for as long as it is held.
///
/// A segment that is replaced or dropped becomes *unused*: it keeps its record and its file until it is killed, and can
/// be marked used again. Each segment records the rows whose place it took, so that old and new rows never show
/// together.
///
/// Rows that statements write go to the table's *tail*, and the rows that they delete into a bitmap for each segment.
/// Both are logged in the same database, so a statement or a transaction is one commit there too.
///
/// ```
/// DATA_DIR/catalog.db               tables, views, segments, tails, tasks, rejected rows, retention rules and lookups
/// DATA_DIR/segments/CATALOG_ID/     one file per segment
/// ```
///
/// The catalog's id is in the path so that a new, empty catalog never takes another's files for orphans.
package henge.ingest.catalog;
