/// Serves the web console's files, which the `web-console` module builds into this jar. The console itself talks only
/// to the public API.
package henge.server.console;
