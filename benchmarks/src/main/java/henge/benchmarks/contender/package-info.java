/// The systems that are compared. DuckDB and ClickHouse are embedded, and timed inside their process. Henge and Druid
/// are timed at the client, over HTTP.
package henge.benchmarks.contender;
