package dev.hashring.compat;

import static org.junit.jupiter.api.Assertions.fail;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;

/** A real server that runs for the length of a test. */
record LiveServer(Process process) implements AutoCloseable {
    static final String LOOPBACK = "127.0.0.1";
    static final int PATIENCE_MILLIS = 30_000;
    private static final int POLL_MILLIS = 20;

    /** Runs the command, and waits for the file that it creates once it listens. */
    static LiveServer start(Path ready, String... command) throws IOException, InterruptedException {
        Path output = ready.resolveSibling("output");
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        for (int waited = 0; waited < PATIENCE_MILLIS && process.isAlive(); waited += POLL_MILLIS) {
            if (Files.exists(ready)) {
                return new LiveServer(process);
            }
            Thread.sleep(POLL_MILLIS);
        }
        process.destroyForcibly().waitFor();
        return fail(command[0] + " did not start: " + Files.readString(output));
    }

    static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getByName(LOOPBACK))) {
            return socket.getLocalPort();
        }
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
