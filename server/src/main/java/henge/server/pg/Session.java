package henge.server.pg;

import static java.util.Objects.requireNonNull;

import henge.query.SqlState;
import henge.query.sql.syntax.Script;
import henge.server.broker.Broker;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/// One client's conversation. All but [#cancel] and [#abandon] is for its connection's thread.
final class Session implements AutoCloseable {
    private static final String MESSAGE_TYPES = "QPBDECHSFdcf";
    private static final int MAX_HELD_BYTES = 2 << 20;

    private final int id;
    private final int secret;
    private final Replies replies;
    private final Settings settings;
    private final Named named = new Named();
    private final Transactions transactions;
    private final Runner runner;
    private final Portals portals;
    private final ExtendedQueries extended;
    /// The statements of a simple query that have not begun; null outside one.
    private @Nullable Iterator<Script.Piece> pieces;

    private String script = "";
    private int pieceStart;
    /// After an error in the extended protocol, until the next Sync.
    private boolean isSkipping;

    private boolean isResting = true;

    Session(int id, int secret, Broker broker, Settings settings, Replies replies) {
        this.id = id;
        this.secret = secret;
        this.replies = replies;
        this.settings = settings;
        transactions = new Transactions(broker, settings, named::closePortals);
        runner = new Runner(id, broker, settings, transactions);
        portals = new Portals(replies, settings, transactions, named, runner);
        extended = new ExtendedQueries(replies, named, portals, runner);
    }

    int id() {
        return id;
    }

    int secret() {
        return secret;
    }

    void greet() {
        replies.welcome(id, secret);
        ready();
    }

    /// Whether it has work to [#advance] before it takes another message.
    boolean isBusy() {
        return portals.isDelivering() || (pieces != null && !portals.isCopying());
    }

    void advance() {
        attempt(false, () -> {
            if (portals.isDelivering()) portals.advance();
            else if (requireNonNull(pieces).hasNext()) run(pieces.next());
            else sync();
        });
    }

    /// @throws QueryException if the conversation cannot go on
    void receive(char type, Message body) {
        if (MESSAGE_TYPES.indexOf(type) < 0)
            throw SqlState.PROTOCOL_VIOLATION.error("There is no message of the type " + (type & 0xFF));
        if (isSkipping && type != 'S') return;
        if (isResting) runner.rest();
        isResting = false;
        if (portals.isCopying()) attempt(false, () -> portals.receiveCopy(type, body));
        else attempt(type == 'S' || type == 'Q' || type == 'F', () -> dispatch(type, body));
    }

    private void dispatch(char type, Message body) {
        switch (type) {
            case 'B' -> extended.bind(body);
            case 'E' -> extended.execute(body);
            case 'D' -> extended.describe(body);
            case 'P' -> extended.parse(body);
            case 'C' -> extended.close(body);
            case 'S' -> sync();
            case 'Q' -> query(body.string());
            case 'H' -> flush();
            case 'F' -> throw SqlState.FEATURE_NOT_SUPPORTED.error("Functions are called in SQL");
            // The rest of a COPY that has failed.
            default -> isResting = true;
        }
    }

    private void query(String text) {
        portals.settle();
        script = text;
        pieces = Script.of(text).all().iterator();
        if (!pieces.hasNext()) replies.empty('I');
    }

    private void run(Script.Piece piece) {
        pieceStart = piece.start();
        Portal portal = new Portal(new Parsed(piece.text()));
        portals.enter(portal.statement());
        named.add("", portal);
        if (portals.open(portal) instanceof Cursor rows) replies.describeRows(rows.columns(), portal.resultFormats(0));
        portals.execute(portal, Long.MAX_VALUE);
    }

    private void sync() {
        portals.settle();
        transactions.commitImplicit(runner::checkpoint);
        ready();
    }

    private void flush() {
        portals.settle();
        replies.flush();
    }

    private void ready() {
        pieces = null;
        script = "";
        isSkipping = false;
        isResting = true;
        settings.report(replies);
        replies.ready(transactions.status());
    }

    /// @param endsExchange whether the client then waits for ReadyForQuery, and will send no Sync
    private void attempt(boolean endsExchange, Runnable step) {
        try {
            step.run();
            if (replies.size() > MAX_HELD_BYTES) portals.settle();
            // Answers to gathered inserts may yet be taken back, so they wait.
            if (portals.isCopying() || (replies.isFull() && !portals.isGathering())) replies.flush();
        } catch (RuntimeException | StackOverflowError | OutOfMemoryError failure) {
            portals.abort();
            transactions.fail();
            replies.error(
                    "ERROR",
                    pieces == null ? Failure.of(failure, extended.text(), 0) : Failure.of(failure, script, pieceStart));
            isSkipping = true;
            if (endsExchange || pieces != null) ready();
            else replies.flush();
        }
    }

    void cancel() {
        runner.cancel();
    }

    void abandon() {
        runner.abandon();
    }

    @Override
    public void close() {
        portals.abort();
        transactions.rollback();
    }
}
