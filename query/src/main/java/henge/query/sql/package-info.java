/// SQL text to a plan. [henge.query.sql.Sql#bind] is the way in.
///
/// The text is parsed in `syntax`. Binding then settles what each name means and what type each value has, and spells
/// out every rule that SQL leaves unsaid, so that nothing later needs to know SQL:
///
/// ```
/// QueryBinder        WITH, VALUES, ORDER BY and LIMIT; SetOperations for UNION and its kin
///  SelectBinder      one SELECT: WHERE, Grouping, HAVING, Windows, QUALIFY, DISTINCT
///   RelationBinder   FROM: tables, joins and UNNEST; Reshaping for PIVOT and UNPIVOT
///   ExpressionBinder values and conditions; CallBinder for functions, Subqueries for queries within them
/// ```
///
/// [henge.query.sql.Prepared] keeps a parse, to be bound many times. Where Druid and PostgreSQL differ, the binders ask
/// the [henge.query.sql.Dialect], and `PostgresTyping` has the rules by which PostgreSQL types literals and parameters.
///
/// A multi-value cell is treated in one of three ways, by where it stands. In a value, the expression is mapped over
/// its elements. In a condition, each predicate asks whether any element passes. As a key, it explodes.
package henge.query.sql;
