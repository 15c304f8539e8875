package henge.query.sql.syntax;

import henge.query.sql.syntax.Expression.TypeName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A statement that changes tables, views or rows, as written.
public sealed interface Edit {
    /// @param keys each PRIMARY KEY that is written, in either place
    /// @param query that of `AS`, in place of columns
    record CreateTable(
            List<Identifier> name,
            boolean ifAbsent,
            List<Declared> columns,
            List<List<Identifier>> keys,
            @Nullable Query query)
            implements Edit {}

    record Declared(
            Identifier name,
            TypeName type,
            boolean notNull,
            boolean isKey,
            @Nullable Quoted<Expression> defaultValue) {}

    /// Syntax that is stored, with its text.
    record Quoted<T>(T syntax, String text) {}

    record CreateView(
            List<Identifier> name,
            boolean replaces,
            boolean materialized,
            boolean ifAbsent,
            List<Identifier> columns,
            Quoted<Query> query)
            implements Edit {}

    record Drop(boolean views, boolean materialized, boolean ifPresent, List<List<Identifier>> names, boolean cascades)
            implements Edit {}

    record Alter(List<Identifier> name, boolean ifPresent, List<Alteration> steps) implements Edit {}

    sealed interface Alteration {}

    record AddColumn(Declared column, boolean ifAbsent) implements Alteration {}

    record DropColumn(Identifier column, boolean ifPresent, boolean cascades) implements Alteration {}

    record RenameColumn(Identifier column, Identifier to) implements Alteration {}

    record RenameTable(Identifier to) implements Alteration {}

    record Truncate(List<List<Identifier>> names) implements Edit {}

    record Target(List<Identifier> name, @Nullable Identifier alias) {}

    /// @param rows null for DEFAULT VALUES
    record Insert(
            Target target,
            List<Identifier> columns,
            @Nullable Query rows,
            @Nullable OnConflict onConflict) implements Edit {}

    /// @param settings none for DO NOTHING
    record OnConflict(
            int at,
            List<Identifier> key,
            List<Setting> settings,
            @Nullable Expression where) {}

    record Setting(Identifier column, Expression value) {}

    /// An UPDATE or, without settings, a DELETE.
    ///
    /// @param others the relations of FROM or USING
    record Modify(
            Target target,
            List<Setting> settings,
            @Nullable Relation others,
            @Nullable Expression where) implements Edit {}

    /// REFRESH MATERIALIZED VIEW or, without a name, FLUSH.
    record Refresh(List<Identifier> name) implements Edit {}
}
