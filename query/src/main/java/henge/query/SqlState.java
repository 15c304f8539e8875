package henge.query;

/// Kinds of failure that programs tell apart, with their codes in the SQL standard and in PostgreSQL.
public enum SqlState {
    PROTOCOL_VIOLATION("08P01"),
    FEATURE_NOT_SUPPORTED("0A000"),
    DATA_EXCEPTION("22000"),
    TEXT_TOO_LONG("22001"),
    NUMBER_OUT_OF_RANGE("22003"),
    INVALID_TIME("22007"),
    TIME_OUT_OF_RANGE("22008"),
    DIVISION_BY_ZERO("22012"),
    INVALID_LOGARITHM("2201E"),
    INVALID_POWER("2201F"),
    INVALID_ENCODING("22021"),
    INVALID_PARAMETER_VALUE("22023"),
    INVALID_TEXT("22P02"),
    INVALID_BINARY("22P03"),
    BAD_COPY_FORMAT("22P04"),
    NOT_NULL_VIOLATION("23502"),
    UNIQUE_VIOLATION("23505"),
    ACTIVE_TRANSACTION("25001"),
    READ_ONLY_TRANSACTION("25006"),
    NO_ACTIVE_TRANSACTION("25P01"),
    IN_FAILED_TRANSACTION("25P02"),
    UNDEFINED_STATEMENT("26000"),
    DEPENDENT_OBJECTS("2BP01"),
    UNDEFINED_CURSOR("34000"),
    UNDEFINED_SAVEPOINT("3B001"),
    SERIALIZATION_FAILURE("40001"),
    DEADLOCK("40P01"),
    /// Any mistake in a statement that has no code of its own.
    INVALID_STATEMENT("42000"),
    SYNTAX_ERROR("42601"),
    DUPLICATE_COLUMN("42701"),
    AMBIGUOUS_COLUMN("42702"),
    UNDEFINED_COLUMN("42703"),
    UNDEFINED_OBJECT("42704"),
    GROUPING_ERROR("42803"),
    DATATYPE_MISMATCH("42804"),
    WRONG_OBJECT_TYPE("42809"),
    CANNOT_CAST("42846"),
    UNDEFINED_FUNCTION("42883"),
    UNDEFINED_TABLE("42P01"),
    UNDEFINED_PARAMETER("42P02"),
    DUPLICATE_CURSOR("42P03"),
    DUPLICATE_STATEMENT("42P05"),
    DUPLICATE_TABLE("42P07"),
    INSUFFICIENT_RESOURCES("53000"),
    OUT_OF_MEMORY("53200"),
    TOO_MANY_CONNECTIONS("53300"),
    LIMIT_EXCEEDED("54000"),
    CANCELED("57014"),
    INTERNAL_ERROR("XX000");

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
