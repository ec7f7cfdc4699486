package dev.hashring.cli.sort;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** A cursor over what a {@link RunWriter} wrote. */
final class RunReader implements Closeable {
    private static final long PAST_ALL_KEYS = Long.MAX_VALUE;

    final KeyRecord record = new KeyRecord();

    private final InputStream in;
    private final boolean sized;
    private final byte[] buffer = new byte[1 << 14];
    private int at;
    private int filled;
    private long left;

    /** The key's first two words, which settle most comparisons. */
    private long first;

    private long second;

    RunReader(InputStream in, long records, boolean sized) {
        this.in = in;
        this.left = records;
        this.sized = sized;
    }

    void advance() throws IOException {
        if (left-- <= 0) {
            first = PAST_ALL_KEYS;
            second = 0;
            return;
        }
        int copied = (int) number();
        record.setLength(copied + (int) number());
        while (copied < record.length) {
            fillIfEmpty();
            int count = Math.min(record.length - copied, filled - at);
            System.arraycopy(buffer, at, record.key, copied, count);
            at += count;
            copied += count;
        }
        record.setMoves((int) number());
        for (int end = 0; end < 2 * record.moves; end++) {
            record.ends[end] = (int) number();
        }
        if (sized) {
            record.size = number();
            record.line = number();
        }
        first = Words.read(record.key, 0, record.length);
        second = Words.read(record.key, Words.BYTES, Math.max(0, record.length - Words.BYTES));
    }

    boolean isDone() {
        return first == PAST_ALL_KEYS;
    }

    /** A reader that is done comes after every other. */
    boolean isBefore(RunReader other) {
        if (first != other.first) {
            return first < other.first;
        }
        if (second != other.second || !Words.goesOn(second)) {
            return second < other.second;
        }
        int from = 2 * Words.BYTES;
        return Arrays.compareUnsigned(record.key, from, record.length, other.record.key, from, other.record.length) < 0;
    }

    private long number() throws IOException {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            fillIfEmpty();
            byte next = buffer[at++];
            value |= (long) (next & 0x7F) << shift;
            if (next >= 0) {
                return value;
            }
        }
    }

    private void fillIfEmpty() throws IOException {
        if (at == filled) {
            at = 0;
            filled = in.read(buffer);
            if (filled <= 0) {
                throw new EOFException("a temporary file was cut short");
            }
        }
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
