package henge.server.pg;

import henge.query.QueryException;
import henge.query.SqlState;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/// One client's socket. It feeds whole messages to the session for as long as the client takes the answers.
final class ClientSocket extends ChannelInboundHandlerAdapter {
    static final int MAX_MESSAGE_BYTES = 64 << 20;
    private static final int MAX_STARTUP_BYTES = 10_000;
    private static final int STARTUP_SECONDS = 60;

    private final PgServer server;
    private final Channel channel;
    private final InputBuffer input = new InputBuffer();
    private final Replies replies;
    private @Nullable Session session;
    private boolean isWorking;
    private boolean isClosing;

    ClientSocket(PgServer server, Channel channel) {
        this.server = server;
        this.channel = channel;
        replies = new Replies(channel);
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // It ends with the connection's loop.
    public void channelActive(ChannelHandlerContext context) {
        context.executor()
                .schedule(
                        () -> {
                            if (session == null) hangUp();
                        },
                        STARTUP_SECONDS,
                        TimeUnit.SECONDS);
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object received) {
        ByteBuf bytes = (ByteBuf) received;
        try {
            if (!isClosing) input.add(bytes.nioBuffer());
        } finally {
            bytes.release();
        }
        work();
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        if (channel.isWritable()) work();
    }

    private void work() {
        // Writing may report room at once, from within a step.
        if (isWorking) return;
        isWorking = true;
        try {
            boolean goesOn = true;
            while (goesOn && !isClosing && channel.isWritable()) goesOn = step();
            channel.config().setAutoRead(channel.isWritable());
        } catch (QueryException refusal) {
            replies.error("FATAL", Failure.of(refusal));
            hangUp();
        } finally {
            isWorking = false;
        }
    }

    /// Returns false if it needs more input.
    private boolean step() {
        if (session != null && session.isBusy()) {
            session.advance();
            return true;
        }
        int header = session == null ? 0 : 1;
        if (input.size() < header + Integer.BYTES) return false;
        int length = input.intAt(header);
        int limit = session == null ? MAX_STARTUP_BYTES : MAX_MESSAGE_BYTES;
        if (length < Integer.BYTES || length > limit) {
            throw SqlState.PROTOCOL_VIOLATION.error(
                    "A message may have up to " + limit + " bytes, and this claims " + length);
        }
        if (input.size() < header + length) return false;
        char type = (char) input.array()[input.start()];
        input.skip(header + Integer.BYTES);
        receive(type, input.take(length - Integer.BYTES));
        return true;
    }

    private void receive(char type, Message body) {
        if (session == null) session = new Startup(server, replies, this::hangUp).answer(body);
        else if (type == 'X') hangUp();
        else session.receive(type, body);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Nothing is left to tell of a failure.
    private void hangUp() {
        isClosing = true;
        replies.flush();
        channel.close();
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        if (session != null) server.end(session);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        if (!(cause instanceof IOException)) replies.error("FATAL", Failure.of(cause));
        hangUp();
    }
}
