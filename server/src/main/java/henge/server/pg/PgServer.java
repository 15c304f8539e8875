package henge.server.pg;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import henge.query.SqlState;
import henge.query.plan.Exprs;
import henge.server.broker.Broker;
import io.netty.bootstrap.Bootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.SingleThreadIoEventLoop;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;

/// Listens for PostgreSQL's clients.
public final class PgServer implements AutoCloseable {
    static final int MAX_SESSIONS = 200;
    /// There is room beyond the sessions, so that a client can be told why it is refused, and can still cancel.
    private static final int MAX_CONNECTIONS = MAX_SESSIONS + 50;

    private final Broker broker;
    private final ThreadFactory threads =
            Thread.ofPlatform().name("postgres-", 1).daemon().factory();
    private final EventLoop acceptor = newLoop();
    private final Map<ClientSocket, EventLoop> connections = new ConcurrentHashMap<>();
    private final Map<Integer, Session> sessions = new ConcurrentHashMap<>();
    private final SecureRandom secrets = new SecureRandom();
    private final InetSocketAddress address;
    private int lastId;

    public PgServer(InetSocketAddress requested, Broker broker) throws IOException {
        this.broker = broker;
        ChannelFuture bound = new Bootstrap()
                .group(acceptor)
                .channel(NioServerSocketChannel.class)
                .handler(new Acceptor())
                .bind(requested)
                .awaitUninterruptibly();
        if (!bound.isSuccess()) {
            close();
            throw new IOException(
                    "Cannot listen on port " + requested.getPort() + " for PostgreSQL clients: "
                            + bound.cause().getMessage() + ". Choose another with --pg-port",
                    bound.cause());
        }
        address = (InetSocketAddress) bound.channel().localAddress();
    }

    private EventLoop newLoop() {
        return new SingleThreadIoEventLoop(null, threads, NioIoHandler.newFactory());
    }

    public InetSocketAddress address() {
        return address;
    }

    synchronized Session open(Settings settings, Replies replies) {
        if (sessions.size() >= MAX_SESSIONS) {
            throw SqlState.TOO_MANY_CONNECTIONS.error(
                    "The server already has its limit of " + MAX_SESSIONS + " sessions");
        }
        Session session = new Session(++lastId, secrets.nextInt(), broker, settings, replies);
        sessions.put(lastId, session);
        return session;
    }

    void end(Session session) {
        sessions.remove(session.id());
        session.close();
    }

    void cancel(int id, int secret) {
        if (sessions.get(id) instanceof Session session && session.secret() == secret) session.cancel();
    }

    /// Closes every connection, and waits until what it had not committed is dropped.
    @Override
    public void close() {
        stop(acceptor).awaitUninterruptibly();
        sessions.values().forEach(Session::abandon);
        Exprs.map(List.copyOf(connections.values()), PgServer::stop).forEach(it -> it.awaitUninterruptibly());
    }

    @CanIgnoreReturnValue
    private static io.netty.util.concurrent.Future<?> stop(EventLoop loop) {
        return loop.shutdownGracefully(0, 5, TimeUnit.SECONDS);
    }

    private final class Acceptor extends ChannelInboundHandlerAdapter {
        @Override
        @SuppressWarnings("FutureReturnValueIgnored") // A channel that fails is closed, which ends its loop.
        public void channelRead(ChannelHandlerContext context, Object accepted) {
            Channel channel = (Channel) accepted;
            if (connections.size() >= MAX_CONNECTIONS) {
                channel.unsafe().closeForcibly();
                return;
            }
            EventLoop loop = newLoop();
            ClientSocket connection = new ClientSocket(PgServer.this, channel);
            connections.put(connection, loop);
            loop.terminationFuture().addListener(_ -> connections.remove(connection));
            channel.config().setOption(ChannelOption.TCP_NODELAY, true);
            channel.pipeline().addLast(connection);
            channel.closeFuture().addListener(_ -> stop(loop));
            loop.register(channel);
        }
    }
}
