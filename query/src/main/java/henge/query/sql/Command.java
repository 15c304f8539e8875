package henge.query.sql;

import henge.query.plan.Column;
import henge.query.plan.Expr;
import henge.query.plan.Plan;
import henge.query.schema.ColumnDefinition;
import henge.query.schema.TableDefinition;
import henge.query.schema.ViewDefinition;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// A bound statement that changes tables, views or rows. Whoever keeps the tables carries it out, and checks what
/// depends on the state that they are in by then, such as whether a name is free.
public sealed interface Command extends BoundStatement {
    /// What it is called in replies, such as `DROP TABLE`.
    String tag();

    /// @param rows those of `CREATE TABLE ... AS`
    record CreateTable(
            String table,
            TableDefinition definition,
            boolean ifAbsent,
            @Nullable Insert rows) implements Command {
        @Override
        public String tag() {
            return "CREATE TABLE";
        }
    }

    record CreateView(ViewDefinition view, boolean ifAbsent, boolean replaces) implements Command {
        @Override
        public String tag() {
            return "CREATE " + Kind.of(view);
        }
    }

    enum Kind {
        TABLE,
        VIEW,
        MATERIALIZED_VIEW;

        public static Kind of(ViewDefinition view) {
            return view.materialized() ? MATERIALIZED_VIEW : VIEW;
        }

        @Override
        public String toString() {
            return name().replace('_', ' ');
        }
    }

    record Drop(Kind kind, List<String> names, boolean ifPresent, boolean cascades) implements Command {
        @Override
        public String tag() {
            return "DROP " + kind;
        }
    }

    record Alter(String table, boolean ifPresent, List<Alteration> steps) implements Command {
        @Override
        public String tag() {
            return "ALTER TABLE";
        }
    }

    sealed interface Alteration {}

    /// @param value what the rows that are already there have in it, boxed
    record AddColumn(ColumnDefinition column, @Nullable Object value, boolean ifAbsent) implements Alteration {}

    record DropColumn(String column, boolean ifPresent, boolean cascades) implements Alteration {}

    record RenameColumn(String column, String to) implements Alteration {}

    record RenameTable(String to) implements Alteration {}

    record Truncate(List<String> tables) implements Command {
        @Override
        public String tag() {
            return "TRUNCATE TABLE";
        }
    }

    /// @param definition the table's, as it was bound
    /// @param values one for each of the table's columns, in its type, from a row of `source`
    /// @param onConflict null if a row replaces the one that has its key
    /// @param firstRow the number by which messages call the first row
    record Insert(
            String table,
            TableDefinition definition,
            Plan source,
            List<Expr> values,
            @Nullable OnConflict onConflict,
            long firstRow)
            implements Command {
        @Override
        public String tag() {
            return "INSERT";
        }
    }

    /// What becomes of a row whose key is in the table: where `condition` holds, `values` take the place of
    /// the existing row. Both are computed from the two rows, and have no subquery.
    ///
    /// @param proposedWhole the positions of the columns that just take the proposed row's value
    record OnConflict(
            List<Column> existing,
            List<Column> proposed,
            Expr condition,
            List<Expr> values,
            Set<Integer> proposedWhole) {}

    /// An UPDATE or, without values, a DELETE.
    ///
    /// @param row the column of `source` that says which row is meant: see [henge.query.scan.RowIds]. One may
    ///     come twice.
    /// @param values as for an [Insert]
    /// @param setColumns the names of those that an UPDATE sets
    record Modify(String table, Plan source, Column row, List<Expr> values, List<String> setColumns)
            implements Command {
        @Override
        public String tag() {
            return values.isEmpty() ? "DELETE" : "UPDATE";
        }
    }

    /// One that other systems need and Henge does not, since every write is visible at once, in views too.
    record Needless(String tag) implements Command {}
}
