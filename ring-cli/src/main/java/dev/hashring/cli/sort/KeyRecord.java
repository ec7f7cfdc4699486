package dev.hashring.cli.sort;

import dev.hashring.cli.input.BadInput;
import dev.hashring.cli.output.Human;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** One distinct key and its moves. Mutable, and valid only until whatever gave it moves on. */
public final class KeyRecord {
    /** Enough for {@link Words#read} to take two words from a key of any length. */
    static final int SLACK = 2 * Long.BYTES;

    byte[] key = new byte[64];
    int length;
    int[] ends = new int[2];
    int moves;
    long size;
    long line;

    /** Returns an array that starts with the key's UTF-8 bytes. */
    public byte[] key() {
        return key;
    }

    public int length() {
        return length;
    }

    public long size() {
        return size;
    }

    /** Returns how many of the key's copies move. */
    public int moves() {
        return moves;
    }

    /** Returns the {@link NodeNames} id of the node that loses a copy. */
    public int from(int move) {
        return ends[2 * move];
    }

    /** Returns the {@link NodeNames} id of the node that gains it. */
    public int to(int move) {
        return ends[2 * move + 1];
    }

    /** Keeps the bytes that are there. */
    void setLength(int newLength) {
        if (newLength + SLACK > key.length) {
            key = Arrays.copyOf(key, newLength + newLength / 4 + SLACK);
        }
        length = newLength;
    }

    void setKey(byte[] bytes, int offset, int newLength) {
        setLength(newLength);
        System.arraycopy(bytes, offset, key, 0, newLength);
    }

    void setMoves(int count) {
        if (2 * count > ends.length) {
            ends = new int[2 * count];
        }
        moves = count;
    }

    /** A repeated key counts once, so it must have one size. */
    void checkRepeat(String file, long otherSize, long otherLine) {
        if (otherSize != size) {
            String text = Human.quote(new String(key, 0, length, StandardCharsets.UTF_8));
            boolean earlier = line < otherLine;
            throw BadInput.at(
                    file,
                    Math.max(line, otherLine),
                    "key " + text + " has the size " + (earlier ? otherSize : size) + " here, but "
                            + (earlier ? size : otherSize) + " on line " + Math.min(line, otherLine));
        }
    }
}
