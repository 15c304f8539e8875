package henge.benchmarks.workload;

/// A file format that a workload's rows can be loaded from.
///
/// @param name also the files' extension
/// @param convert DuckDB SQL that writes `$from`, a file of JSON lines, to `$to`
/// @param duckdb what DuckDB's load selects from, as `$source`
/// @param inputFormat the specs' `$inputFormat`
public record Format(String name, String convert, String duckdb, String inputFormat) {
    public static final String JSON = "json";
}
