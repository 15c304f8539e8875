package henge.server.pg;

import henge.query.SqlState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Answers the messages that come before a session. Any user and any database get in, since only loopback is served.
record Startup(PgServer server, Replies replies, Runnable hangUp) {
    private static final int VERSION_3 = 3 << Short.SIZE;
    private static final int CANCEL = 80_877_102;
    private static final int TLS = 80_877_103;
    private static final int GSS = 80_877_104;
    private static final Pattern OPTION = Pattern.compile("\\G\\s*(?:-c\\s*|--)([\\w.-]+)=((?:\\\\.|[^\\s\\\\])*+)");

    /// Null if no session has begun yet.
    @Nullable
    Session answer(Message body) {
        int code = body.int32();
        if (code == TLS || code == GSS) {
            replies.refuseEncryption();
            return null;
        }
        if (code == CANCEL) {
            server.cancel(body.int32(), body.int32());
            hangUp.run();
            return null;
        }
        if (code >> Short.SIZE != 3)
            throw SqlState.FEATURE_NOT_SUPPORTED.error("The server speaks version 3.0 of the protocol");
        Session session = server.open(settings(body, code), replies);
        session.greet();
        return session;
    }

    private Settings settings(Message body, int version) {
        Map<String, String> given = new HashMap<>();
        List<String> extensions = new ArrayList<>();
        for (String name = body.string(); !name.isEmpty(); name = body.string()) {
            String value = body.string();
            if (name.startsWith("_pq_.")) extensions.add(name);
            else if (name.equals("options")) readOptions(value, given);
            else given.put(name.toLowerCase(Locale.ROOT), value);
        }
        if (version != VERSION_3 || !extensions.isEmpty()) replies.negotiate(VERSION_3, extensions);
        return new Settings(given);
    }

    private static void readOptions(String options, Map<String, String> given) {
        int end = 0;
        for (Matcher option = OPTION.matcher(options); option.find(); end = option.end()) {
            given.putIfAbsent(
                    option.group(1).toLowerCase(Locale.ROOT).replace('-', '_'),
                    option.group(2).replaceAll("\\\\(.)", "$1"));
        }
        if (!options.substring(end).isBlank()) throw SqlState.SYNTAX_ERROR.error("Options are written -c name=value");
    }
}
