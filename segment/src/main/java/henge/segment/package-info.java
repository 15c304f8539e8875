/// Columnar data, in memory and on disk. This module knows nothing of SQL or tables.
///
/// - [henge.segment.vector]: types, vectors and batches, the vocabulary of the whole engine.
/// - [henge.segment.intern]: values to dense ordinals, for dictionaries, grouping and joins.
/// - [henge.segment.column]: the encodings and indexes of a stored column.
/// - [henge.segment.symbols]: the compression of strings.
/// - [henge.segment.file]: the immutable, memory-mapped segment file.
/// - [henge.segment.simd]: the only user of the Vector API.
package henge.segment;
