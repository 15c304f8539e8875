/// Rewrites a plan into one that gives the same rows with less work. [henge.query.optimizer.Optimizer] lists the
/// rewrites, each a single pass over the tree. There is no search and no cost model beyond sampled row counts, since
/// planning must take less time than a small query does.
package henge.query.optimizer;
