package henge.query.schema;

import java.util.List;

/// @param dialect and `zone` are those that it was written in, whoever reads it
/// @param selected the names of the query's columns when it was created, which a column added under its `*` is not
///     among
/// @param columns what the view calls those
/// @param reads the tables and views that its own text names
public record ViewDefinition(
        String name,
        String sql,
        String dialect,
        String zone,
        List<String> selected,
        List<String> columns,
        List<String> reads,
        boolean materialized) {}
