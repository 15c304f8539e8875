package henge.query.sql;

import henge.query.SqlState;
import henge.query.function.Spelling;
import henge.query.plan.Exprs;
import henge.query.plan.Tables;
import henge.query.sql.catalog.Relations;
import henge.query.sql.syntax.Identifier;
import henge.query.sql.syntax.Mistake;
import java.util.List;

/// Says which schema and table a written name means.
record TableNames(Binding binding) {

    /// The users' schema is always [Tables#DEFAULT_SCHEMA] here, whatever the dialect calls it.
    String schema(List<Identifier> name) {
        List<String> parts = Exprs.map(name, Identifier::text);
        // Clients may put a catalog or a database first. There is only one.
        boolean inCatalog =
                parts.size() == 3 && (binding.isPostgres() || parts.getFirst().equals(Tables.DEFAULT_SCHEMA));
        String schema = String.join(".", parts.subList(inCatalog ? 1 : 0, parts.size() - 1));
        if (schema.isEmpty()
                && binding.isPostgres()
                && parts.getLast().startsWith("pg_")
                && Relations.ownTables(Relations.CATALOG).containsKey(parts.getLast())) {
            return Relations.CATALOG;
        }
        return schema.isEmpty() || schema.equals(binding.dialect().usersSchema()) ? Tables.DEFAULT_SCHEMA : schema;
    }

    /// The name of a table or view that is to be created or changed.
    String own(List<Identifier> name) {
        if (schema(name).equals(Tables.DEFAULT_SCHEMA)) return name.getLast().text();
        throw new Mistake(
                name.getFirst().at(), "Nothing in the schema '" + schema(name) + "' can be created or changed");
    }

    /// What may stand before the names of a table's columns.
    List<String> qualifier(String schema, String name) {
        return List.of(schema.equals(Tables.DEFAULT_SCHEMA) ? binding.dialect().usersSchema() : schema, name);
    }

    Mistake unknown(String schema, String name, int at) {
        String prefix = schema.equals(Tables.DEFAULT_SCHEMA) ? "" : schema + ".";
        return new Mistake(
                at,
                SqlState.UNDEFINED_TABLE,
                "There is no table '" + prefix + name + "'"
                        + Spelling.hint(name, binding.tables().names(schema)));
    }
}
