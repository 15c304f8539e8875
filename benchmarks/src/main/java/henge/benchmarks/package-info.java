/// The harness behind `./henge bench`.
///
/// A [henge.benchmarks.workload.Workload] makes seeded rows and knows its queries. Each
/// [henge.benchmarks.contender.Contender] loads those rows and runs those queries. The classes in
/// [henge.benchmarks.trial] each measure one thing, checking every answer against DuckDB's, and
/// [henge.benchmarks.report] draws what they found. [henge.benchmarks.kernels] has the JMH benchmarks of inner loops.
package henge.benchmarks;
