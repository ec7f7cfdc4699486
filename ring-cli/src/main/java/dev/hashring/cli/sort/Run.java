package dev.hashring.cli.sort;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Sorted, distinct records that can be read any number of times. */
sealed interface Run {
    long records();

    InputStream open() throws IOException;

    @SuppressWarnings("ArrayRecordComponent") // never compared or shared
    record InMemory(byte[] bytes, long records) implements Run {
        @Override
        public InputStream open() {
            return new ByteArrayInputStream(bytes);
        }
    }

    record OnDisk(Path file, long records) implements Run {
        @Override
        public InputStream open() throws IOException {
            return Files.newInputStream(file);
        }
    }
}
