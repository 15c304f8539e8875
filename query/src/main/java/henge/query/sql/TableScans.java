package henge.query.sql;

import henge.query.plan.Exprs;
import henge.query.plan.Plan;
import henge.query.plan.Table;
import henge.query.plan.Tables;
import henge.query.schema.TableDefinition;
import henge.query.schema.View;
import henge.query.sql.catalog.Relations;
import henge.query.sql.syntax.Identifier;
import henge.query.sql.syntax.Mistake;
import henge.segment.Field;
import java.util.List;

/// Binds the name of a table or a view.
record TableScans(Binding binding) {
    Source scan(List<Identifier> name) {
        return scan(
                new TableNames(binding).schema(name),
                name.getLast().text(),
                name.getLast().at());
    }

    Source scan(String schema, String name, int at) {
        Tables tables = binding.tables();
        TableNames names = new TableNames(binding);
        boolean isUsers = schema.equals(Tables.DEFAULT_SCHEMA);
        if (isUsers) {
            binding.noteRead(name);
            if (tables.view(name) instanceof View view) {
                Output rows = Mistake.locate(at, () -> Views.inline(view, binding));
                return Source.of(rows.plan(), names.qualifier(schema, name), rows.names());
            }
        }
        boolean isCatalog =
                binding.isPostgres() && !isUsers && !Relations.ownTables(schema).isEmpty();
        Table table = isCatalog ? binding.catalog().find(schema, name) : tables.find(schema, name);
        if (table == null) throw names.unknown(schema, name, at);
        Plan.Scan scan = Plan.Scan.of(table);
        if (isUsers && binding.isPostgres() && tables.definition(name) instanceof TableDefinition definition) {
            for (int i = 0; i < definition.columns().size(); i++)
                binding.sizes()
                        .note(scan.columns().get(i), definition.columns().get(i).size());
        }
        return Source.of(scan, names.qualifier(schema, name), Exprs.map(table.fields(), Field::name))
                .withTime(scan);
    }
}
