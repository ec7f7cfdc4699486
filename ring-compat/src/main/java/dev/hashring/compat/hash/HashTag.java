package dev.hashring.compat.hash;

import dev.hashring.api.HashStrategy;

/**
 * Hashes only the part of a key between two marks, or the whole key if that part is missing or empty.
 *
 * @param inner the hash for that part
 * @param start the opening mark, in ASCII
 * @param end the closing mark, in ASCII
 */
public record HashTag(HashStrategy inner, char start, char end) implements HashStrategy {
    @Override
    public String name() {
        return inner.name() + "-tag" + start + end;
    }

    @Override
    public long hash(byte[] data, int offset, int length) {
        int limit = offset + length;
        int from = find(start, data, offset, limit) + 1;
        int to = find(end, data, from, limit);
        return from < to && to < limit ? inner.hash(data, from, to - from) : inner.hash(data, offset, length);
    }

    /** Returns the index of the mark, or one at or past the limit. */
    private static int find(char mark, byte[] data, int from, int limit) {
        int at = from;
        while (at < limit && data[at] != mark) {
            at++;
        }
        return at;
    }
}
