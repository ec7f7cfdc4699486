package dev.hashring.testkit;

import static dev.hashring.testkit.Violation.require;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hashring.api.HashStrategy;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Rules 1.7 and 1.8, the statistical ones. Together they reject a perfectly random function less than once in 10^8.
 *
 * <p>By Chernoff's bound, a count with mean 256 is off by 60% with probability under 2 exp(-0.36 * 256 / 3) = 1e-13, and
 * there are 8,192 counts: 8e-10. Two of 2^18 hashes are equal with probability 2^35 / 2^64 = 2e-9, whereas a hash with
 * only 32 bits of state expects 8 such pairs. Rule 1.8 compares fewer than 2^17 pairs: 1e-14.
 */
final class SpreadChecks {
    private static final int KEYS_PER_FAMILY = 1 << 16;
    private static final int BYTE_VALUES = 256;
    private static final int MEAN = KEYS_PER_FAMILY / BYTE_VALUES;
    private static final double TOLERANCE = 0.6;
    private static final int LONGEST_SHORT_KEY = 130;
    private static final int LONG_KEY = 1100;

    private record Family(String prefix, String suffix) {
        String key(int number) {
            return prefix + number + suffix;
        }
    }

    private static final List<Family> FAMILIES = List.of(
            new Family("", ""),
            new Family("node-a#", ""),
            new Family("", ".cache.eu-west.example.com:11211"),
            new Family("tenants/0001/buckets/photos/objects/2024/06/", "/thumbnail.png"));

    private SpreadChecks() {}

    static void similarKeys(HashStrategy hash) {
        long[] all = FAMILIES.stream()
                .flatMapToLong(family -> Arrays.stream(evenHashes(hash, family)))
                .sorted()
                .toArray();
        long repeats =
                IntStream.range(1, all.length).filter(i -> all[i] == all[i - 1]).count();
        require(repeats == 0, () -> repeats + " of " + all.length + " distinct keys share a hash with another");
    }

    private static long[] evenHashes(HashStrategy hash, Family family) {
        long[] hashes = IntStream.range(0, KEYS_PER_FAMILY)
                .mapToLong(number -> HashChecks.of(hash, family.key(number).getBytes(UTF_8)))
                .toArray();
        for (int shift = Long.SIZE - Byte.SIZE; shift >= 0; shift -= Byte.SIZE) {
            int[] counts = new int[BYTE_VALUES];
            for (long each : hashes) {
                counts[(int) (each >>> shift) & 0xFF]++;
            }
            for (int value = 0; value < BYTE_VALUES; value++) {
                if (Math.abs(counts[value] - MEAN) > TOLERANCE * MEAN) {
                    throw new Violation("bits " + shift + " to " + (shift + 7) + " are " + value + " for "
                            + counts[value] + " of the keys \"" + family.key(0) + "\" to \""
                            + family.key(KEYS_PER_FAMILY - 1) + "\", but should be for about " + MEAN);
                }
            }
        }
        return hashes;
    }

    static void everyByte(HashStrategy hash) {
        IntStream.rangeClosed(0, LONGEST_SHORT_KEY).forEach(length -> everyByte(hash, length));
        everyByte(hash, LONG_KEY);
    }

    private static void everyByte(HashStrategy hash, int length) {
        byte[] key = SampleKeys.ascii(length).getBytes(UTF_8);
        long original = HashChecks.of(hash, key);
        require(
                HashChecks.of(hash, Arrays.copyOf(key, length + 1)) != original,
                () -> "appending a zero byte to a key of " + length + " bytes leaves its hash the same");
        for (int bit = 0; bit < length * Byte.SIZE; bit++) {
            byte[] changed = key.clone();
            changed[bit / Byte.SIZE] ^= (byte) (1 << (bit % Byte.SIZE));
            if (HashChecks.of(hash, changed) == original) {
                throw new Violation("changing byte " + bit / Byte.SIZE + " of " + length + " leaves the hash the same");
            }
        }
    }
}
