/// JMH benchmarks of the inner loops, which `./henge bench kernels` runs. Each reports nanoseconds for one row, or
/// for one statement.
package henge.benchmarks.kernels;
