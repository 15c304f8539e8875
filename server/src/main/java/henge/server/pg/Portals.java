package henge.server.pg;

import static java.util.Objects.requireNonNull;

import henge.query.SqlState;
import henge.query.sql.Dialect;
import henge.query.sql.Parameters;
import henge.query.sql.Prepared;
import henge.query.sql.syntax.Control;
import henge.server.broker.RunningQuery;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Opens and executes a session's portals, and holds what is under way: rows going out, rows coming in, or inserts
/// that are being gathered.
final class Portals {
    static final String QUERY_PLAN = "QUERY PLAN";

    private final Replies replies;
    private final Settings settings;
    private final Transactions transactions;
    private final Named named;
    private final Runner runner;
    private @Nullable Delivery delivery;
    private @Nullable CopyIn copy;
    private @Nullable Gathering gathering;

    Portals(Replies replies, Settings settings, Transactions transactions, Named named, Runner runner) {
        this.replies = replies;
        this.settings = settings;
        this.transactions = transactions;
        this.named = named;
        this.runner = runner;
    }

    void enter(Parsed statement) {
        transactions.enter();
        if (!statement.mayFollowFailure()) transactions.checkUsable();
    }

    /// Its rows, or null if it is not the kind of statement that has any.
    @Nullable
    Cursor open(Portal portal) {
        Parsed statement = portal.statement();
        if (portal.cursor() != null) return portal.cursor();
        if (statement.control() instanceof Control.Fetch fetch)
            return fetch.moves() ? null : open(named.portal(fetch.cursor()));
        if (statement.control() instanceof Control.Show show) portal.open(show(show));
        if (statement.prepared() instanceof Prepared prepared && prepared.isQuery()) {
            portal.open(query(prepared, portal.parameters(settings.zone())));
            statement.checkResult(requireNonNull(portal.cursor()).columns());
        }
        return portal.cursor();
    }

    private Cursor show(Control.Show show) {
        return show.name() instanceof String name
                ? new Cursor(List.of(Settings.title(name)), List.of(List.of(settings.get(name))))
                : new Cursor(List.of("name", "setting"), settings.all());
    }

    private Cursor query(Prepared prepared, Parameters parameters) {
        settle();
        RunningQuery query = runner.query(prepared, parameters);
        if (!prepared.isExplain()) return new Cursor(query);
        try (query) {
            String plan = (String)
                    requireNonNull(requireNonNull(query.next()).column(0).get(0));
            return new Cursor(List.of(QUERY_PLAN), plan.lines().map(List::of).toList());
        }
    }

    /// @param limit the most rows to give before the portal is suspended
    void execute(Portal portal, long limit) {
        Parsed statement = portal.statement();
        if (gathering == null || !gathering.takes(statement)) {
            settle();
            gathering = Gathering.of(statement);
        }
        if (gathering != null) gather(portal, gathering);
        else if (statement.control() instanceof Control.Fetch fetch) fetch(portal, fetch);
        else if (open(portal) instanceof Cursor rows) deliver(portal, rows, limit);
        else executeOnce(portal);
    }

    private void gather(Portal portal, Gathering inserts) {
        portal.runOnce();
        inserts.add(portal, settings.zone());
        if (!inserts.countsEveryRow()) {
            gathering = null;
            replies.complete("INSERT 0 " + inserts.write(runner, replies));
            return;
        }
        inserts.answer(replies);
        if (inserts.isFull()) settle();
    }

    /// Carries out the inserts that have been gathered, after which the replies may be sent.
    void settle() {
        Gathering inserts = gathering;
        gathering = null;
        if (inserts != null) inserts.write(runner, replies);
    }

    boolean isGathering() {
        return gathering != null;
    }

    private void deliver(Portal portal, Cursor rows, long limit) {
        Parsed statement = portal.statement();
        String tag =
                statement.prepared() == null ? "SHOW" : statement.prepared().isExplain() ? "EXPLAIN" : null;
        deliver(rows, writer(portal, rows, null), limit, (count, mayHaveMore) -> {
            if (mayHaveMore) replies.empty('s');
            else replies.complete(tag == null ? "SELECT " + count : tag);
        });
    }

    private void deliver(Cursor rows, @Nullable RowWriter writer, long limit, Delivery.Ending ending) {
        runner.watch(rows.query());
        delivery = new Delivery(rows, writer, limit, ending);
    }

    private RowWriter writer(Portal portal, Cursor rows, @Nullable CopyFormat format) {
        return new RowWriter(
                replies, rows.columns(), portal.resultFormats(rows.columns().size()), format, settings.zone());
    }

    private void fetch(Portal portal, Control.Fetch fetch) {
        Cursor rows = named.portal(fetch.cursor()).cursor();
        if (rows == null) throw SqlState.UNDEFINED_CURSOR.error("The portal '" + fetch.cursor() + "' has no rows");
        String tag = fetch.moves() ? "MOVE " : "FETCH ";
        deliver(
                rows,
                fetch.moves() ? null : writer(portal, rows, null),
                fetch.rows(),
                (count, _) -> replies.complete(tag + count));
    }

    private void executeOnce(Portal portal) {
        portal.runOnce();
        switch (portal.statement().control()) {
            case null -> command(portal);
            case Control.Declare declare -> declare(portal, declare);
            case Control.CopyOut out -> copyOut(portal, out);
            case Control.CopyIn in -> {
                copy = new CopyIn(portal.statement().text(), in, runner, settings.zone());
                copy.announce(replies);
            }
            case Control other ->
                replies.complete(new Controls(replies, settings, transactions, named, runner).execute(other));
        }
    }

    private void command(Portal portal) {
        if (portal.statement().prepared() instanceof Prepared prepared) {
            Parameters parameters = portal.parameters(settings.zone());
            replies.complete(
                    runner.command(prepared.text(), (options, tables) -> prepared.bind(parameters, options, tables))
                            .tag());
        } else {
            replies.empty('I');
        }
    }

    private Cursor innerQuery(Portal portal, String text) {
        Prepared prepared = Prepared.of(text, Dialect.POSTGRES);
        if (!prepared.isQuery()) throw SqlState.SYNTAX_ERROR.error("A query is needed here");
        return query(prepared, portal.parameters(settings.zone()));
    }

    private void declare(Portal portal, Control.Declare declare) {
        transactions.checkExplicit("DECLARE");
        Portal declared = new Portal(new Parsed(declare.query()));
        named.add(declare.cursor(), declared);
        declared.open(innerQuery(portal, declare.query()));
        replies.complete("DECLARE CURSOR");
    }

    private void copyOut(Portal portal, Control.CopyOut out) {
        CopyFormat format = CopyFormat.of(out.options());
        Cursor rows = innerQuery(portal, out.query());
        // The statement's own portal closes these rows, but must not pass for one that has any.
        Portal holder = new Portal(portal.statement());
        holder.open(rows);
        named.add("", holder);
        replies.startCopy('H', format.isBinary(), rows.columns().size());
        format.writeHeader(replies, rows.columns());
        deliver(rows, writer(holder, rows, format), Long.MAX_VALUE, (count, _) -> {
            format.writeTrailer(replies);
            replies.complete("COPY " + count);
        });
    }

    boolean isDelivering() {
        return delivery != null;
    }

    void advance() {
        if (requireNonNull(delivery).advance(replies)) delivery = null;
    }

    boolean isCopying() {
        return copy != null;
    }

    void receiveCopy(char type, Message body) {
        CopyIn rows = requireNonNull(copy);
        switch (type) {
            case 'd' -> rows.add(body);
            case 'c' -> {
                copy = null;
                replies.complete("COPY " + rows.finish());
            }
            case 'f' -> throw SqlState.CANCELED.error("The client gave up on COPY: " + body.string());
            // A client that cannot tell a COPY from other statements has sent these already.
            case 'H', 'S' -> {}
            default ->
                throw SqlState.PROTOCOL_VIOLATION.error(
                        "COPY has not ended, so a message of the type '" + type + "' cannot come");
        }
    }

    /// After an error, which fails the transaction that all of this belongs to.
    void abort() {
        delivery = null;
        copy = null;
        gathering = null;
    }
}
