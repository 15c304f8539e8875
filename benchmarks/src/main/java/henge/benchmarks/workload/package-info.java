/// Workloads: seeded rows, and the queries that are asked of them.
///
/// A workload is a folder under `workloads/` on the class path. `workload.toml` has its tables and queries,
/// `ingest.json` its Druid specs, `duckdb.sql` and `clickhouse.sql` the peers' loads, and `generate.sql` the DuckDB
/// SQL that makes its rows. In all of them `$name` stands for a table, a literal or a path.
package henge.benchmarks.workload;
