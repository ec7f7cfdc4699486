package dev.hashring.cli.sort;

import dev.hashring.cli.input.Keys;
import java.util.Arrays;

/** As many keys as one thread sorts at a time, packed end to end. Grows on demand, and is reused. */
final class KeyBatch {
    /** Room after the last key, so that a whole long can be read from any key's last byte. */
    private static final int SLACK = Long.BYTES;

    private static final int BYTES_PER_KEY = 16;

    private final int byteLimit;

    byte[] bytes = new byte[1 << 12];
    int[] starts = new int[1 << 8];
    long[] lines = new long[starts.length];
    long[] sizes = new long[starts.length];
    int count;

    KeyBatch(int byteLimit) {
        this.byteLimit = byteLimit;
    }

    /** Replaces the content with the next keys, and returns whether more may follow. */
    boolean fill(Keys keys) {
        count = 0;
        int used = 0;
        while (used < byteLimit && count < byteLimit / BYTES_PER_KEY - 1) {
            if (!keys.next()) {
                return false;
            }
            int length = keys.length();
            if (used + length + SLACK > bytes.length) {
                bytes = Arrays.copyOf(
                        bytes, Math.max(used + length + SLACK, Math.min(4 * bytes.length, byteLimit + 4096)));
            }
            if (count + 1 == starts.length) {
                starts = Arrays.copyOf(starts, Math.min(8 * starts.length, byteLimit / BYTES_PER_KEY));
                lines = Arrays.copyOf(lines, starts.length);
                sizes = Arrays.copyOf(sizes, starts.length);
            }
            System.arraycopy(keys.bytes(), keys.offset(), bytes, used, length);
            used += length;
            lines[count] = keys.line();
            sizes[count] = keys.size();
            starts[++count] = used;
        }
        return true;
    }

    int length(int key) {
        return starts[key + 1] - starts[key];
    }
}
