package dev.hashring.compat;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Stand-ins for memcached servers, each of which answers every {@code get} with its own address. */
final class NamedCaches implements AutoCloseable {
    private final ExecutorService threads = Executors.newCachedThreadPool();

    /** Starts a server and returns its address. Port 0 is any free one. */
    String listen(String ip, int port) throws IOException {
        ServerSocketChannel server = ServerSocketChannel.open().bind(new InetSocketAddress(ip, port));
        return serve(server, ip + ":" + server.socket().getLocalPort());
    }

    String listen(Path socket) throws IOException {
        return serve(
                ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(UnixDomainSocketAddress.of(socket)),
                socket.toString());
    }

    private String serve(ServerSocketChannel server, String address) {
        threads.submit(() -> {
            try (server) {
                while (true) {
                    SocketChannel client = server.accept();
                    threads.submit(() -> answer(client, address));
                }
            }
        });
        return address;
    }

    private static Void answer(SocketChannel client, String address) throws IOException {
        try (BufferedReader requests = new BufferedReader(Channels.newReader(client, UTF_8))) {
            for (String request = requests.readLine(); request != null; request = requests.readLine()) {
                String header = "VALUE " + request.split(" ")[1] + " 0 " + address.getBytes(UTF_8).length;
                client.write(ByteBuffer.wrap((header + "\r\n" + address + "\r\nEND\r\n").getBytes(UTF_8)));
            }
        }
        return null;
    }

    /** An interrupt closes the channel that a thread waits on. */
    @Override
    public void close() {
        threads.shutdownNow();
    }
}
