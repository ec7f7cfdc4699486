package dev.hashring.api;

import dev.hashring.api.spi.AtomicFiles;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Reads and writes the {@code .ring} format, which holds all that fixes a ring's mapping. A ring that loads gives every
 * key the owner that it had when it was saved; anything else throws {@link RingFormatException}.
 */
public final class SavedRings {
    private SavedRings() {}

    /**
     * Writes a new file, which appears whole or not at all.
     *
     * @throws FileAlreadyExistsException if the file exists
     */
    public static void create(Ring ring, Path file) throws IOException {
        byte[] saved = toBytes(ring);
        AtomicFiles.create(file, out -> out.write(saved));
    }

    /** Writes a file, or replaces it atomically: a reader, or a crash, sees the old ring or the new one. */
    public static void save(Ring ring, Path file) throws IOException {
        byte[] saved = toBytes(ring);
        AtomicFiles.replace(file, out -> out.write(saved));
    }

    /** Reads a file, with the installed plugins. */
    public static Ring load(Path file) throws IOException {
        return load(file, Plugins.installed());
    }

    /** Reads a file, with these plugins. A {@link RingFormatException} names the file. */
    public static Ring load(Path file, Plugins plugins) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return Discovery.engine().decode(in, plugins);
        } catch (RingFormatException e) {
            throw new RingFormatException(file + ": " + e.getMessage(), e);
        }
    }

    /** Returns the bytes of the ring's file, to keep in a configuration store or send to another process. */
    public static byte[] toBytes(Ring ring) {
        return Discovery.engine().encode(ring);
    }

    /** Reads what {@link #toBytes} gave, with the installed plugins. */
    public static Ring fromBytes(byte[] saved) throws IOException {
        return fromBytes(saved, Plugins.installed());
    }

    /** Reads what {@link #toBytes} gave, with these plugins. */
    public static Ring fromBytes(byte[] saved, Plugins plugins) throws IOException {
        return Discovery.engine().decode(new ByteArrayInputStream(saved), plugins);
    }
}
