package henge.query.sql.syntax;

import static henge.query.sql.syntax.Tokens.at;
import static henge.query.sql.syntax.Tokens.each;
import static henge.query.sql.syntax.Tokens.identifier;
import static henge.query.sql.syntax.Tokens.identifiers;

import henge.query.sql.generated.SqlParser;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.misc.Interval;
import org.jspecify.annotations.Nullable;

/// Builds edits from the parse tree.
final class EditBuilder {
    private final QueryBuilder queries;
    private final ExpressionBuilder expressions;

    EditBuilder(QueryBuilder queries) {
        this.queries = queries;
        this.expressions = queries.expressions();
    }

    Edit edit(SqlParser.EditContext tree) {
        return switch (tree) {
            case SqlParser.CreateTableContext it -> createTable(it);
            case SqlParser.CreateViewContext it -> createView(it);
            case SqlParser.DropContext it -> drop(it);
            case SqlParser.AlterContext it ->
                new Edit.Alter(identifiers(it.name()), it.ifPresent() != null, each(it.alteration(), this::alteration));
            case SqlParser.TruncateContext it -> new Edit.Truncate(each(it.name(), Tokens::identifiers));
            case SqlParser.InsertContext it -> insert(it);
            case SqlParser.UpdateContext it ->
                modify(target(it.name(), it.alias()), settings(it.settings()), it.relation(), it.expression());
            case SqlParser.DeleteContext it ->
                modify(target(it.name(), it.alias()), List.of(), it.relation(), it.expression());
            case SqlParser.RefreshContext it -> new Edit.Refresh(identifiers(it.name()));
            default -> throw Tokens.unknownRule(tree);
        };
    }

    private Edit createTable(SqlParser.CreateTableContext tree) {
        List<Edit.Declared> columns = new ArrayList<>();
        List<List<Identifier>> keys = new ArrayList<>();
        for (SqlParser.TableElementContext element : tree.tableElement()) {
            if (element.columnDefinition() == null) {
                keys.add(identifiers(element.columnNames()));
                continue;
            }
            columns.add(declared(element.columnDefinition()));
            if (columns.getLast().isKey()) keys.add(List.of(columns.getLast().name()));
        }
        Query query = tree.query() == null ? null : queries.query(tree.query());
        return new Edit.CreateTable(identifiers(tree.name()), tree.ifAbsent() != null, columns, keys, query);
    }

    private Edit.Declared declared(SqlParser.ColumnDefinitionContext tree) {
        boolean notNull = false;
        boolean isKey = false;
        Edit.Quoted<Expression> defaultValue = null;
        for (SqlParser.ColumnConstraintContext constraint : tree.columnConstraint()) {
            notNull |= constraint.NOT() != null;
            isKey |= constraint.KEY() != null;
            if (constraint.value() != null)
                defaultValue = quote(expressions.value(constraint.value()), constraint.value());
        }
        return new Edit.Declared(
                identifier(tree.identifier()), ExpressionBuilder.type(tree.type()), notNull, isKey, defaultValue);
    }

    private static <T> Edit.Quoted<T> quote(T syntax, ParserRuleContext tree) {
        return new Edit.Quoted<>(
                syntax,
                tree.getStart()
                        .getInputStream()
                        .getText(Interval.of(at(tree), tree.getStop().getStopIndex())));
    }

    private Edit createView(SqlParser.CreateViewContext tree) {
        return new Edit.CreateView(
                identifiers(tree.name()),
                tree.REPLACE() != null,
                tree.MATERIALIZED() != null,
                tree.ifAbsent() != null,
                identifiers(tree.columnNames()),
                quote(queries.query(tree.query()), tree.query()));
    }

    private static Edit drop(SqlParser.DropContext tree) {
        return new Edit.Drop(
                tree.VIEW() != null,
                tree.MATERIALIZED() != null,
                tree.ifPresent() != null,
                each(tree.name(), Tokens::identifiers),
                tree.CASCADE() != null);
    }

    private Edit.Alteration alteration(SqlParser.AlterationContext tree) {
        return switch (tree) {
            case SqlParser.AddColumnContext it ->
                new Edit.AddColumn(declared(it.columnDefinition()), it.ifAbsent() != null);
            case SqlParser.DropColumnContext it ->
                new Edit.DropColumn(identifier(it.identifier()), it.ifPresent() != null, it.CASCADE() != null);
            case SqlParser.RenameColumnContext it ->
                new Edit.RenameColumn(identifier(it.identifier(0)), identifier(it.identifier(1)));
            case SqlParser.RenameTableContext it -> new Edit.RenameTable(identifier(it.identifier()));
            default -> throw Tokens.unknownRule(tree);
        };
    }

    private Edit insert(SqlParser.InsertContext tree) {
        SqlParser.OnConflictContext conflict = tree.onConflict();
        return new Edit.Insert(
                target(tree.name(), tree.identifier()),
                identifiers(tree.columnNames()),
                tree.query() == null ? null : queries.query(tree.query()),
                conflict == null
                        ? null
                        : new Edit.OnConflict(
                                at(conflict),
                                identifiers(conflict.columnNames()),
                                settings(conflict.settings()),
                                expressions.optional(conflict.expression())));
    }

    private Edit modify(
            Edit.Target target,
            List<Edit.Setting> settings,
            List<SqlParser.RelationContext> others,
            SqlParser.@Nullable ExpressionContext where) {
        return new Edit.Modify(target, settings, queries.from(others), expressions.optional(where));
    }

    private static Edit.Target target(SqlParser.NameContext name, @Nullable ParserRuleContext alias) {
        return new Edit.Target(identifiers(name), alias == null ? null : identifier(alias));
    }

    private List<Edit.Setting> settings(SqlParser.@Nullable SettingsContext tree) {
        return tree == null
                ? List.of()
                : each(
                        tree.setting(),
                        it -> new Edit.Setting(identifier(it.identifier()), expressions.build(it.expression())));
    }
}
