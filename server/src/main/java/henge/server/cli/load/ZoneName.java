package henge.server.cli.load;

import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/// Reads the zone that follows a time of day, as in `10:00 EST` or `10:00 Europe/Paris`.
final class ZoneName {
    /// Zones whose abbreviations mean one thing. CST, IST and BST each mean several.
    private static final List<String> UNMISTAKABLE = List.of(
            "America/New_York",
            "America/Denver",
            "America/Los_Angeles",
            "Europe/Lisbon",
            "Europe/Paris",
            "Europe/Athens",
            "Asia/Tokyo",
            "Australia/Sydney");

    private static final Map<ZoneId, Map<String, ZoneOffset>> KNOWN = new ConcurrentHashMap<>();

    private ZoneName() {}

    /// @param given the zone from `--time-zone`, whose own abbreviations come first
    /// @throws DateTimeException if the name is unknown or could mean several zones
    static ZoneId read(String name, ZoneId given) {
        ZoneOffset offset =
                KNOWN.computeIfAbsent(given, ZoneName::abbreviations).get(name.toUpperCase(Locale.ROOT));
        if (offset == null && !name.contains("/")) {
            throw new DateTimeException(name);
        }
        return offset != null ? offset : ZoneId.of(name);
    }

    private static Map<String, ZoneOffset> abbreviations(ZoneId given) {
        Map<String, ZoneOffset> offsets = new HashMap<>();
        Stream.concat(UNMISTAKABLE.stream().map(ZoneId::of), Stream.of(given))
                .map(TimeZone::getTimeZone)
                .forEach(zone -> {
                    int standard = zone.getRawOffset() / 1000;
                    offsets.put(
                            zone.getDisplayName(true, TimeZone.SHORT, Locale.US),
                            ZoneOffset.ofTotalSeconds(standard + 3600));
                    offsets.put(
                            zone.getDisplayName(false, TimeZone.SHORT, Locale.US), ZoneOffset.ofTotalSeconds(standard));
                });
        List.of("Z", "UT", "UTC", "GMT").forEach(name -> offsets.put(name, ZoneOffset.UTC));
        return offsets;
    }
}
