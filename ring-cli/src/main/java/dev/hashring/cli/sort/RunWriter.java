package dev.hashring.cli.sort;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/**
 * Writes a run: records in ascending order of key. Each is the length shared with the key before, the length and bytes
 * of the rest, the count and ends of its moves, then its size and line if the job has sizes. Numbers take seven bits a
 * byte. Sorted keys share most of their bytes, so a run is usually far smaller than its input.
 */
final class RunWriter {
    private static final int LONGEST_NUMBER = 10;

    private final OutputStream out;
    private final boolean sized;
    private final KeyRecord previous = new KeyRecord();
    private final byte[] buffer = new byte[1 << 15];
    private int filled;

    RunWriter(OutputStream out, boolean sized) {
        this.out = out;
        this.sized = sized;
    }

    void write(KeyRecord record) throws IOException {
        int shared = Arrays.mismatch(previous.key, 0, previous.length, record.key, 0, record.length);
        int rest = record.length - shared;
        number(shared);
        number(rest);
        if (rest > buffer.length - filled) {
            flush();
            out.write(record.key, shared, rest);
        } else {
            System.arraycopy(record.key, shared, buffer, filled, rest);
            filled += rest;
        }
        previous.setKey(record.key, 0, record.length);
        number(record.moves);
        for (int end = 0; end < 2 * record.moves; end++) {
            number(record.ends[end]);
        }
        if (sized) {
            number(record.size);
            number(record.line);
        }
    }

    void flush() throws IOException {
        out.write(buffer, 0, filled);
        filled = 0;
    }

    private void number(long value) throws IOException {
        if (buffer.length - filled < LONGEST_NUMBER) {
            flush();
        }
        long rest = value;
        for (; rest >= 0x80; rest >>>= 7) {
            buffer[filled++] = (byte) (rest | 0x80);
        }
        buffer[filled++] = (byte) rest;
    }
}
