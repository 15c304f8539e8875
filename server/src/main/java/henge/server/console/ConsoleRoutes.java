package henge.server.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import henge.server.http.Exchange;
import henge.server.http.HttpError;
import henge.server.http.Router;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/// The console's page at `/`, and the scripts, styles and fonts that it loads.
public final class ConsoleRoutes {
    private static final String NONCE_PLACEHOLDER = "STYLE_NONCE";

    /// No slash and no leading dot, so a name cannot reach the rest of the class path.
    private static final Pattern FILE_NAME = Pattern.compile("[\\w-][\\w.-]*");

    private static final Pattern TAKES_GZIP = Pattern.compile("\\bgzip\\b(?!\\s*;\\s*q=0(?:\\.0*)?\\s*(?:,|$))");

    private final Map<String, Asset> assets = new ConcurrentHashMap<>();

    public void addTo(Router router) {
        router.add("GET", "/", this::page);
        router.add("GET", "/assets/*", this::asset);
    }

    private void page(Exchange exchange) {
        Asset page = find("index.html");
        String nonce = UUID.randomUUID().toString();
        exchange.setHeader("Content-Security-Policy", policy(nonce));
        exchange.setHeader("X-Frame-Options", "DENY");
        exchange.setHeader("Cross-Origin-Opener-Policy", "same-origin");
        exchange.setHeader("Referrer-Policy", "same-origin");
        exchange.setHeader("Cache-Control", "no-store");
        String html = new String(page.plain(), UTF_8).replace(NONCE_PLACEHOLDER, nonce);
        exchange.reply(200, page.contentType(), html.getBytes(UTF_8));
    }

    /// The page may load from and talk to this server alone. The nonce admits the style sheet that the editor makes.
    private static String policy(String nonce) {
        return "default-src 'none'; script-src 'self'; style-src 'self' 'nonce-" + nonce + "'; font-src 'self';"
                + " img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
    }

    private void asset(Exchange exchange) {
        String name = exchange.pathVariable(0);
        if (!FILE_NAME.matcher(name).matches()) {
            throw missing(name);
        }
        Asset asset = find("assets/" + name);
        // A name holds a hash of the content, so what it names never changes.
        exchange.setHeader("Cache-Control", "public, max-age=31536000, immutable");
        exchange.setHeader("Vary", "Accept-Encoding");
        String encodings = exchange.header("Accept-Encoding");
        boolean compress = encodings != null
                && TAKES_GZIP.matcher(encodings).find()
                && asset.gzipped().length < asset.plain().length;
        if (compress) {
            exchange.setHeader("Content-Encoding", "gzip");
        }
        exchange.reply(200, asset.contentType(), compress ? asset.gzipped() : asset.plain());
    }

    private Asset find(String path) {
        Asset asset = assets.computeIfAbsent(path, Asset::read);
        if (asset == null) {
            throw missing(path);
        }
        return asset;
    }

    private static HttpError missing(String path) {
        return HttpError.notFound("The console has no file [" + path + "]");
    }
}
