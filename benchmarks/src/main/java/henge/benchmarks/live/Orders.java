package henge.benchmarks.live;

import it.unimi.dsi.fastutil.HashCommon;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A shop's orders, each worked out from its number. They come at a steady rate and end at the start of the run,
/// so more rows mean a longer history.
final class Orders {
    static final List<String> COLUMNS = List.of(
            "order_id",
            "placed_at",
            "merchant_id",
            "customer_id",
            "channel",
            "marketplace",
            "subtotal",
            "discount",
            "total",
            "status");

    /// Ten million in 90 days.
    private static final long MILLIS_APART = 778;

    private static final int MERCHANTS = 2_000;
    private static final int CUSTOMERS = 1_000_000;
    private static final List<String> CHANNELS = List.of("web", "web", "web", "app", "app", "app", "till", "market");
    private static final List<String> STATUSES =
            List.of("paid", "paid", "paid", "paid", "paid", "sent", "cancelled", "refunded");

    private final long rows;
    private final long startMillis;

    Orders(long rows) {
        this.rows = rows;
        startMillis = System.currentTimeMillis() - rows * MILLIS_APART;
    }

    long rows() {
        return rows;
    }

    /// @param revision changes the amounts and the status
    List<@Nullable Object> row(long id, long revision) {
        long fixed = HashCommon.murmurHash3(id + 1);
        long varying = HashCommon.murmurHash3(fixed + revision);
        String channel = CHANNELS.get((int) (fixed & 7));
        long cents = 500 + (varying >>> 8 & 0x3FFF);
        long off = cents * (varying >>> 3 & 3) / 20;
        // Orders beyond the history arrive as the run goes on, and not days into the future.
        long millis = startMillis + Math.min(id, rows) * MILLIS_APART;
        return Arrays.asList(
                id,
                Instant.ofEpochMilli(millis).atOffset(ZoneOffset.UTC),
                "m" + skewed(fixed >>> 4, MERCHANTS),
                skewed(fixed >>> 32, CUSTOMERS),
                channel,
                channel.equals("market") ? "market-" + (fixed >>> 30 & 3) : null,
                BigDecimal.valueOf(cents, 2),
                BigDecimal.valueOf(off, 2),
                BigDecimal.valueOf(cents - off, 2),
                STATUSES.get((int) (varying & 7)));
    }

    /// Low numbers are the more common.
    private static int skewed(long bits, int choices) {
        double share = (bits & 0xFFFFFF) / (double) (1 << 24);
        return (int) (share * share * share * choices);
    }
}
