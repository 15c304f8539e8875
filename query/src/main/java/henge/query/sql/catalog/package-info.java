/// `pg_catalog` and `information_schema`: the tables in which PostgreSQL's clients look up what exists.
///
/// They are ordinary tables, made from the statement's own snapshot when it names one, so no client's query is
/// recognised or rewritten. [henge.query.sql.catalog.Relations] gives each table and view an object id, and
/// [henge.query.sql.catalog.CatalogFunctions] has the functions that take one.
package henge.query.sql.catalog;
