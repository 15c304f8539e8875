package henge.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelFutureListener;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.DefaultHttpContent;
import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.DefaultHttpResponse;
import io.netty.handler.codec.http.DefaultLastHttpContent;
import io.netty.handler.codec.http.EmptyHttpHeaders;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/// One request and its reply. Only the thread that runs the handler may use it.
public final class Exchange {
    public static final String JSON = "application/json";

    /// How long a client may leave a chunk unread before its reply is abandoned.
    private static final int STALL_SECONDS = 300;

    private static final int POLL_MILLIS = 100;

    private final HttpConnection connection;
    private final Channel channel;
    private final String method;
    private final QueryStringDecoder uri;
    private final HttpHeaders requestHeaders;
    private final byte[] body;
    private final @Nullable Throwable decodingFailure;
    private final HttpHeaders headers = new DefaultHttpHeaders();
    private List<String> pathVariables = List.of();
    private @Nullable ChannelFuture lastChunk;
    private Runnable whileWaiting = () -> {};
    private boolean answered;

    Exchange(HttpConnection connection, FullHttpRequest request) {
        this.connection = connection;
        channel = connection.channel();
        method = request.method().name();
        uri = new QueryStringDecoder(request.uri());
        requestHeaders = request.headers();
        body = ByteBufUtil.getBytes(request.content());
        decodingFailure = request.decoderResult().cause();
        headers.set("X-Content-Type-Options", "nosniff");
    }

    public byte[] body() {
        return body;
    }

    public @Nullable String header(String name) {
        return requestHeaders.get(name);
    }

    /// What the route's `*` stood for, counted from zero.
    public String pathVariable(int index) {
        return pathVariables.get(index);
    }

    public Optional<String> parameter(String name) {
        try {
            return uri.parameters().getOrDefault(name, List.of()).stream().findFirst();
        } catch (IllegalArgumentException e) {
            throw HttpError.invalid(400, "The query string is not valid: " + e.getMessage());
        }
    }

    /// Whether the address has this parameter, with or without a value.
    public boolean has(String parameter) {
        return parameter(parameter).isPresent();
    }

    public void setHeader(String name, String value) {
        headers.set(name, value);
    }

    /// Runs an action, on another thread, if the client goes away before the reply is complete.
    public void onDisconnect(Runnable action) {
        connection.onDisconnect(action);
    }

    /// Runs a check now and then while the client is not reading. It gives the reply up by throwing.
    public void whileWaiting(Runnable check) {
        whileWaiting = check;
    }

    /// Answers 200 with any value that Jackson can write.
    public void reply(Object value) {
        reply(200, value);
    }

    public void reply(int status, String contentType, byte[] content) {
        headers.set(HttpHeaderNames.CONTENT_TYPE, contentType);
        send(status, Unpooled.wrappedBuffer(content));
    }

    public void replyEmpty(int status) {
        send(status, Unpooled.EMPTY_BUFFER);
    }

    /// Sends a part of a 200 reply, and keeps the array. The last part may be the only one.
    public void write(byte[] bytes, int length, boolean last) throws IOException {
        ByteBuf content = Unpooled.wrappedBuffer(bytes, 0, length);
        if (!last) {
            writeChunk(content);
        } else if (lastChunk == null) {
            send(200, content);
        } else {
            complete(new DefaultLastHttpContent(content));
        }
    }

    /// Waits until the chunk before has left, so a slow client slows the handler down and fills no memory.
    private void writeChunk(ByteBuf content) throws IOException {
        if (lastChunk == null) {
            headers.set(HttpHeaderNames.TRANSFER_ENCODING, HttpHeaderValues.CHUNKED);
            channel.write(new DefaultHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.OK, headers))
                    .addListener(ChannelFutureListener.CLOSE_ON_FAILURE);
        } else {
            await(lastChunk);
        }
        lastChunk = channel.writeAndFlush(new DefaultHttpContent(content));
    }

    private void await(ChannelFuture chunk) throws IOException {
        for (int polls = 0;
                !chunk.awaitUninterruptibly(POLL_MILLIS) && polls < STALL_SECONDS * 1000 / POLL_MILLIS;
                polls++) {
            whileWaiting.run();
        }
        if (!chunk.isSuccess()) {
            throw new ClosedChannelException();
        }
    }

    /// Answers with an error. If a 200 has already left, the error follows the rows and the connection is closed
    /// without the final chunk, which every HTTP client reports as a failure.
    void fail(HttpError error) {
        if (answered) {
            return;
        }
        if (lastChunk == null) {
            reply(error.status(), error.toJson());
            return;
        }
        answered = true;
        ByteBuf notice = Unpooled.copiedBuffer("\n" + error.toJson(), UTF_8);
        channel.writeAndFlush(new DefaultHttpContent(notice)).awaitUninterruptibly(1, TimeUnit.SECONDS);
        channel.close().addListener(ChannelFutureListener.CLOSE_ON_FAILURE);
    }

    void checkWellFormed() {
        if (decodingFailure != null) {
            headers.set(HttpHeaderNames.CONNECTION, HttpHeaderValues.CLOSE);
            throw HttpError.invalid(400, "The request is not valid HTTP: " + decodingFailure.getMessage());
        }
    }

    String method() {
        return method;
    }

    String rawPath() {
        return uri.rawPath();
    }

    void setPathVariables(List<String> values) {
        pathVariables = values;
    }

    private void reply(int status, Object value) {
        reply(status, JSON, JsonMapper.shared().writeValueAsBytes(value));
    }

    private void send(int status, ByteBuf content) {
        headers.setInt(HttpHeaderNames.CONTENT_LENGTH, content.readableBytes());
        complete(new DefaultFullHttpResponse(
                HttpVersion.HTTP_1_1, HttpResponseStatus.valueOf(status), content, headers, EmptyHttpHeaders.INSTANCE));
    }

    private void complete(Object message) {
        answered = true;
        connection.complete(message);
    }
}
