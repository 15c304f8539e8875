package henge.benchmarks.contender;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/// Requests to one server. The JDK's older client does all its work on the calling thread, and so adds least to a
/// query that takes a fraction of a millisecond.
record Http(URI server) {
    private static final int TIMEOUT_MILLIS = 600_000;

    record Reply(double millis, byte[] body) {
        JsonNode json() {
            return JsonMapper.shared().readTree(body);
        }
    }

    /// @param document is posted; without one the request is a GET
    Reply request(String path, @Nullable Object document) throws IOException {
        byte[] request = document == null ? null : JsonMapper.shared().writeValueAsBytes(document);
        long start = System.nanoTime();
        try (InputStream body = open(path, request)) {
            byte[] bytes = body.readAllBytes();
            return new Reply(Answer.millisSince(start), bytes);
        }
    }

    /// Posts a document, and gives the body as it comes. The older client copies a long chunked body over and over.
    InputStream stream(String path, Object document) throws IOException {
        HttpRequest request = HttpRequest.newBuilder(server.resolve(path))
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofByteArray(JsonMapper.shared().writeValueAsBytes(document)))
                .build();
        HttpClient client =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
        return client.sendAsync(request, HttpResponse.BodyHandlers.ofInputStream())
                .join()
                .body();
    }

    private InputStream open(String path, byte @Nullable [] request) throws IOException {
        HttpURLConnection connection =
                (HttpURLConnection) server.resolve(path).toURL().openConnection(Proxy.NO_PROXY);
        connection.setReadTimeout(TIMEOUT_MILLIS);
        connection.setRequestProperty("Accept", "*/*");
        if (request != null) {
            connection.setRequestProperty("Content-Type", "application/json");
            connection.setDoOutput(true);
            connection.getOutputStream().write(request);
        }
        if (connection.getResponseCode() == HttpURLConnection.HTTP_OK) return connection.getInputStream();
        try (InputStream error = connection.getErrorStream()) {
            String reason = error == null ? "" : new String(error.readAllBytes(), UTF_8);
            throw new IOException("HTTP " + connection.getResponseCode() + " " + reason);
        }
    }
}
