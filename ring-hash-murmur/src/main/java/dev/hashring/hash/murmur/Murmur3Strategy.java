package dev.hashring.hash.murmur;

import com.google.auto.service.AutoService;
import dev.hashring.api.HashStrategy;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** The first 64-bit half of Austin Appleby's MurmurHash3 x64 128, with seed 0. */
@AutoService(HashStrategy.class)
public final class Murmur3Strategy implements HashStrategy {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long C1 = 0x87C37B91114253D5L;
    private static final long C2 = 0x4CF5AD432745937FL;

    @Override
    public String name() {
        return "murmur3";
    }

    @Override
    public long hash(byte[] data, int offset, int length) {
        long h1 = 0;
        long h2 = 0;
        int end = offset + length;
        int at = offset;
        for (; end - at >= 16; at += 16) {
            h1 = (Long.rotateLeft(h1 ^ mixLow((long) LONGS.get(data, at)), 27) + h2) * 5 + 0x52DCE729;
            h2 = (Long.rotateLeft(h2 ^ mixHigh((long) LONGS.get(data, at + 8)), 31) + h1) * 5 + 0x38495AB5;
        }
        if (end - at >= 8) {
            return finish(h1, h2, (long) LONGS.get(data, at), lastBytes(data, end, end - at - 8), length);
        }
        return finish(h1, h2, lastBytes(data, end, end - at), 0, length);
    }

    /** Returns the 0 to 7 bytes before {@code end}, little-endian. */
    private static long lastBytes(byte[] data, int end, int count) {
        if (end >= 8) {
            // Two shifts, because one of 64 bits would shift nothing.
            return (long) LONGS.get(data, end - 8) >>> 8 >>> (56 - 8 * count);
        }
        long word = 0;
        for (int i = end - 1; i >= end - count; i--) {
            word = (word << 8) | (data[i] & 0xFF);
        }
        return word;
    }

    private static long finish(long state1, long state2, long tailLow, long tailHigh, int length) {
        long h1 = state1 ^ mixLow(tailLow) ^ length;
        long h2 = state2 ^ mixHigh(tailHigh) ^ length;
        h1 += h2;
        h2 += h1;
        return avalanche(h1) + avalanche(h2);
    }

    private static long mixLow(long word) {
        return Long.rotateLeft(word * C1, 31) * C2;
    }

    private static long mixHigh(long word) {
        return Long.rotateLeft(word * C2, 33) * C1;
    }

    private static long avalanche(long state) {
        long h = (state ^ (state >>> 33)) * 0xFF51AFD7ED558CCDL;
        h = (h ^ (h >>> 33)) * 0xC4CEB9FE1A85EC53L;
        return h ^ (h >>> 33);
    }
}
