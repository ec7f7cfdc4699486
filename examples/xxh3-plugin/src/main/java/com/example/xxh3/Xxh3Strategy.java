package com.example.xxh3;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.hashring.api.HashStrategy;

/** The 64-bit XXH3 hash, with seed 0. */
public final class Xxh3Strategy implements HashStrategy {
    private static final Hasher64 XXH3 = Hashing.xxh3_64();

    @Override
    public String name() {
        return "xxh3";
    }

    @Override
    public long hash(byte[] data, int offset, int length) {
        return XXH3.hashBytesToLong(data, offset, length);
    }
}
