package henge.segment.vector;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/// What a value means. Several types share one [Layout], which is all that most operators care about.
///
/// @param element what an ARRAY or MULTI holds
/// @param precision a DECIMAL's digits, or 0 if it takes any precision and scale
public record Type(Kind kind, @Nullable Type element, int precision, int scale) {
    /// The type of a bare NULL, until it is cast.
    public static final Type NULL = of(Kind.NULL);
    /// 1 or 0.
    public static final Type BOOLEAN = of(Kind.BOOLEAN);

    public static final Type BIGINT = of(Kind.BIGINT);
    /// A double that a float holds exactly.
    public static final Type FLOAT = of(Kind.FLOAT);

    public static final Type DOUBLE = of(Kind.DOUBLE);
    /// A [java.math.BigDecimal] of any scale.
    public static final Type DECIMAL = of(Kind.DECIMAL);

    public static final Type VARCHAR = of(Kind.VARCHAR);
    /// Microseconds since 1970-01-01T00:00Z.
    public static final Type TIMESTAMP = of(Kind.TIMESTAMP);
    /// The TIMESTAMP of a midnight.
    public static final Type DATE = of(Kind.DATE);
    /// A time without a zone: the microseconds since a clock showed 1970-01-01T00:00.
    public static final Type LOCAL_TIMESTAMP = of(Kind.LOCAL_TIMESTAMP);
    /// A day that is the same in every zone: the LOCAL_TIMESTAMP of its midnight.
    public static final Type LOCAL_DATE = of(Kind.LOCAL_DATE);
    /// Months, days and microseconds, as text that sorts by their length.
    public static final Type INTERVAL = of(Kind.INTERVAL);
    /// Compact JSON text.
    public static final Type JSON = of(Kind.JSON);
    /// A sketch is the base64 of its serialized form.
    public static final Type HLL_SKETCH = of(Kind.HLL_SKETCH);

    public static final Type HYPER_UNIQUE = of(Kind.HYPER_UNIQUE);
    public static final Type THETA_SKETCH = of(Kind.THETA_SKETCH);
    public static final Type QUANTILES_SKETCH = of(Kind.QUANTILES_SKETCH);
    /// A multi-value dimension.
    public static final Type MULTI_VARCHAR = multi(VARCHAR);

    /// Segment files hold these names.
    public enum Kind {
        NULL(Layout.LONG),
        BOOLEAN(Layout.LONG),
        BIGINT(Layout.LONG),
        FLOAT(Layout.DOUBLE),
        DOUBLE(Layout.DOUBLE),
        DECIMAL(Layout.OBJECT),
        VARCHAR(Layout.TEXT),
        TIMESTAMP(Layout.LONG),
        DATE(Layout.LONG),
        LOCAL_TIMESTAMP(Layout.LONG),
        LOCAL_DATE(Layout.LONG),
        INTERVAL(Layout.TEXT),
        JSON(Layout.TEXT),
        HLL_SKETCH(Layout.TEXT),
        HYPER_UNIQUE(Layout.TEXT),
        THETA_SKETCH(Layout.TEXT),
        QUANTILES_SKETCH(Layout.TEXT),
        /// A value with the time of its row, as JSON: what a first or last metric stores.
        TIMED_BIGINT(Layout.TEXT),
        TIMED_FLOAT(Layout.TEXT),
        TIMED_DOUBLE(Layout.TEXT),
        TIMED_VARCHAR(Layout.TEXT),
        /// A list that groups and compares whole.
        ARRAY(Layout.LIST),
        /// A cell that SQL sees as a scalar, but that may hold several values. To whatever takes it element by
        /// element, a null or empty cell is one null.
        MULTI(Layout.LIST);

        private final Layout layout;

        Kind(Layout layout) {
            this.layout = layout;
        }
    }

    /// Which flat vector holds a type's values.
    public enum Layout {
        LONG,
        DOUBLE,
        TEXT,
        LIST,
        OBJECT
    }

    public static Type of(Kind kind) {
        return new Type(kind, null, 0, 0);
    }

    public static Type array(Type element) {
        return new Type(Kind.ARRAY, element, 0, 0);
    }

    public static Type multi(Type element) {
        return new Type(Kind.MULTI, element, 0, 0);
    }

    public static Type decimal(int precision, int scale) {
        return new Type(Kind.DECIMAL, null, precision, scale);
    }

    public Layout layout() {
        return kind.layout;
    }

    /// Whether a table can be partitioned by it.
    public boolean isTimestamp() {
        return kind == Kind.TIMESTAMP || kind == Kind.LOCAL_TIMESTAMP;
    }

    /// Whether it is a time or a day that no zone bears on.
    public boolean isLocal() {
        return kind == Kind.LOCAL_TIMESTAMP || kind == Kind.LOCAL_DATE;
    }

    public boolean isMulti() {
        return kind == Kind.MULTI;
    }

    public boolean isArray() {
        return kind == Kind.ARRAY;
    }

    /// Whether it is what an aggregate keeps in order to be merged again: a sketch, or a value with its time.
    public boolean isState() {
        return layout() == Layout.TEXT && kind != Kind.VARCHAR && kind != Kind.JSON && kind != Kind.INTERVAL;
    }

    public boolean isSketch() {
        return switch (kind) {
            case HLL_SKETCH, HYPER_UNIQUE, THETA_SKETCH, QUANTILES_SKETCH -> true;
            default -> false;
        };
    }

    public Type elementType() {
        return requireNonNull(element, "not a list type");
    }

    /// The type of one value in a cell: a MULTI's element type, or else this type.
    public Type single() {
        return isMulti() ? elementType() : this;
    }

    @Override
    public String toString() {
        if (element != null) return kind + "<" + element + ">";
        return precision > 0 ? kind + "(" + precision + ", " + scale + ")" : kind.name();
    }
}
