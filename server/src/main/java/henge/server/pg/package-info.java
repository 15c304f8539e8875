/// The PostgreSQL protocol, version 3.0.
///
/// ```
/// PgServer       accepts, and gives each connection an event loop of its own
///  ClientSocket  cuts bytes into messages; Startup answers the first
///   Session      simple queries, and what follows an error; ExtendedQueries for Parse, Bind and Execute
///    Runner      one statement: a query or a command on the broker, or a Controls statement
///     Delivery   a Cursor's rows, through a RowWriter, into Replies
///     Gathering  the executions of one INSERT, as columns; CopyIn fills the same RowColumns
/// ```
///
/// A statement runs on the thread that read it and that writes its answer, so a round trip has no hand-off. That
/// thread serves nobody else, and may wait for a lock or for the disk. It never waits for the client: where the socket
/// is full, a delivery stops between two rows and goes on when there is room.
package henge.server.pg;
