package dev.hashring.compat.hash;

import dev.hashring.api.HashStrategy;

/**
 * Refuses the empty key, for systems that do not hash it.
 *
 * @param inner the hash for all other keys
 * @param reason the message of the refusal
 */
public record NonEmptyKeys(HashStrategy inner, String reason) implements HashStrategy {
    @Override
    public String name() {
        return inner.name();
    }

    @Override
    public long hash(byte[] data, int offset, int length) {
        check(length);
        return inner.hash(data, offset, length);
    }

    @Override
    public long hash(String text) {
        check(text.length());
        return inner.hash(text);
    }

    private void check(int length) {
        if (length == 0) {
            throw new IllegalArgumentException(reason);
        }
    }
}
