package dev.hashring.testkit;

import com.google.common.hash.Hashing;
import dev.hashring.api.HashStrategy;

/** A sound hash, for the tests to pass with and to break. */
public class SipHash implements HashStrategy {
    @Override
    public String name() {
        return "siphash";
    }

    @Override
    public long hash(byte[] data, int offset, int length) {
        return Hashing.sipHash24().hashBytes(data, offset, length).asLong();
    }
}
