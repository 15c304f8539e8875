/// GROUP BY, and the aggregates that nearly every query uses ([henge.query.aggregate.Aggregates]).
///
/// Threads share an [henge.query.aggregate.Aggregation], and each has an [henge.query.aggregate.Aggregator]. A batch
/// whose keys are all constant goes straight to its one group. Any other passes down a line of
/// [henge.query.aggregate.Stage]s:
///
/// ```
/// rows -> cells by id -> explode each multi-value key -> cells by id -> the thread's store
/// ```
///
/// A cell stage sums rows up by their dictionary ids where the dictionaries are small enough, and otherwise lets them
/// through. So a list is exploded once for all the rows that have it, and a string is looked up once per segment.
///
/// A [henge.query.aggregate.Grouping] decides what a store is, and how the threads' stores become the result:
///
/// | Grouping | When | A store is | The result is |
/// | --- | --- | --- | --- |
/// | `OrdinalGrouping` | one key with table-wide ordinals, and many rows | arrays by ordinal | merged as it is
/// read, range by range |
/// | `HashGrouping` | otherwise | a hash table | merged into the largest |
/// | the same, outgrown | most rows make new groups | rows held by partition | aggregated as it is read, partition
/// by partition |
///
/// Many groups are thus merged on all threads, in tables that fit the processor's cache.
package henge.query.aggregate;
