package henge.query.sql;

import henge.query.plan.Plan;
import java.sql.JDBCType;
import java.util.List;
import java.util.Map;

/// A query that is ready to run.
///
/// @param names one for each column of the plan's output
/// @param explain whether the plan itself is asked for, and not its rows
/// @param declaredTypes by position, the SQL type to report for a column where it is not that of its values
/// @param sizes by position, as in [henge.query.schema.ColumnDefinition#size]; none where they are not known
public record BoundQuery(
        Plan plan, List<String> names, Explain explain, Map<Integer, JDBCType> declaredTypes, List<Integer> sizes)
        implements BoundStatement {
    public enum Explain {
        NO,
        PLAN,
        /// The plan, once it has run, with each step's rows and time.
        ANALYZE
    }

    public BoundQuery(Plan plan, List<String> names) {
        this(plan, names, Explain.NO, Map.of(), List.of());
    }

    public int size(int position) {
        return position < sizes.size() ? sizes.get(position) : 0;
    }
}
