package dev.hashring.bench.jmh;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Random;
import java.util.UUID;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** 65,536 seeded keys, taken in turn: too many for a branch predictor to learn. */
@State(Scope.Thread)
public class KeyCycle {
    private static final int COUNT = 1 << 16;

    @Param("short")
    public String shape = "";

    private final String[] keys = new String[COUNT];
    private byte[][] utf8 = new byte[0][];
    private int next;

    @Setup
    public void generate() {
        Random random = new Random(1);
        Arrays.setAll(keys, i -> key(shape, random));
        utf8 = Arrays.stream(keys)
                .map(key -> key.getBytes(StandardCharsets.UTF_8))
                .toArray(byte[][]::new);
    }

    public static String key(String shape, Random random) {
        return switch (shape) {
            case "short" -> "user:" + random.nextInt(10_000_000);
            case "mixed" -> uuid(random).substring(0, 3 + random.nextInt(28));
            case "uuid" -> uuid(random);
            case "long" -> "https://example.com/" + (uuid(random) + "/").repeat(5);
            case "non-ascii" -> "用户:é" + random.nextInt(10_000_000);
            case "accented" -> "user:Zoë-" + random.nextInt(10_000_000);
            default -> throw new IllegalArgumentException(shape);
        };
    }

    private static String uuid(Random random) {
        return new UUID(random.nextLong(), random.nextLong()).toString();
    }

    String next() {
        return keys[next++ & (COUNT - 1)];
    }

    byte[] nextBytes() {
        return utf8[next++ & (COUNT - 1)];
    }
}
