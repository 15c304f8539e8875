package henge.query.aggregate;

import henge.query.plan.Expr;
import henge.segment.MemoryBudget;
import henge.segment.intern.Interner;
import henge.segment.vector.Type;
import org.jspecify.annotations.Nullable;

/// How the values of a column get their ordinals. Those from a table-wide interner mean the same on every thread.
///
/// @param shared the table-wide interner of the values, if they have one
/// @param sharedElements or else that of their elements
record Numbering(
        Type type, @Nullable Interner shared, @Nullable Interner sharedElements) {
    static Numbering of(Expr value, Type type, Aggregation.Context context) {
        Interner shared = context.ordinals(value, type);
        return new Numbering(
                type, shared, shared == null && type.isMulti() ? context.ordinals(value, type.elementType()) : null);
    }

    static Numbering unshared(Type type) {
        return new Numbering(type, null, null);
    }

    Interner interner(MemoryBudget budget) {
        if (shared != null) return shared;
        return sharedElements != null ? Interner.ofLists(sharedElements, budget) : Interner.of(type, budget);
    }
}
