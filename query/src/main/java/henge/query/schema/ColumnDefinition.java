package henge.query.schema;

import henge.segment.vector.Type;
import org.jspecify.annotations.Nullable;

/// @param size the bytes of a whole number that is narrower than BIGINT, or the most characters of text; else 0. For an
///     array it is that of the elements.
/// @param defaultValue as SQL
/// @param defaultDialect that in which the default was written; null for Druid's
public record ColumnDefinition(
        String name,
        Type type,
        int size,
        boolean notNull,
        @Nullable String defaultValue,
        @Nullable String defaultDialect) {
    public ColumnDefinition(String name, Type type, int size, boolean notNull, @Nullable String defaultValue) {
        this(name, type, size, notNull, defaultValue, null);
    }

    /// A column that takes any value of its type.
    public static ColumnDefinition of(String name, Type type) {
        return new ColumnDefinition(name, type, 0, false, null);
    }

    public ColumnDefinition named(String newName) {
        return new ColumnDefinition(newName, type, size, notNull, defaultValue, defaultDialect);
    }

    public ColumnDefinition required() {
        return new ColumnDefinition(name, type, size, true, defaultValue, defaultDialect);
    }
}
