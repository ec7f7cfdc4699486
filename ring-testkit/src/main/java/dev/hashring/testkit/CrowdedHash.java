package dev.hashring.testkit;

import dev.hashring.api.HashStrategy;
import dev.hashring.api.Units;

/** A hash with its answers squeezed together, so that points tie with each other and with keys. */
record CrowdedHash(HashStrategy original, Crowding crowding) implements HashStrategy {
    @Override
    public String name() {
        return original.name();
    }

    @Override
    public long hash(byte[] data, int offset, int length) {
        return crowding.in(Units.UNSIGNED_64).applyAsLong(original.hash(data, offset, length));
    }
}
