package henge.server.pg;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import henge.ingest.live.Transaction;
import henge.query.SqlState;
import henge.query.sql.syntax.Control;
import henge.query.time.Timestamps;
import henge.server.broker.Broker;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Where a session stands among its transactions. Statements outside BEGIN form an implicit one, which ends with
/// their simple query or at the next Sync.
final class Transactions {
    private enum State {
        IDLE,
        IMPLICIT,
        EXPLICIT,
        FAILED
    }

    private record Savepoint(String name, Runnable undo, Settings.State settings) {}

    private static final int MAX_SAVEPOINTS = 10_000;

    private final Broker broker;
    private final Settings settings;
    private final Runnable onEnd;
    private final List<Savepoint> savepoints = new ArrayList<>();
    private State state = State.IDLE;
    private Settings.State settingsAtStart;
    private long startMicros;
    /// Only one that has written needs this.
    private @Nullable Transaction writes;

    /// @param onEnd closes whatever still reads through the transaction
    Transactions(Broker broker, Settings settings, Runnable onEnd) {
        this.broker = broker;
        this.settings = settings;
        this.onEnd = onEnd;
        settingsAtStart = settings.save();
    }

    /// Before each statement.
    void enter() {
        if (state != State.IDLE) return;
        state = State.IMPLICIT;
        settingsAtStart = settings.save();
        startMicros = Timestamps.of(Instant.now());
        if (settings.isOn("default_transaction_read_only"))
            settings.set(new Control.Setting("transaction_read_only", "on", true));
    }

    void checkUsable() {
        if (state == State.FAILED) {
            throw SqlState.IN_FAILED_TRANSACTION.error("This transaction has failed, and takes nothing but ROLLBACK");
        }
    }

    long startMicros() {
        return startMicros;
    }

    boolean isExplicit() {
        return state == State.EXPLICIT || state == State.FAILED;
    }

    void checkExplicit(String what) {
        if (!isExplicit()) throw SqlState.NO_ACTIVE_TRANSACTION.error(what + " can be used only after BEGIN");
    }

    /// As ReadyForQuery gives it.
    char status() {
        return state == State.FAILED ? 'E' : state == State.EXPLICIT ? 'T' : 'I';
    }

    @Nullable
    Transaction forReading() {
        return writes;
    }

    Transaction forWriting() {
        if (settings.isOn("transaction_read_only"))
            throw SqlState.READ_ONLY_TRANSACTION.error("This transaction is read-only");
        return open();
    }

    private Transaction open() {
        if (writes == null) writes = broker.begin();
        return writes;
    }

    void begin() {
        state = State.EXPLICIT;
    }

    /// Returns false if it had failed, and so was rolled back. If the commit itself fails, it has ended all the same.
    @CanIgnoreReturnValue
    boolean commit(Runnable checkpoint) {
        boolean committed = false;
        try {
            if (state != State.FAILED && writes != null) writes.commit(checkpoint);
            committed = state != State.FAILED;
            return committed;
        } finally {
            end(committed ? settings.save() : settingsAtStart);
        }
    }

    void commitImplicit(Runnable checkpoint) {
        if (state == State.IMPLICIT) commit(checkpoint);
    }

    void rollback() {
        end(state == State.IDLE ? settings.save() : settingsAtStart);
    }

    private void end(Settings.State kept) {
        state = State.IDLE;
        savepoints.clear();
        settings.keep(kept);
        release();
    }

    private void release() {
        try (Transaction _ = writes) {
            writes = null;
            onEnd.run();
        }
    }

    /// After an error. What no savepoint can bring back is dropped at once, and its locks with it.
    void fail() {
        if (!isExplicit()) {
            rollback();
            return;
        }
        state = State.FAILED;
        if (savepoints.isEmpty()) release();
    }

    void savepoint(String name) {
        checkExplicit("SAVEPOINT");
        if (savepoints.size() >= MAX_SAVEPOINTS)
            throw SqlState.LIMIT_EXCEEDED.error("A transaction may hold " + MAX_SAVEPOINTS + " savepoints");
        savepoints.add(new Savepoint(name, open().savepoint(), settings.save()));
    }

    void release(String name) {
        savepoints.subList(find(name), savepoints.size()).clear();
    }

    void rollbackTo(String name) {
        savepoints.subList(find(name) + 1, savepoints.size()).clear();
        savepoints.getLast().undo.run();
        settings.restore(savepoints.getLast().settings);
        state = State.EXPLICIT;
    }

    private int find(String name) {
        checkExplicit("A savepoint");
        for (int i = savepoints.size() - 1; i >= 0; i--)
            if (savepoints.get(i).name.equals(name)) return i;
        throw SqlState.UNDEFINED_SAVEPOINT.error("There is no savepoint '" + name + "'");
    }
}
