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
public record BoundQuery(Plan plan, List<String> names, Explain explain, Map<Integer, JDBCType> declaredTypes)
        implements BoundStatement {
    public enum Explain {
        NO,
        PLAN,
        /// The plan, once it has run, with each step's rows and time.
        ANALYZE
    }

    public BoundQuery(Plan plan, List<String> names) {
        this(plan, names, Explain.NO, Map.of());
    }
}
