package dev.hashring.testkit;

import dev.hashring.api.HashStrategy;

/** The hash for placements that leave the choice open, so that their tests need no hash plugin. Never registered. */
final class StandInHash implements HashStrategy {
    /** 2^64 over the golden ratio: odd, so multiplying by it loses nothing. */
    private static final long MULTIPLIER = 0x9E37_79B9_7F4A_7C15L;

    @Override
    public String name() {
        return "testkit";
    }

    @Override
    public long hash(byte[] data, int offset, int length) {
        long state = mix(length + 1L);
        for (int i = 0; i < length; i++) {
            state = mix(state + data[offset + i]);
        }
        return mix(mix(state));
    }

    private static long mix(long value) {
        long product = value * MULTIPLIER;
        return product ^ (product >>> 29);
    }
}
