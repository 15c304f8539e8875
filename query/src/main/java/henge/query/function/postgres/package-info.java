/// PostgreSQL's side of the function library: how it spells values, how it casts, and the functions that it has or in
/// which it differs from Druid.
///
/// [henge.query.function.postgres.TextInput] and [henge.query.function.postgres.TextOutput] are the one reader and the
/// one writer of its spellings. Casts, assignments to columns, parameters, COPY and results all go through them.
/// In that dialect a name is looked up among the functions here first, and then among the shared ones.
package henge.query.function.postgres;
