package henge.query.plan;

import henge.segment.vector.Type;
import java.util.List;

/// A function with its argument types settled. The same arguments always give the same result. Two that compute the
/// same must be `equals`, as GROUP BY matches expressions by equality.
public interface ScalarFunction {
    /// For EXPLAIN, which writes a name that starts with no letter, such as `+`, between two arguments.
    String name();

    Type type();

    /// A kernel for one thread.
    Kernel newKernel();

    /// What the optimizer may know of a function beyond its type.
    enum Trait {
        NONE,
        /// `(list, separator)`: the texts of a list joined, with `null` for a null element. Null for a null list.
        JOINS_ELEMENTS,
        /// `(cell)`: a MULTI as an ARRAY of the same elements.
        MULTI_TO_ARRAY,
        /// `(time, field, zone)`: a field of the calendar or the clock, by the name that EXTRACT has for it.
        TIME_FIELD
    }

    default Trait trait() {
        return Trait.NONE;
    }

    /// For a condition: UTF-8 bytes that its first argument contains wherever it is true. Empty if none are known.
    default byte[] requiredText(List<Expr> arguments) {
        return new byte[0];
    }
}
