package henge.query;

/// Kinds of failure that programs tell apart, with their codes in the SQL standard and in PostgreSQL.
public enum SqlState {
    DATA_EXCEPTION("22000"),
    NOT_NULL_VIOLATION("23502"),
    UNIQUE_VIOLATION("23505"),
    DEPENDENT_OBJECTS("2BP01"),
    SERIALIZATION_FAILURE("40001"),
    DEADLOCK("40P01"),
    DUPLICATE_COLUMN("42701"),
    UNDEFINED_COLUMN("42703"),
    WRONG_OBJECT_TYPE("42809"),
    UNDEFINED_TABLE("42P01"),
    DUPLICATE_TABLE("42P07");

    private final String code;

    SqlState(String code) {
        this.code = code;
    }

    public String code() {
        return code;
    }

    /// A refusal of this kind.
    public QueryException error(String message) {
        return new QueryException(QueryException.Category.INVALID_INPUT, message, null, this);
    }
}
