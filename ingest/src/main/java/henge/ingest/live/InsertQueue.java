package henge.ingest.live;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.Multimap;
import com.google.common.collect.Multimaps;
import henge.ingest.catalog.TableVersion;
import henge.query.QueryException;
import java.util.Collection;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/// Commits transactions that only insert into one table. Whoever gets the table's lock commits all that are waiting for
/// it, with one sync of the disk.
final class InsertQueue {
    private final LiveTables live;
    private final Multimap<String, Request> waiting = Multimaps.synchronizedListMultimap(LinkedListMultimap.create());

    private record Request(Pending inserts, CompletableFuture<Boolean> done) {}

    InsertQueue(LiveTables live) {
        this.live = live;
    }

    void commit(String table, Pending inserts, Runnable checkpoint) {
        Request own = new Request(inserts, new CompletableFuture<>());
        waiting.put(table, own);
        try (Transaction transaction = live.begin()) {
            TableVersion latest = transaction.lock(table, checkpoint);
            if (!own.done.isDone()) commitAll(transaction, table, latest);
        } catch (RuntimeException e) {
            // Once another has taken the request, its outcome is the truth.
            if (waiting.remove(table, own)) throw e;
        }
        try {
            own.done.join();
        } catch (CompletionException e) {
            Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
        }
    }

    private void commitAll(Transaction transaction, String name, @Nullable TableVersion latest) {
        Collection<Request> requests = waiting.removeAll(name);
        try {
            TableVersion table = latest;
            for (Request request : requests) {
                try {
                    table = request.inserts.appliedTo(table);
                } catch (QueryException e) {
                    request.done.completeExceptionally(e);
                }
            }
            if (table != null && !table.equals(latest)) transaction.write(table, 0, () -> {});
            transaction.commitLocked();
            live.noteWrite(name);
            requests.forEach(request -> request.done.complete(true));
        } catch (RuntimeException | Error e) {
            requests.forEach(request -> request.done.completeExceptionally(e));
        }
    }
}
