/// What CREATE TABLE and CREATE VIEW declare. The binder makes these records and reads them again, and the catalog
/// stores them as JSON, so their components' names are part of its format.
package henge.query.schema;
