package dev.hashring.cli.sort;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/** A temporary folder that only its owner can read, made on first use and removed on close or on Ctrl-C. */
final class SpillFolder implements Closeable {
    private final Path parent;
    private @Nullable Path folder;
    private boolean closed;
    private int files;

    SpillFolder(Path parent) {
        this.parent = parent;
    }

    /** Writes a run's records, and returns how many. */
    interface Content {
        long writeTo(OutputStream out) throws IOException;
    }

    Run write(Content content) throws IOException {
        try {
            Path file = newFile();
            try (OutputStream out = Files.newOutputStream(file, StandardOpenOption.WRITE)) {
                return new Run.OnDisk(file, content.writeTo(out));
            }
        } catch (IOException e) {
            throw new IOException(
                    "cannot write temporary files in " + parent + " (set TMPDIR to choose another folder): " + e, e);
        }
    }

    /** Shares a lock with {@link #close}, so that no file appears after the shutdown hook has run. */
    private synchronized Path newFile() throws IOException {
        if (closed) {
            throw new IOException("interrupted");
        }
        if (folder == null) {
            Runtime.getRuntime().addShutdownHook(new Thread(this::closeAtExit));
            folder = Files.createTempDirectory(parent, "ring-");
        }
        return Files.createFile(folder.resolve("run-" + files++));
    }

    @Override
    public synchronized void close() throws IOException {
        if (folder != null && !closed) {
            try (DirectoryStream<Path> runs = Files.newDirectoryStream(folder)) {
                for (Path run : runs) {
                    Files.deleteIfExists(run);
                }
            }
            Files.delete(folder);
        }
        closed = true;
    }

    private void closeAtExit() {
        try {
            close();
        } catch (IOException e) {
            System.err.println("ring: cannot remove the temporary folder: " + e);
        }
    }
}
