/// `./henge bench live`: upserts and materialized views over the PostgreSQL protocol, beside a PostgreSQL that it
/// starts. Both get the same rows and the same statements from the same driver.
package henge.benchmarks.live;
