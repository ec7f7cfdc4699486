package dev.hashring.api.spi;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.concurrent.ThreadLocalRandom;

/** Writes files, such as saved rings and reports, so that they appear whole or not at all. */
public final class AtomicFiles {
    private AtomicFiles() {}

    /** Writes a file's content. */
    @FunctionalInterface
    public interface Content {
        /** Writes all of it, and leaves the stream open. */
        void writeTo(OutputStream out) throws IOException;
    }

    /** Writes or replaces a file. A replaced file keeps its permissions, and a link to it stays a link. */
    public static void replace(Path file, Content content) throws IOException {
        boolean exists = Files.exists(file);
        if (exists && !Files.isRegularFile(file)) {
            throw new FileSystemException(file.toString(), null, "not a regular file");
        }
        Path target = exists ? file.toRealPath() : file;
        Path draft = newDraft(target);
        try {
            PosixFileAttributeView old = Files.getFileAttributeView(target, PosixFileAttributeView.class);
            try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
                if (exists && old != null) {
                    Files.setPosixFilePermissions(draft, old.readAttributes().permissions());
                }
                write(channel, content);
            }
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** Writes a new file, or throws {@link FileAlreadyExistsException}. */
    public static void create(Path file, Content content) throws IOException {
        Path draft = newDraft(file);
        try {
            try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
                write(channel, content);
            }
            try {
                // A link fails if the name is taken, whereas a move checks first and can lose a race.
                Files.createLink(file, draft);
            } catch (FileAlreadyExistsException e) {
                throw new FileAlreadyExistsException(file.toString());
            } catch (UnsupportedOperationException | FileSystemException noLinksHere) {
                Files.move(draft, file);
            }
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** Not {@code createTempFile}, whose owner-only permissions would hide a new ring from the services that read it. */
    private static Path newDraft(Path target) throws IOException {
        String name = ".ring-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".tmp";
        try {
            return Files.createFile(target.resolveSibling(name));
        } catch (NoSuchFileException e) {
            throw new NoSuchFileException(target.toString(), null, "its folder does not exist");
        }
    }

    private static void write(FileChannel channel, Content content) throws IOException {
        OutputStream out = new BufferedOutputStream(Channels.newOutputStream(channel));
        content.writeTo(out);
        out.flush();
        channel.force(true);
    }
}
