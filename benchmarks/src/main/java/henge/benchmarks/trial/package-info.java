/// The things that are measured, a class for each. All of them take their right answers from a
/// [henge.benchmarks.trial.Judge], and a wrong answer has no time.
package henge.benchmarks.trial;
