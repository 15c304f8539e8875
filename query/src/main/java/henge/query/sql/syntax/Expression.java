package henge.query.sql.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// An expression as written.
public sealed interface Expression {
    /// Where it stands in the text, for a [Mistake].
    int at();

    /// A column, perhaps after its table's name.
    record Name(int at, List<Identifier> parts) implements Expression {}

    /// One of the columns that `*` stands for, by its place among those of FROM. Never parsed, only expanded.
    record Field(int at, int index) implements Expression {}

    /// The value is null, or a Boolean, Long, BigDecimal, String or TimeSpan.
    record Literal(int at, @Nullable Object value) implements Expression {}

    /// `DATE '2024-01-31'`. Unlike a cast, it is a mistake if the text cannot be read.
    record TypedLiteral(int at, TypeName type, String text) implements Expression {}

    /// A `?` or a `$n`. They are numbered from 0, the first kind in the order of the text.
    record Parameter(int at, int index) implements Expression {}

    /// A function, named in lower case, or an arithmetic operator.
    record Call(int at, String name, List<Expression> arguments, Clauses clauses) implements Expression {
        public Call(int at, String name, List<Expression> arguments) {
            this(at, name, arguments, Clauses.NONE);
        }
    }

    /// What only aggregate and window functions may have.
    record Clauses(
            boolean distinct,
            List<SortItem> orderBy,
            @Nullable Expression filter,
            @Nullable Window over) {
        public static final Clauses NONE = new Clauses(false, List.of(), null, null);

        private List<Expression> addTo(List<Expression> arguments) {
            if (orderBy.isEmpty() && filter == null && over == null) return arguments;
            List<Expression> all = new ArrayList<>(arguments);
            orderBy.forEach(item -> all.add(item.key()));
            if (filter != null) all.add(filter);
            if (over != null) all.addAll(over.keys());
            return all;
        }
    }

    /// The operator is one of `=`, `<`, `<=`, `>` and `>=`.
    record Comparison(int at, String operator, Expression left, Expression right) implements Expression {}

    record NotDistinct(int at, Expression left, Expression right) implements Expression {}

    record Between(int at, Expression value, Expression low, Expression high) implements Expression {}

    record InList(int at, Expression value, List<Expression> list) implements Expression {}

    /// `value operator ANY (query)`. IN and ALL are written in its terms, so here the operator may also be `<>`.
    record Any(int at, Expression value, String operator, Query query) implements Expression {}

    /// `value operator ANY (array)`, in whose terms ALL is written too.
    record AnyElement(int at, Expression value, String operator, Expression array) implements Expression {}

    /// `ARRAY(query)`.
    record ArrayOfRows(int at, Query query) implements Expression {}

    record Exists(int at, Query query) implements Expression {}

    record Subquery(int at, Query query) implements Expression {}

    record IsNull(int at, Expression value) implements Expression {}

    /// IS TRUE. IS FALSE is the same test of the negation.
    record IsTrue(int at, Expression value) implements Expression {}

    record Not(int at, Expression value) implements Expression {}

    record And(int at, List<Expression> operands) implements Expression {}

    record Or(int at, List<Expression> operands) implements Expression {}

    /// Each condition and its result in turn, and then the ELSE if there is one.
    record Case(int at, List<Expression> parts) implements Expression {}

    record Cast(int at, Expression value, TypeName type) implements Expression {}

    /// `(a, b)`.
    record Row(int at, List<Expression> fields) implements Expression {}

    /// The fields of a row, or else this expression alone.
    default List<Expression> fields() {
        return List.of(this);
    }

    /// Whether this, or anything in it outside a subquery, passes `test`.
    default boolean contains(Predicate<Expression> test) {
        if (test.test(this)) return true;
        for (Expression child : children()) if (child.contains(test)) return true;
        return false;
    }

    /// The expressions directly inside it, outside any subquery.
    default List<Expression> children() {
        return switch (this) {
            case Name _, Field _, Literal _, TypedLiteral _, Parameter _, Exists _, Subquery _, ArrayOfRows _ ->
                List.of();
            case AnyElement it -> List.of(it.value(), it.array());
            case Call it -> it.clauses().addTo(it.arguments());
            case Comparison it -> List.of(it.left(), it.right());
            case NotDistinct it -> List.of(it.left(), it.right());
            case Between it -> List.of(it.value(), it.low(), it.high());
            case InList it -> List.of(it.value(), new Row(it.at(), it.list()));
            case Any it -> List.of(it.value());
            case IsNull it -> List.of(it.value());
            case IsTrue it -> List.of(it.value());
            case Not it -> List.of(it.value());
            case Cast it -> List.of(it.value());
            case And it -> it.operands();
            case Or it -> it.operands();
            case Case it -> it.parts();
            case Row it -> it.fields();
        };
    }

    /// `DECIMAL(10, 2) ARRAY` has two sizes and one dimension.
    record TypeName(Identifier name, List<Long> sizes, int dimensions) {}

    /// `nullsFirst` is null where it is left to the dialect.
    record SortItem(
            Expression key, boolean descending, @Nullable Boolean nullsFirst) {}

    /// A window, which may build on one that the WINDOW clause names.
    record Window(
            int at,
            @Nullable Identifier base,
            List<Expression> partitionBy,
            List<SortItem> orderBy,
            @Nullable Frame frame) {
        /// Everything that it partitions or orders by.
        public List<Expression> keys() {
            List<Expression> keys = new ArrayList<>(partitionBy);
            orderBy.forEach(item -> keys.add(item.key()));
            return keys;
        }
    }

    record Frame(boolean rows, Bound start, Bound end) {}

    /// The direction is -1 for PRECEDING, 0 for CURRENT ROW and 1 for FOLLOWING. No distance is UNBOUNDED.
    record Bound(int direction, @Nullable Expression distance) {}
}
