package henge.query.sql;

/// A statement that is ready to run.
public sealed interface BoundStatement permits BoundQuery, Command {}
